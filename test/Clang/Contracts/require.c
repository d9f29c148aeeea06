/* REFUTE_REQUIRE is a contract to the plugin, and a check when the program runs.

RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -I %refute_src/include %s 2>&1 | FileCheck %s --implicit-check-not=warning:
RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -I %refute_src/include -ffreestanding -x c++ %s 2>&1 | FileCheck %s --implicit-check-not=warning:

RUN: clang -std=c89 -pedantic -Wall -Wextra -Werror -DNDEBUG -I %refute_src/include %s -o %t
RUN: not --crash %t 2>&1 | FileCheck %s --check-prefix=FAILS
RUN: cc -std=c89 -pedantic -Wall -Wextra -Werror -fsyntax-only -I %refute_src/include %s

CHECK: warning: call to 'reciprocal' breaks its precondition when argc = 1 [refute-require]
CHECK: note: 'reciprocal' requires x != 0
FAILS: require.c:[[@LINE+7]]: requirement failed: x != 0
*/
#include <refute/require.h>

static int reciprocal(int x) REFUTE_REQUIRES(x < 1000);

static int reciprocal(int x) {
  REFUTE_REQUIRE(x != 0);
  return 1000 / x;
}

int main(int argc, char **argv) {
  (void)argv;
  return argc < 9 ? reciprocal(argc - 1) : 0;
}

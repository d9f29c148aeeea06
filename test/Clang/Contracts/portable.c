/* The annotations compile without a warning, and leave the object as it is.

DEFINE: %{strict} = -pedantic -Wall -Wextra -Wshadow -Wconversion -Werror -I %refute_src/include -c %s
RUN: clang -std=c89 -O1 %{strict} -o %t.with.o
RUN: clang -std=c89 -O1 %{strict} -o %t.without.o -DWITHOUT
RUN: cmp %t.with.o %t.without.o
RUN: clang -std=c23 %{strict} -o %t.o
RUN: clang -x c++ -std=c++98 %{strict} -o %t.o
RUN: clang -x c++ -std=c++23 -Wold-style-cast %{strict} -o %t.o
RUN: cc -std=c89 %{strict} -o %t.o
RUN: %if gcc %{ g++ -x c++ -std=c++98 %{strict} -o %t.o %}
RUN: %if gcc %{ g++ -x c++ -std=c++20 -Wold-style-cast %{strict} -o %t.o %}
RUN: clang -O0 -I %refute_src/include %s -o %t && %t
RUN: cc -O0 -I %refute_src/include %s -o %t && %t
*/
#ifdef WITHOUT
#define REFUTE_INVARIANT(type, condition) struct unused
#define REFUTE_INITIALIZES(object)
#define REFUTE_DESTROYS(object)
#define REFUTE_ENSURES(condition)
#define REFUTE_LOOP_INVARIANT(condition)
#define REFUTE_ASSUME(condition)
#else
#include <refute/require.h>
#endif

struct counter { int n; };
REFUTE_INVARIANT(struct counter, self->n >= 0);
REFUTE_INVARIANT(struct counter, self->n < 100);
struct other { int m; };
REFUTE_INVARIANT(struct other, self->m);

void start(struct counter *c) REFUTE_INITIALIZES(c);
void stop(struct counter *c) REFUTE_DESTROYS(c);
int never_defined(void);
int count(int n) REFUTE_ENSURES(REFUTE_RESULT(int) <= n);

int count(int n) {
  int i;
  REFUTE_ASSUME(never_defined() > 0);
  for (i = 0; i < n; ++i) {
    REFUTE_LOOP_INVARIANT(i <= n);
  }
  return i;
}

#ifdef __cplusplus
namespace {
class Box {
  REFUTE_CLASS_INVARIANT(n > 0);
  REFUTE_CLASS_INVARIANT(n < 9);

public:
  int n;
};
} // namespace
Box box = Box();
int peek() { return box.n; }
#endif

int main(void) { return count(0); }

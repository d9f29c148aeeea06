// REFUTE_REQUIRES binds callers whether or not the body is visible, and changes
// no code.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -I %refute_src/include %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -I %refute_src/include %s %arg-verdicts 2>&1 | FileCheck %s --check-prefix=VERDICT
// RUN: %same_output clang -c -O2 -I %refute_src/include %s | FileCheck %s

#include <refute/require.h>

int hidden(int x, int *out) REFUTE_REQUIRES(x != 0) REFUTE_REQUIRES(x < 50);

// CHECK: [[@LINE+2]]:{{.*}} warning: call to 'hidden' breaks its precondition when n = 10
// CHECK: note: 'hidden' requires x != 0; here x = 0
int breaks(int n) { return n < 50 ? hidden(n - 10, 0) : 0; }

// VERDICT: remark: 'keeps' is verified: 1 site; assuming 'hidden' does not fail
int keeps(int n) { return hidden((n & 7) + 1, 0); }

// VERDICT: remark: 'effects_stay_unknown' is undecided: div-zero at {{.*}} depends on what 'hidden' gives
int effects_stay_unknown(void) {
  int value = 0;
  hidden(1, &value);
  return 10 / value;
}

int visible(int count) REFUTE_REQUIRES(count > 0);
// VERDICT: remark: 'visible' is verified
int visible(int renamed) { return 10 / renamed; }

// CHECK: [[@LINE+1]]:{{.*}} warning: call to 'visible' breaks its precondition when n = 0
int calls_visible(int n) { return visible(n); }

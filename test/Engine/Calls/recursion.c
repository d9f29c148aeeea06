// Recursion is proved by induction, and refuted by unrolling.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <assert.h>

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
unsigned harmonic(unsigned n) {
  assert(n > 0);
  return n == 1 ? 100 : 100 / n + harmonic(n - 1);
}

// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
unsigned skipping(unsigned n) {
  assert(n > 0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'skipping' breaks its precondition when n = 2
  return n == 1 ? 100 : 100 / n + skipping(n - 2);
}

static unsigned depth(unsigned n) { return n ? 1 + depth(n - 1) : 0; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 3
unsigned by_result(unsigned char n) { return 1 / (depth(n) - 3); }

int is_odd(unsigned n);
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int is_even(unsigned n) { return n ? is_odd(n - 1) + 0 / n : 1; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int is_odd(unsigned n) { return n ? is_even(n - 1) : 0; }

// A call through a pointer is followed wherever its target is known.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <assert.h>

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
static int divide(int x) { return 10 / x; }
static int apply(int (*f)(int), int x) { return f(x); }
// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
int by_zero(void) { return apply(divide, 0); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int by_two(void) { return apply(divide, 2); }

static int positive(int x) { assert(x > 0); return x; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'positive' breaks its precondition
static int forward(int (*f)(int), int x) { return f(x); }
// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
int broken(void) { return forward(positive, 0); }

struct ops { int (*step)(int); };
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 3
static int remainder_of(int x) { return 10 % x; }
static const struct ops table = {remainder_of};
static int each(const struct ops *o, int x) {
  int sum = 0;
  for (int i = 0; i < 2; i++)
    sum += o->step(x);
  return sum;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
int in_a_loop(int n) { return each(&table, n - 3); }

// Where the target is lost, the function is not verified.
static int inverse(int x) { return 1 / x; }
static int same(int x) { return x; }
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} in 'inverse' has neither a proof nor a witness
int changing(void) {
  int (*f)(int) = same, sum = 0;
  for (int i = 0; i < 2; i++, f = inverse)
    sum += f(0);
  return sum;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int given(int (*f)(int)) { return f(0); }

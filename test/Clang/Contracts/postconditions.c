// A postcondition is checked in the body, and holds after each call.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts -I %refute_src/include %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not %refute --verdicts %s -- -I %refute_src/include 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <refute/require.h>

#define RESULT REFUTE_RESULT(int)

// CHECK: 'clamp' is verified: 1 site{{$}}
int clamp(int x) REFUTE_ENSURES(RESULT >= 0 && RESULT < 8) {
  return x < 0 ? 0 : x > 7 ? 7 : x;
}

// CHECK: [[@LINE+2]]:{{.*}} warning: postcondition 'RESULT < 8' fails when x = 8 [refute-assert]
// CHECK: 'leaky' is refuted
int leaky(int x) REFUTE_ENSURES(RESULT < 8) { return x > 8 ? 7 : x; }

// A parameter means its value at entry.
// CHECK: 'halve' is verified
unsigned halve(unsigned n) REFUTE_ENSURES(REFUTE_RESULT(unsigned) == n / 2) {
  n /= 2;
  return n;
}

// It is never left to the callers, though it reads only what they give.
// CHECK: warning: postcondition 'n > 0' fails when n = 0
// CHECK: 'nothing' is refuted
void nothing(int n) REFUTE_ENSURES(n > 0) {}

// CHECK: 'fill' is verified
_Bool fill(int *out) REFUTE_ENSURES(!REFUTE_RESULT(_Bool) || *out == 3) {
  *out = 3;
  return 1;
}

int rate(void) REFUTE_ENSURES(RESULT > 0);
int any_rate(void);

// CHECK: 'per_tick' is verified: 1 site; assuming 'rate' does not fail; assuming that 'rate' ensures RESULT > 0{{$}}
int per_tick(int n) { return n / rate(); }

// CHECK: 'per_any_tick' is undecided
int per_any_tick(int n) { return n / any_rate(); }

// A defensive test is no dead branch.
// CHECK: 'defensive' is verified
int defensive(void) {
  if (rate() < 0)
    return -1;
  return 0;
}

// A body in view proves it, so nothing is assumed.
// CHECK: 'depth' is verified: 2 sites{{$}}
// CHECK: 'pick' is verified: 1 site{{$}}
int depth(unsigned n) REFUTE_ENSURES(RESULT >= 0 && RESULT < 8) {
  return n ? 7 - depth(n / 2) : 0;
}
int pick(unsigned n) {
  static const int table[8] = {1, 2, 3};
  return table[depth(n)];
}

// CHECK: 'mistyped' is undecided: the annotation at line [[@LINE+1]] is ignored: the function returns no number or pointer of the type that REFUTE_RESULT names
long mistyped(void) REFUTE_ENSURES(RESULT == 0) { return 1L << 32; }

int calls;
// CHECK: 'counting' is undecided: the annotation at line [[@LINE+1]] is ignored: its condition may have side effects
void counting(void) REFUTE_ENSURES(++calls) {}

struct wide { long a, b, c; };
// CHECK: 'copied' is undecided: {{.*}} it names a struct that is passed by value
void copied(struct wide w) REFUTE_ENSURES(w.a == 1) { w.a = 1; }

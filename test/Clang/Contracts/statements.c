// A loop invariant is proved by induction. An assumption is listed.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts -I %refute_src/include %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts -I %refute_src/include -x c++ %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not %refute --verdicts %s -- -I %refute_src/include 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <refute/require.h>

int next(void), table[16];

// CHECK: 'unstated' is {{undecided|verified within bounds}}
int unstated(void) {
  unsigned a = 0, b = 0, c = 15;
  while (next()) {
    if (c && next())
      --c, ++a;
    else if (a)
      --a, ++b;
    else if (b)
      --b, ++c;
  }
  return table[a + b];
}

// It holds before each test of the loop, and so at its end.
// CHECK: 'stated' is verified: 2 sites
int stated(void) {
  unsigned a = 0, b = 0, c = 15;
  while (next()) {
    REFUTE_LOOP_INVARIANT(a < 16 && b < 16 && c < 16 && a + b + c == 15);
    if (c && next())
      --c, ++a;
    else if (a)
      --a, ++b;
    else if (b)
      --b, ++c;
  }
  return table[a + b];
}

// CHECK: warning: loop invariant 'i < 4' fails when n = 4 [refute-assert]
// CHECK: 'too_strong' is refuted
void too_strong(unsigned n) {
  unsigned i;
  for (i = 0; i < n && i < 4; ++i) {
    REFUTE_LOOP_INVARIANT(i < 4);
  }
}

// One that fails late is not proved.
// CHECK: 'fails_late' is {{undecided|verified within bounds}}
void fails_late(void) {
  unsigned long long sum = 1;
  do {
    REFUTE_LOOP_INVARIANT(sum < 1000000000);
    sum += next() ? 1 : 2;
  } while (next());
}

// CHECK: 'assumes' is verified: 1 site; assuming divisor != 0 at [[@LINE+2]]:3{{$}}
int assumes(int divisor) {
  REFUTE_ASSUME(divisor != 0);
  return 100 / divisor;
}

// CHECK: 'calls' is verified: no site of its own; assuming divisor != 0 at [[@LINE-4]]:3 in 'assumes'{{$}}
int calls(int n) { return assumes(n); }

// One that is proved is not listed.
// CHECK: 'needless' is verified: 1 site{{$}}
int needless(int n) {
  n |= 1;
  REFUTE_ASSUME(n != 0);
  return 100 / n;
}

// A witness keeps to it.
// CHECK: warning: division by zero when n = 7
// CHECK: 'narrowed' is refuted
int narrowed(int n) {
  REFUTE_ASSUME(n > 0);
  return 100 / (n % 7);
}

// The program does not evaluate the condition, so it must not matter.
// CHECK: 'steps' is undecided: the annotation at line [[@LINE+2]] is ignored: its condition may have side effects
int steps(int n) {
  REFUTE_ASSUME(++n);
  return n;
}

// Nothing checks an assumption, so it makes no branch dead.
// CHECK: 'defensive' is verified
int defensive(int n, int m) {
  REFUTE_ASSUME(n > 0 && m > 0);
  if (n < 0)
    return 1;
  if (m < 0)
    return 2;
  return 0;
}

// Nor does the program fail in a condition, or in what that calls.
static int ratio(int a, int b) { return a / b; }
// CHECK: 'divides' is undecided: div-zero at [[@LINE+2]]
int divides(int a, int b) {
  REFUTE_ASSUME(a / b > 0);
  return a;
}
// CHECK: 'calls_ratio' is undecided: div-zero at {{.*}} in 'ratio'
int calls_ratio(int a, int b) {
  REFUTE_ASSUME(ratio(a, b) > 0);
  return a;
}

// CHECK: 'contradicts' is undecided: the code at {{.*}} in 'assumes' assumes what holds in no run
int contradicts(void) { return assumes(0); }

// A precondition discharges the function's own division, and inverting an
// affine argument refutes a call.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <assert.h>

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int inverse(int x) {
  assert(x != 0);
  return 4096 / x;
}

// VERDICT: :[[@LINE+2]]:{{.*}} is refuted
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'inverse' breaks its precondition when n = 10
int offset(int n) { return inverse(n - 10); }

// VERDICT: :[[@LINE+2]]:{{.*}} is refuted
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'inverse' breaks its precondition when n = 1431655765
int wrapped(unsigned n) { return inverse(3 * n + 1); }

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int odd(unsigned n) { return inverse(2 * n + 1); }

// VERDICT: :[[@LINE+2]]:{{.*}} is refuted
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'inverse' breaks its precondition when n = 11
int square(unsigned char n) { return inverse(n * n - 121); }

// A shift in a declaration is left to the precondition after it.
int declared(int bits) { int size = 1 << bits; assert(bits > 0 && bits < 9); return size; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: shift by 32
int too_weak(int bits) { int size = 1 << bits; assert(bits > 0); return size; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
int too_late(int n) { int share = 9 / n; assert(n != 0); return share; }

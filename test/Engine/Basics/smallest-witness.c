// Witnesses are 0, then 1, then -1, then by magnitude, and pass through no
// earlier failure or overflow.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when a = 1 and z = 0
int one(int a, int z) { return a ? 1 / z : 0; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when a = -1 and z = 0
int minus_one(int a, int z) { return a < 0 ? 1 / z : 0; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when a = -7 and z = 0
int magnitude(int a, int z) { return a > 9 || a < -6 ? 1 / z : 0; }

int once(int a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
  int first = a / n;
  return first % n;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int only_by_overflow(int a) { return a > 0 ? 1 / (a + a + 2) : 0; }

// Each check, beside its safe twin.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-checks=+all %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-checks=+all %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

// CHECK: :[[@LINE+1]]:{{.*}} warning: shift by 32 is out of range for 32 bits when n = 32
unsigned bit(unsigned char n) { return 1u << n; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
unsigned masked_bit(unsigned n) { return 1u << (n & 31); }

int table[6];
// CHECK: :[[@LINE+1]]:{{.*}} warning: index 6 is outside an array of 6 elements when i = 6
int entry(unsigned i) { return i <= 6 ? table[i] : 0; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int checked_entry(unsigned i) { return i < 6 ? table[i] : 0; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: division overflows when a = -2147483648 and b = -1
int ratio(int a, int b) { return b ? a / b : 0; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int positive_ratio(int a, int b) { return b > 0 ? a / b : 0; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: signed overflow when a = 2147483647
int next(int a) { return a + 1; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int widened(short a) { return a * a; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: floating-point division by zero when b = 0
double share(double a, double b) { return a / b; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
double guarded_share(double a, double b) { return b > 0 ? a / b : 0; }

// An untested index or shift count of a hidden function is up to its callers.
//
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -fvisibility=hidden %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fvisibility=hidden %arg-level=state %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FREE
// RUN: %refute_cxx -fsyntax-only -fvisibility=hidden %arg-entry=untested %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FREE

#include <cassert>
#define API __attribute__((visibility("default")))

int cells[8];

// FREE: :[[@LINE+1]]:{{.*}} warning: index
int untested(int i) { return cells[i]; }
int shifted(int x, int n) { return x >> (n - 1); }
int dispatched(int i) { return i == 0 ? 1 : cells[i]; }
void cleared(int n) { for (int i = 0; i < n; i++) cells[i] = 0; }
void backwards(int n) { for (int i = n; i >= 0; i--) cells[i] = 0; }
int by_case(int n) { return n <= 8 ? 1 << n : 2; }
int positive(int n) { return n > 0 ? 1 << n : 0; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index 8 {{.*}} when i = 8
int tested(unsigned i) { return i <= 8 ? cells[i] : 0; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index -1 {{.*}} when i = -1
int half_tested(int i) { return i < 8 ? cells[i] : 0; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index 8
int clamped(unsigned i) { return cells[i > 8 ? 8 : i]; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index 8
int masked(unsigned i) { return cells[i & 15]; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index 8
int counted(int n) { if (n > 8) return 0; int s = 0; for (int i = 0; i <= n; i++) s ^= cells[i]; return s; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index 8
void capped(int n) { for (int i = 0; i <= 8 && i < n; i++) cells[i] = 0; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index -1 {{.*}} when i = 0
int strict(unsigned char i) { return i > 5 ? 0 : cells[i - 1]; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index 8 {{.*}} when i = 8
int low_end(int i) { return i < 0 ? 0 : cells[i]; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int divided(int n) { return 8 / n; }
int stated(int n) { assert(n > 0); return n; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: call to 'stated' breaks its precondition
int careless(int n) { return stated(n); }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index {{.*}} when i =
API int exported(int i) { return cells[i]; }

// A caller is reported, however many internal functions lie between.
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index {{.*}} when row =
int inner(int i) { int s = 0; for (int k = 0; k < 3; k++) s ^= cells[k]; return s ^ cells[i]; }
int middle(int i) { int s = 0; for (int k = 0; k < 3; k++) s ^= cells[k]; return s ^ inner(i); }
API int outer(int row) { return middle(row); }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: shift by 40
int bit(int n) { return 1 << n; }
int constant() { return bit(40); }

// The object behind `this` or a reference is as large as its type.
//
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -std=c++17 %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -std=c++17 %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <array>

struct Ring {
  int head, slots[8];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index -1 is outside an array of 8 elements
  int get(int i) const { return slots[i]; }
};

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 1 is outside a 'std::array' of 1 element
int single(const std::array<int, 1> &a, unsigned i) { return a[i]; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: index 0 is outside a 'std::array' of 0 elements
int empty(const std::array<int, 0> &a) { return a[0]; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 0 is outside a heap block of 0 bytes when n = 0
int past_new(unsigned char n) { int *p = new int[n]; return p[n] = 1; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int in_new(unsigned char n) { int *p = new int[n + 1]; return p[n] = 1; }

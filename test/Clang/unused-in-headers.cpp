// A compile checks the inline functions of a large header only if it uses them
// or implements that header, or if they divide by a parameter.
// RUN: rm -rf %t && split-file %s %t && cd %t
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning:
// DEFINE: %{cxx} = %refute_cxx -fsyntax-only -fno-caret-diagnostics
// RUN: %{cxx} user.cpp 2>&1 | %{check}
// RUN: %{cxx} user.cpp -DNDEBUG 2>&1 | %{check}
//
// Nothing is left out in these cases.
// RUN: %{cxx} user.cpp -DFEW 2>&1 | %{check} --check-prefixes=CHECK,ALL
// RUN: %{cxx} user.cpp -fplugin-arg-refute-thorough 2>&1 | %{check} --check-prefixes=CHECK,ALL
// RUN: %{cxx} user.cpp -fplugin-arg-refute-verdicts 2>&1 | %{check} --check-prefixes=CHECK,ALL
// RUN: %{cxx} user.cpp -DIMPLEMENTS 2>&1 | %{check} --check-prefixes=CHECK,ALL
// RUN: not %refute user.cpp 2>&1 | %{check} --check-prefixes=CHECK,ALL
// RUN: %{cxx} empty.cpp 2>&1 | %{check} --check-prefixes=EMPTY,ALL

//--- library.h
int declared();
// CHECK-DAG: library.h:{{.*}} warning: division by zero when n = 0
// EMPTY-DAG: library.h:{{.*}} warning: division by zero when n = 0
inline int divides(int x, int n) { return x % n; }
// CHECK-DAG: library.h:{{.*}} warning: index 4 is outside
// EMPTY-DAG: library.h:{{.*}} warning: index 4 is outside
inline int used(unsigned i) {
  static const int table[4] = {1, 2, 3, 4};
  return i <= 4 ? table[i] : 0;
}
// ALL-DAG: library.h:{{.*}} warning: index 3 is outside
inline int unused(unsigned i) {
  static const int table[3] = {1, 2, 3};
  return i <= 3 ? table[i] : 0;
}
static int scale;
static inline void set_scale(int to) { scale = to; }
inline bool is_positive(int x) { return x > 0; }

#ifndef FEW
#define FIVE(name)                                                             \
  inline void name##1() {} inline void name##2() {} inline void name##3() {}   \
  inline void name##4() {} inline void name##5() {}
FIVE(a) FIVE(b) FIVE(c) FIVE(d) FIVE(e) FIVE(f)
#endif

//--- user.cpp
#include "library.h"
#include <cassert>

int first() { return used(0); }
int scaled(int x) { return x / scale; }

// With NDEBUG, nothing else uses this function of the header.
static int share(int n) {
  assert(is_positive(n));
  return 100 / n;
}
int fine() { return share(2); }
// CHECK-DAG: user.cpp:{{.*}} warning: call to 'share' breaks its precondition
int broken() { return share(-1); }

#ifdef IMPLEMENTS
int declared() { return 0; }
#endif

//--- empty.cpp
#include "library.h"

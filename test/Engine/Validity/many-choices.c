// A pointer with more choices than are followed is not taken to be valid.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

#define ONE if (k == __COUNTER__) { static int v; p = &v; }
#define TEN ONE ONE ONE ONE ONE ONE ONE ONE ONE ONE

// CHECK: 'pick' is undecided: null
int pick(int k) {
  int *p = 0;
  TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN
  return *p;
}

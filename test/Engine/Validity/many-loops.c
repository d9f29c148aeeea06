// A value that passes more loops than are followed is not taken to be set.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

#define ONE for (int i = 0; i < k; i++) x = i;
#define TEN ONE ONE ONE ONE ONE ONE ONE ONE ONE ONE

// CHECK: 'last' is undecided: uninit
int last(int k) {
  int x;
  TEN TEN TEN TEN TEN TEN
  if (x)
    return 1;
  return 0;
}

// A site that Clang folds away is listed as proved, once.

// RUN: %refute_cc -fsyntax-only %arg-verdicts %arg-statistics %s 2>&1 | FileCheck %s
// RUN: %refute --verdicts --statistics %s -- 2>&1 | FileCheck %s

// CHECK: "obligations.bounds.proved":1,"obligations.constant":5,"obligations.div-zero.proved":1,"obligations.folded":4,"obligations.shift.proved":3

#define BOTH(x) ((x) >> 2 | 1 << 4)

int table[4];

int f(int x) {
  static const int mask = 1 << 5;
  switch (x) {
  case 1 << 6:
    return table[3] + (1 << 3) + 8 / 2;
  }
  return BOTH(x) & mask;
}

// RUN: %emit_ir %s > %t.ll
// RUN: opt -S -passes='function(sroa),default<O2>' %t.ll -o %t.plain.ll
// RUN: %refute_opt -S %t.ll -o %t.verified.ll \
// RUN:   -passes='refute-verify,function(sroa),refute-verify<verdicts>,print<refute-summary>,default<O2>,print<refute-verdict>'
// RUN: diff %t.plain.ll %t.verified.ll

#include <assert.h>

static int reciprocal(int x) {
  assert(x != 0);
  return 1000 / x;
}

int sum(int n) {
  int total = 0;
  for (int i = 0; i < n; ++i)
    total += reciprocal(i - 3);
  return total;
}

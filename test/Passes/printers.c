// RUN: %emit_ir %s | %refute_opt -disable-output \
// RUN:   -passes='function(sroa),print<refute-summary>,print<refute-verdict>,print<refute-verdict;checks=+div-overflow>' \
// RUN:   2>&1 | FileCheck %s

#include <assert.h>

int share(int total, int n) {
  assert(n != 0);
  return total / n;
}

// CHECK: Summary of 'share':
// CHECK-NEXT: requires
// CHECK: 'share' is verified
// CHECK: div-zero at 9:16: proved
// CHECK: 'share' is refuted
// CHECK: div-overflow at 9:16: refuted

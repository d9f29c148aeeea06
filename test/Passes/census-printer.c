// RUN: %emit_ir %s | %refute_opt -disable-output \
// RUN:   -passes='function(sroa),print<refute-census>' 2>&1 | FileCheck %s

// CHECK: Census of 'mean':
// CHECK-NEXT: uninit at [[@LINE+2]]:47: {{.*}} sdiv
// CHECK-NEXT: div-zero at [[@LINE+1]]:47: {{.*}} sdiv
int mean(int total, int count) { return total / count; }

// CHECK: Census of 'half':
// CHECK-NEXT: div-zero at [[@LINE+1]]:48 (trivial): {{.*}} udiv
unsigned half(unsigned whole) { return (whole) / 2; }

// RUN: %emit_ir %s | %refute_opt -disable-output \
// RUN:   -passes='function(sroa),print<refute-trace>' 2>&1 | FileCheck %s

#include <stdlib.h>

int unknown(void);

// CHECK-LABEL: Trace of 'share':
// CHECK: div-zero at line [[@LINE+2]] fails if [[N:v[0-9]+]] == 5; reached if [[N]] >= 4
// CHECK: [[N]]: argument 1
int share(int total, int n) { return n > 3 ? total / (n - 5) : 0; }

// CHECK-LABEL: Trace of 'mark':
// CHECK-NEXT: modelled call at line [[@LINE+7]]
// CHECK-NEXT: null at line [[@LINE+7]] fails if [[FAILS:v[0-9]+]]
// CHECK-NEXT: bounds at line [[@LINE+6]] fails if ![[FAILS]] && ([[I:v[0-9]+]] >=u [[N:v[0-9]+]])
// CHECK-NEXT: [[FAILS]]: whether the call at line [[@LINE+4]] fails
// CHECK-NEXT: [[I]]: argument 1
// CHECK-NEXT: [[N]]: argument 0
void mark(size_t n, size_t i) {
  char *block = malloc(n);
  block[i] = 1;
}

// CHECK-LABEL: Trace of 'second':
// CHECK-NEXT: loop at line [[@LINE+8]]
// CHECK: unknown call at line [[@LINE+8]]; reached if [[N:v[0-9]+]] != 0
// CHECK-NEXT: access at line [[@LINE+8]] to [[A:v[0-9]+]] + 4, of no known size
// CHECK-NEXT: returns [[RESULT:v[0-9]+]]
// CHECK-DAG: [[N]]: a variable, in any iteration
// CHECK-DAG: [[A]]: argument 0
// CHECK-DAG: [[RESULT]]: 32 bits at [[A]] + 4, which may have changed
int second(const int *a, int n) {
  while (n--)
    unknown();
  return a[1];
}

// Each check of validity has a sanitizer that stops at its line.
// RUN: rm -rf %t
// RUN: %refute_cc -fsyntax-only %arg-repro=%t %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NOTE
// RUN: sh %S/Inputs/run-all.sh %t | FileCheck %s
#include <stdio.h>
#include <stdlib.h>

void show(const char *);

// CHECK-DAG: in given {{.*}}validity.c:[[@LINE+4]]:
// CHECK-DAG: heap-use-after-free
int given(int *p) {
  free(p);
  return *p;
}

// CHECK-DAG: validity.c:[[@LINE+5]]:{{.*}} store to null pointer
int *failed(void) {
  int *p = malloc(sizeof *p);
  if (!p)
    puts("no memory");
  *p = 0;
  return p;
}

// CHECK-DAG: in unset {{.*}}validity.c:[[@LINE+6]]:
// CHECK-DAG: use-of-uninitialized-value
int unset(int n) {
  int x;
  if (n)
    x = 1;
  if (x)
    return 1;
  return 0;
}

// NOTE: no reproducer: the code that would use the pointer is not in view
void handed_on(char *p) {
  free(p);
  show(p);
}

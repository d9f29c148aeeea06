// A variable that is only reached through local pointers and references ends up
// in a register. It is still unset until something sets it.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

// CHECK: the unset value of 'x' decides a branch when n = 0
// CHECK: 'by_reference' is refuted: uninit
int by_reference(int n) {
  int x;
  int &alias = x;
  if (n)
    alias = 3;
  return x ? 1 : 2;
}

// CHECK: the unset value of 'p' decides an address when n = 0
// CHECK: 'by_pointer' is refuted: uninit
void by_pointer(int n) {
  int object, *p;
  if (n)
    p = &object;
  int **slot = &p;
  **slot = 0;
}

// CHECK: decides a branch when n = 2
// CHECK: 'in_each_iteration' is refuted: uninit
int in_each_iteration(int n) {
  int count = 0;
  for (int i = 0; i < n && i < 3; i++) {
    int x, *p = &x;
    if (i == 0)
      *p = 1;
    if (x)
      count++;
  }
  return count;
}

// CHECK-NOT: warning
// CHECK: 'always_set' is verified:
int always_set() {
  int x, *p = &x;
  *p = 1;
  return x ? 1 : 2;
}

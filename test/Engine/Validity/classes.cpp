// Objects of classes, and the operators that make and release them.
//
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s 2>&1 | sort -t: -k2n \
// RUN:   | FileCheck %s --implicit-check-not='[refute-'
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <cstdlib>

struct Shape {
  virtual ~Shape() {}
  virtual int sides() const { return count; }
  int width() const { return size; }
  int count = 0, size = 1;
};

int member_of_null(bool any) {
  Shape own, *s = any ? &own : nullptr;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'Shape::width' needs an object, but is given a null pointer when any = false{{.*}} [refute-
  return s->width();
}
int after_delete() {
  Shape *s = new Shape;
  delete s;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is used after its release{{.*}} [refute-
  return s->size;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int before_delete() {
  Shape *s = new Shape;
  int sides = s->sides();
  delete s;
  return sides;
}
void array_as_one() {
  int *p = new int[2];
  int *q = p;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'delete' is given a block from 'new[]'{{.*}} [refute-
  delete q;
}
void new_and_free() {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'free' is given a block from 'new'{{.*}} [refute-
  free(new int);
}
void malloc_and_delete() {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'delete[]' is given a block from 'malloc'{{.*}} [refute-
  delete[] static_cast<char *>(malloc(4));
}

namespace {
struct Owner {
  Owner() : data(new int(0)) {}
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is released again{{.*}} [refute-
  ~Owner() { delete data; }
  int *data;
};
struct Half {
  Half() : low(0) {}
  int low, high;
};
} // namespace
void copied_owner() {
  Owner a;
  Owner b = a;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
void single_owner() { Owner a; }
int forgotten_member() {
  Half h;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from 'h' is returned{{.*}} [refute-
  return h.high;
}
static const int &larger(const int &a, const int &b) { return a < b ? b : a; }
int after_temporary(int n) {
  const int &most = larger(n, 9);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a local variable is used after the end of its scope when n = 0{{.*}} [refute-
  return most;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int extended_temporary(int n) {
  const int &nine = 9;
  const int &most = larger(n, nine);
  return most;
}
int unwinds(int n) {
  int total = 0;
  try {
    int inner = n, *p = &inner;
    if (n > 3)
      throw 1;
    total = *p;
  } catch (int) {
    total = -1;
  }
  return total;
}

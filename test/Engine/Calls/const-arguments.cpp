// No witness has unknown code write through a pointer or a reference to const.
// No proof rules that out.
//
// RUN: %refute_cxx -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

void look(const int *);
void copy(int &to, const int &from);
struct Box {
  int x;
  void show() const;
};

// CHECK: 'direct' is undecided
int direct(int n) { int x = 1; look(&x); return x == 1 ? 0 : 1 / n; }

// CHECK: 'cast' is undecided
int cast(int n, void *f) {
  int x = 1;
  ((void (*)(const int *))f)(&x);
  return x == 1 ? 0 : 1 / n;
}

// CHECK: 'method' is undecided
int method(int n) { Box b = {1}; b.show(); return b.x == 1 ? 0 : 1 / n; }

// CHECK: 'source' is undecided
int source(int n) { int x = 1, y = 1; copy(x, y); return y == 1 ? 0 : 1 / n; }

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int target(int n) { int x = 1, y = 1; copy(x, y); return x == 1 ? 0 : 1 / n; }

int callback(int n, void (*f)(int *)) {
  int x = 1;
  f(&x);
  // CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
  return x == 1 ? 0 : 1 / n;
}

// REFUTE_REQUIRES on members, constructors and templates.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -I %refute_src/include %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <refute/require.h>

struct Row { long cells[8]; };

struct Table {
  explicit Table(int n) REFUTE_REQUIRES(n > 0) : size(n), step(100 / n) {}
  Row at(int i) const REFUTE_REQUIRES(i < size);
  int size, step;
};

template <class T> T share(T total, int parts) REFUTE_REQUIRES(parts != 0) {
  return total / parts;
}

// CHECK: [[@LINE+1]]:{{.*}} warning: call to 'Table::Table' breaks its precondition when n = 0
int constructs(int n) { return Table(n).size; }

// CHECK: [[@LINE+1]]:{{.*}} warning: call to 'Table::at' breaks its precondition when i = 4
Row member(int i) { return Table(4).at(i); }

// CHECK: [[@LINE+2]]:{{.*}} warning: call to 'share<long>' breaks its precondition when n = 3
// CHECK: note: 'share<long>' requires parts != 0
long instance(int n) { return share(9L, n - 3); }

// An assert that is not checked silences the declarations that it names, and
// not others of that name.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -DNDEBUG %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cassert>
#define ASSERT(x)
struct Pair { int n; };
bool is_valid(int);

int first(int n1, int n2) { ASSERT(n1 != 0); return 1 / n1; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n2 = 0
int second(int n1, int n2) { ASSERT(n1 != 0); return 1 / n2; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int shadowed(int n, int m) { { int n = m; ASSERT(n); } return 1 / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int member(Pair p, Pair *q, int n) { ASSERT(p.n && q->n); return 1 / n; }
int own_member(Pair p) { ASSERT(p.n); return 1 / p.n; }

int unseen(int n) { assert(is_valid(n)); return 1 / n; }
int stale(int n) { assert(n != debug_only); return 1 / n; }
int in_arm(int n) { if (n < 5) ASSERT(n); else n = 1; return 1 / n; }

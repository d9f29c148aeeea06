// What a proof may take from a callee, and from the type of an argument.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <assert.h>

int next();
int table[8];

// It knows its own array, whoever calls it, but not its caller's.
// CHECK: 'own' is verified:
int own(unsigned i) { return *(table + (i & 7)); }
// CHECK: 'given' is verified: {{.*}}requires 'p'
int given(const int *p, unsigned i) { return *(p + (i & 7)); }

// CHECK: 'fits' is verified:
int fits() { return own(next()) + given(table, next()); }
// CHECK: 'overruns' is undecided: bounds at {{.*}} in 'given'
int overruns() { return own(next()) + given(table + 1, next()); }

struct Pair {
  int first, second;
};
static void need(const int *p) { assert(p); }

// CHECK: 'member' is verified:
void member(Pair &both) { need(&both.second); }
// CHECK: 'beyond' is undecided: require at
void beyond(Pair &both) { need(&both.second + 9); }

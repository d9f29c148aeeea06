// `assert(0)` forbids calls. An assert on a constant local is an obligation.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <assert.h>

void stub(void) { assert(0); }

void calls_stub(int n) {
  if (n == 4)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'stub' breaks its precondition when n = 4
    stub();
}

void guarded_by_state(const int *p) {
  if (*p)
    stub();
}

void constant_local(int n) {
  int ready = 0;
  if (n > 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: assertion 'ready' fails when n = 1
    assert(ready);
}

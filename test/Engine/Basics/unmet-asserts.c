// An assert that no input can meet is a failure, and no precondition.
// RUN: %refute_cc -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:
#include <assert.h>

static int square(int x) { return x * x; }

// CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: assertion 'square(3) == 10' fails
void wrong(void) { assert(square(3) == 10); }
void right(void) { assert(square(3) == 9); }

void in_one_mode(int mode) {
  if (mode == 2)
    // CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: assertion 'square(2) == 5' fails when mode = 2
    assert(square(2) == 5);
}

void contradictory(int x) {
  assert(x > 5);
  // CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: assertion 'x < 3' fails when x = 6
  assert(x < 3);
}

// These only forbid a way in.
void forbidden(int mode) {
  if (mode == 2)
    assert(0);
}
void never_called(void) { assert(!"not implemented"); }

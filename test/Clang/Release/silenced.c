// A switched-off assert silences what it guards, and nothing else.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -DNDEBUG %arg-no-debug-parse %s 2>&1 | %{check}
// RUN: not %refute --no-debug-parse %s -- -DNDEBUG 2>&1 | %{check}

#include <assert.h>

int stale(int n) { assert(n != removed); return 1 / n; }

// No caller is held to a condition that is not read.
void demands(int n) { assert(n > 0); }
void ignores(void) { demands(0); }

int parameter(int n) { assert(n != 0); return 1 / n; }
int local(int a, int b) { int gap = a - b; assert(gap); return 1 / gap; }

static int divide(int n) { return 1 / n; }
int in_caller(int n) { assert(n > 0); return divide(n); }

static void validate(int n) { assert(n > 0); }
int in_callee(int n) { validate(n); return 1 / n; }

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when b = 0
int unrelated(int a, int b) { assert(a); return 1 / b; }

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int too_late(int n) { int r = 1 / n; assert(n); return r; }

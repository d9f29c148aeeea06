// Where there can be no debug parse, a switched-off assert still silences what
// it guards, and nothing else.

// An assert no longer compiles.
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -DNDEBUG %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// A precompiled header holds release code.
// RUN: clang -DNDEBUG -x c-header /dev/null -o %t.pch
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -DNDEBUG -Dremoved=1 -include-pch %t.pch %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// The user does not want one.
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -DNDEBUG -Dremoved=1 %arg-no-debug-parse %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <assert.h>

int stale(int n) { assert(removed); return n; }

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

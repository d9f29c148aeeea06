// A pragma acts from its place to the matching pop, and not on the whole file.

// RUN: not %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: not %refute_cc -fsyntax-only -fno-caret-diagnostics -DNDEBUG %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:

#include <assert.h>

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int before(int n) { assert(n < 9); return 1 / n; }

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdivision-by-zero"
int ignored(int n) { return 1 / n; }
#pragma clang diagnostic push
#pragma GCC diagnostic error "-Wdivision-by-zero"
// CHECK: [[@LINE+1]]:{{.*}} error: division by zero
int raised(int n) { return 1 / n; }
#pragma clang diagnostic pop
int ignored_again(int n) { return 1 / n; }
#pragma clang diagnostic pop

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int after(int n) { return 1 / n; }

// The definition that this build skips tells what a project's macro is.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -DNDEBUG %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <assert.h>

#define POSITIVE(n) assert((n) > 0)
#ifndef NDEBUG
#define MUST(c) assert(c)
#define SURE(c) do { if (!(c)) abort(); } while (0)
#define NEVER(c) assert(!(c))
#define TRACE(n) printf("%d", n)
#else
#define MUST(c)
#define SURE(c) do { } while (0)
#define NEVER(c) ((void)0)
#define TRACE(n)
#endif

int wraps(int n) { POSITIVE(n); return 1 / n; }
int must(int n) { MUST(n != 1); return 1 / (n - 1); }
int sure(int n) { SURE(n != 2); return 1 / (n - 2); }
int never(int n) { NEVER(n == 3); return 1 / (n - 3); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'wraps' breaks its precondition when n = 0
int a(int n) { return wraps(n); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'must' breaks its precondition when n = 1
int b(int n) { return must(n); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'sure' breaks its precondition when n = 2
int c(int n) { return sure(n); }
int d(void) { return never(4); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int traced(int n) { TRACE(n); return 1 / n; }

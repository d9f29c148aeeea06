// A release build gives the findings of a debug build, and the same object.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning:
// RUN: %same_output clang -c -O2 %s | %{check}
// RUN: %same_output clang -c -O2 -DNDEBUG -MD -H %s | %{check}
// RUN: %same_output clang -c -DIN_SOURCE %s | %{check}
// RUN: env STDIN=%s %same_output clang -c -DNDEBUG -x c - -o input.o | %{check}

#ifdef IN_SOURCE
#define NDEBUG
#endif
#include <assert.h>

#ifdef NDEBUG
#define DEBUG_ONLY(c) ((void)sizeof(c))
#else
#define DEBUG_ONLY(c) ((c) ? (void)0 : __builtin_trap())
#endif

int reciprocal(int x) { assert(x != 0); return 1000 / x; }
int project(int x) { DEBUG_ONLY(x != 1); return 1000 / (x - 1); }

// CHECK: :[[@LINE+2]]:29: warning: call to 'reciprocal' breaks its precondition when n = 10
// CHECK: :[[@LINE-4]]:25: note: 'reciprocal' requires x != 0
int shifted(int n) { return reciprocal(n - 10); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'project' breaks its precondition when n = 1
int direct(int n) { return project(n); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} when n = 3 [refute-assert]
int computed(int n) { int rest = n % 4; assert(rest != 3); return rest; }

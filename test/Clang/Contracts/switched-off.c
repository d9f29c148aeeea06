// A project's own assert silences what it guards, even if it does nothing.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#define my_assert(c)
#define LIB_ASSERT(c) ((void)sizeof(c))
#define DCHECK_GT(a, b) ((void)0)
#define TRACE(n) ((void)0)
#define CHECK_RANGE(n) ((n) < 9)

int empty(int n) { my_assert(n != 0); return 1 / n; }
int mentioned(int n) { LIB_ASSERT(n != 0); return 1 / n; }
int compared(int n) { DCHECK_GT(n, 0); return 1 / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int other(int n, int m) { my_assert(m != 0); return 1 / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int traced(int n) { TRACE(n); return 1 / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int tested(int n) { return CHECK_RANGE(n) ? 1 / n : 0; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int proved(int *p) { if (!*p) return 0; my_assert(p); return 1 / *p; }
int declared(int bits) { int size = 1 << bits; my_assert(bits < 9); return size; }

#define SPIN_ASSERT(c) do { if (!(c)) { while (1); } } while (0)
#define CHECK_LOG(n)
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 2
int spins(int n) { SPIN_ASSERT(n != 1); return 1 / (n - 2); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int logged(int n) { CHECK_LOG(n); return 1 / n; }

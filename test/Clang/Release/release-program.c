// The program that is judged is the one being built.

// RUN: %same_output clang -c -O2 -DNDEBUG %s | FileCheck %s --implicit-check-not=warning:
// RUN: not %refute %s -- -DNDEBUG 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -DNDEBUG %arg-verdicts %s 2>&1 | FileCheck %s --check-prefix=VERDICT

#include <assert.h>

static int prepare(int *parts) { *parts = 4; return 1; }
int fix(int *);
static int is_positive(int n) { int sign = n; sign = sign > 0; return sign; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
int share(int total) { int parts = 0; assert(prepare(&parts)); return total / parts; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int unfixed(int n) { assert(fix(&n)); return 1 / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int unassigned(int n) { assert((n = 1)); return 1 / n; }

int reads(int n) { assert(is_positive(n)); return 1 / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'reads' breaks its precondition
int breaks(void) { return reads(0); }

#ifdef NDEBUG
#define SLOTS 4
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int release_only(int n) { return 1 / n; }
#else
#define SLOTS 64
int debug_only(int n) { return 1 / n; }
#endif
int slots[SLOTS];
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [refute-bounds]
int slot(unsigned i) { assert(i < 16); return slots[i & 15]; }

// A macro means what it meant at the assert.
#define LIMIT 4
int early(unsigned i) { assert(i < LIMIT); return slots[i]; }
#undef LIMIT
#define LIMIT 8
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [refute-bounds]
int late(unsigned i) { assert(i < LIMIT); return slots[i]; }
#undef LIMIT

// A name that is declared further down is not the one that was meant.
void ahead(int n) { assert(n != later); }
enum { later = 3 };
void call_ahead(void) { ahead(3); }

// The program never evaluates a condition, so nothing in it can fail.
static int ratio(int a, int b) { return a / b; }
// VERDICT: 'inside' is verified
void inside(int a, int b, int i) { assert(a / b > 0); assert(slots[i]); }
// VERDICT: 'in_callee' is verified
void in_callee(int a, int b) { assert(ratio(a, b) > 0); }

// A macro that tests its argument and then spins for ever is an assert.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=warning:

void mask_interrupts(void), serve(void);
extern volatile int ready;
static void halt(void) { mask_interrupts(); while (1) {} }

#define STOP(x) if ((x) == 0) { mask_interrupts(); for (;;); }
#define BREAK(x) do { if (!(x)) { __asm__ volatile(""); while (1) {} } } while (0)
#define HALT(x) if (x) {} else halt()
#define SERVE_IF(x) if (x) for (;;) serve()
#define WAIT_IF(x) if (x) for (;;) { if (ready) break; }

int stops(int n) { STOP(n != 1); return 1 / (n - 1); }
void breaks(int n) { BREAK(n != 2); }
void halts(int n) { HALT(n != 3); }
void others(int n) { SERVE_IF(n == 4); WAIT_IF(n == 5); if (n == 6) for (;;); }

// CHECK: :[[@LINE+2]]:{{.*}} warning: call to 'stops' breaks its precondition when n = 1
// CHECK-NEXT: note: 'stops' requires n != 1
void a(int n) { stops(n); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'breaks' breaks its precondition when n = 2
void b(int n) { breaks(n); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'halts' breaks its precondition when n = 3
void c(int n) { halts(n); }
void d(int n) { others(n); }

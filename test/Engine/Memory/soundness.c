// What another pointer, unknown code or a second return may change is not
// proved, and gives no warning.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | count 0
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <setjmp.h>

void keep(int *);
void run(void);
struct table { int slots[8], size; };

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on memory that may have changed
int aliased(int *a, int *b) {
  *a = 1;
  *b = 0;
  return 1 / *a;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified: 1 site; requires 'b' to hold 4 bytes; assuming 'run' does not fail
int private_local(int *b) {
  int d, *a = &d;
  *a = 1;
  *b = 0;
  run();
  return 1 / *a;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on memory that may have changed
int escaped_local(void) {
  int d;
  keep(&d);
  d = 1;
  run();
  return 1 / d;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided
int escapes_in_later_iteration(int n) {
  int d = 1, sum = 0;
  for (int i = 0; i < n; i++) {
    run();
    sum ^= 1 / d;
    keep(&d);
  }
  return sum;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int neighbour(struct table *t, unsigned i) {
  t->size = 8;
  t->slots[i % 8] = 0;
  return 1 / t->size;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on memory that may have changed
int device(volatile int *p) { return *p ? 1 / *p : 0; }

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on memory that may have changed
int shared(_Atomic int *p) { return *p ? 1 / *p : 0; }

jmp_buf again;
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on memory that may have changed
int second_return(void) {
  int d = 1;
  if (setjmp(again))
    return 1 / d;
  d = 0;
  run();
  return 0;
}

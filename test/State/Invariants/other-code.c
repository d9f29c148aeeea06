// An invariant has to hold wherever other code can run.

// RUN: %refute_cc -fsyntax-only -fplugin-arg-refute-verdicts %s 2>&1 | FileCheck %s

#include <setjmp.h>
#include <stdlib.h>

int table[4];
void visit(void);
extern jmp_buf failure;

static unsigned mended;
void set_mended(unsigned to) {
  mended = to;
  if (mended > 3)
    mended = 0;
  visit();
}
// CHECK: 'use_mended' is verified
int use_mended(void) { return table[mended]; }

static unsigned depth;
// CHECK: 'nest' is {{undecided|refuted}}
void nest(void) {
  table[depth++] = 0;
  visit();
  depth--;
}

static unsigned jumped;
void set_jumped(unsigned to) {
  jumped = to;
  if (to > 3)
    longjmp(failure, 1);
}
// CHECK: 'use_jumped' is {{undecided|refuted}}
int use_jumped(void) { return table[jumped]; }

static unsigned sorting;
// CHECK: 'compare' is {{undecided|refuted}}
static int compare(const void *a, const void *b) { return table[sorting]; }
void sort(int *items) {
  sorting = 9;
  qsort(items, 4, sizeof *items, compare);
  sorting = 0;
}

static volatile unsigned shared;
void interrupt(void) {
  if (++shared > 3)
    shared = 0;
}
// CHECK: 'use_shared' is {{undecided|refuted}}
int use_shared(void) { return table[shared]; }

static volatile unsigned for_debugger = 1;
// CHECK: 'use_for_debugger' is undecided
int use_for_debugger(void) { return table[for_debugger]; }

static unsigned handled;
__attribute__((used)) static void handler(void) { handled = 9; }
void call_handler(void) {
  handler();
  handled = 0;
}
// CHECK: 'use_handled' is undecided
int use_handled(void) { return table[handled]; }

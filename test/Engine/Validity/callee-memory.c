// A callee's own proof takes the memory that it reads to be valid. It does not
// cover a call before which the caller has left a flaw there.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

#include <stdlib.h>

volatile int tick;
#define FOUR(x) x x x x
// These make a function too large to be entered as a matter of course.
#define WORK FOUR(FOUR(tick = 0; tick = 1; tick = 2; tick = 3;))
#define MUCH_WORK FOUR(WORK WORK)

struct node { int a, b, *p; struct node *next; };
int *current;

int second(struct node *n) { WORK n->a = 0; return n->b ? 1 : 2; }
int target(struct node *n) { MUCH_WORK return *n->p; }
int next_target(struct node *n) { WORK return *n->next->p; }
int global_target(void) { MUCH_WORK return *current; }
void keep(int *p) { WORK current = p; }
void drop(void) { WORK free(current); }

// CHECK: 'unset_field' is {{undecided|refuted}}: uninit
int unset_field(void) { struct node n; n.a = 1; return second(&n); }
// CHECK: 'set_field' is verified
int set_field(void) { struct node n; n.b = 1; return second(&n); }

// CHECK: 'zeroed' is {{undecided|refuted}}: null
int zeroed(void) { struct node n = {0}; return target(&n); }
// CHECK: 'filled' is verified
int filled(void) { static int x; struct node n = {0}; n.p = &x; return target(&n); }

// CHECK: 'released' is {{undecided|refuted}}: lifetime
int released(struct node *n) { free(n->p); return target(n); }

// CHECK: 'cleared_next' is {{undecided|refuted}}: null
int cleared_next(struct node *n) { n->next->p = 0; return next_target(n); }
// CHECK: 'counted_next' is verified
int counted_next(struct node *n) { n->next->a = 0; return next_target(n); }

// CHECK: 'cleared_global' is {{undecided|refuted}}: null
int cleared_global(void) { current = 0; return global_target(); }

// CHECK: 'kept_and_dropped' is {{undecided|refuted}}: lifetime
int kept_and_dropped(void) {
  int *p = calloc(1, sizeof *p);
  if (!p)
    return 0;
  keep(p);
  drop();
  return *p;
}

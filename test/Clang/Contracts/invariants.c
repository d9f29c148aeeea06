// The invariant of a type holds where a function that takes such an object
// starts, and is checked where it ends.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts -I %refute_src/include %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not %refute --verdicts %s -- -I %refute_src/include 2>&1 | FileCheck %s --check-prefix=COMMAND
// RUN: %refute_cc -fsyntax-only -I %refute_src/include %s 2>&1 | FileCheck %s --check-prefix=COMMAND
// COMMAND: warning: invariant 'l->n < 16' fails at the end of 'off_by_one' when l->n = 15

#include <assert.h>
#include <refute/require.h>

struct line {
  unsigned n;
  char text[16];
};
REFUTE_INVARIANT(struct line, self->n < 16);

// CHECK: 'add' is verified: 2 sites; requires l->n < 16;
void add(struct line *l, char c) {
  l->text[l->n++] = c;
  if (l->n >= 16)
    l->n = 0;
}

// CHECK: warning: invariant 'l->n < 16' fails at the end of 'off_by_one' when l->n = 15 [refute-assert]
// CHECK: 'off_by_one' is refuted
void off_by_one(struct line *l, char c) {
  l->text[l->n++] = c;
  if (l->n > 16)
    l->n = 0;
}

// An assert at entry only moves the burden to the callers, and says so.
// CHECK: 'asserted' is verified: 1 site; requires p->n < 16
struct plain { unsigned n; char text[16]; };
void asserted(struct plain *p, char c) {
  assert(p->n < 16);
  p->text[p->n++] = c;
}

// CHECK: 'start' is verified: 1 site; requires 'l' to hold
void start(struct line *l) REFUTE_INITIALIZES(l) { l->n = 0; }

// CHECK: warning: invariant 'l->n < 16' fails at the end of 'forgets'
// CHECK: 'forgets' is refuted
void forgets(struct line *l) REFUTE_INITIALIZES(l) { l->text[0] = 0; }

void *malloc(__SIZE_TYPE__), free(void *);
// CHECK: 'make' is verified
struct line *make(void) {
  struct line *l = malloc(sizeof *l);
  if (l)
    start(l);
  return l;
}

// CHECK: 'release' is verified
void release(struct line *l) REFUTE_DESTROYS(l) { free(l); }

// The program does not read the freed object, so there is no warning.
// CHECK: 'unmarked' is undecided
void unmarked(struct line *l) { free(l); }

// CHECK: 'last' is verified: 1 site; requires l->n < 16
char last(const struct line *l) { return l ? l->text[l->n] : 0; }

// A defensive test is no dead branch.
// CHECK: 'defensive' is verified
int defensive(const struct line *l) {
  if (l->n >= 16)
    return -1;
  return 0;
}

// CHECK: 'gives_null' is verified
char gives_null(void) { return last(0); }

// CHECK: warning: call to 'add' breaks its precondition when n = 16 [refute-require]
// CHECK: note: 'add' requires l->n < 16
// CHECK: 'forges' is refuted
void forges(unsigned n) {
  struct line local = {n};
  add(&local, 'a');
}

// A helper may be called in the middle of a change.
static void wrap(struct line *l) { l->n %= 16; }
// CHECK: 'skip' is verified
void skip(struct line *l, unsigned count) {
  l->n += count;
  wrap(l);
}

void unseen(struct line *l);
// CHECK: 'goes_on' is verified: {{.*}}; assuming that 'unseen' ensures l->n < 16
char goes_on(struct line *mine) {
  unseen(mine);
  return mine->text[mine->n];
}

// CHECK: warning: call to 'unseen' breaks its precondition
// CHECK: 'gives_broken' is refuted
void gives_broken(void) {
  struct line local = {16};
  unseen(&local);
}

struct terminal { int id; struct line input; };
// CHECK: 'type' is verified: {{.*}} requires t->input.n < 16
void type(struct terminal *t) { add(&t->input, 'a'); }

struct line console;
// CHECK: 'interrupt' is verified: {{.*}} requires console.n < 16
void interrupt(char c) { add(&console, c); }

// CHECK: warning: invariant 'console.n < 16' fails at the end of 'advance' when console.n = 15
// CHECK: 'advance' is refuted
void advance(void) { console.n++; }

// The text is no buffer whose length is `c`, though it fits into ten lines.
struct tail { unsigned n; char text[16]; };
REFUTE_INVARIANT(struct tail, self->n < 16);
// CHECK: 'ends' is verified
void ends(struct tail *t, char c) {
  if (c == '\n')
    t->text[t->n] = 0;
  else
    t->text[t->n] = c;
}

// A global has to start out with its invariant, or be given it.
struct scale { int by; };
REFUTE_INVARIANT(struct scale, self->by > 0);
static struct scale unset, preset = {2}, later;
// CHECK: 'by_unset' is undecided: the first value of 'unset' is not known to meet 'unset.by > 0'
int by_unset(int x) { return x / unset.by; }
// CHECK: 'change' is undecided: the first value of 'unset'
void change(void) { unset.by = preset.by = 1; }
// CHECK: 'by_preset' is verified
int by_preset(int x) { return x / preset.by; }
// CHECK: 'set_up' is verified
void set_up(void) REFUTE_INITIALIZES(later) { later.by = 3; }
// CHECK: 'by_later' is verified: {{.*}} requires later.by > 0
int by_later(int x) { return x / later.by; }

// A set-up that may fail promises the condition only for a success.
// CHECK: 'try_scale' is verified
int try_scale(struct scale *s, int by) REFUTE_INITIALIZES(s) REFUTE_DESTROYS(s)
    REFUTE_ENSURES(REFUTE_RESULT(int) != 0 || s->by > 0) {
  if (by <= 0)
    return -1;
  s->by = by;
  return 0;
}

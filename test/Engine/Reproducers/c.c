// Reproducers of C: scalars, structs, globals, static functions, outside data.
// RUN: rm -rf %t
// RUN: %refute_cc -fsyntax-only -DOFFSET='(3 + 4)' %arg-level=state \
// RUN:   %arg-repro="%t/a b" %s 2>&1 | FileCheck %s --check-prefix=NOTE
// RUN: sh %S/Inputs/run-all.sh "%t/a b" | FileCheck %s
// NOTE: note: to reproduce: sh '{{.*}}/a b/c-{{[0-9]+}}-div-zero-{{.*}}.sh'
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

struct node { unsigned on : 1, rate : 6; struct node *next; int (*ready)(void); };
struct pair { int low, high; };
extern int level;
int enabled(void);
__attribute__((visibility("hidden"))) int elsewhere(void);

// CHECK: c.c:[[@LINE+1]]:{{[0-9]+}}: runtime error: division by zero
static int share(int n) { return 100 / (n - OFFSET); }
int memory(struct node *p) {
  int rate = p->next->rate;
  return p->on && level == 2 && p->ready() == 4 && enabled() ? share(rate) : 0;
}

// CHECK: c.c:[[@LINE+1]]:{{[0-9]+}}: runtime error: shift exponent 32
unsigned by_value(struct pair p) { return p.high > 0 ? 1u << p.high : elsewhere(); }

// CHECK: c.c:[[@LINE+6]]:{{[0-9]+}}: runtime error: index -1 out of bounds
int outside(FILE *in) {
  static const int table[3] = {1, 2, 3};
  char line[16];
  if (getc(in) != 'x' || !fgets(line, sizeof line, in))
    return 0;
  return table[atoi(line)];
}

// CHECK: Assertion `x != 0' failed
// CHECK: in shifted {{.*}}c.c:[[@LINE+2]]:
int reciprocal(int x) { assert(x != 0); return 1000 / x; }
int shifted(int n) { return reciprocal(n - 10); }

#define idle_assert(c)
struct ring { int head, slots[4]; };
// CHECK: c.c:[[@LINE+1]]:{{[0-9]+}}: runtime error: index 4 out of bounds
int slot(struct ring *r, int n, unsigned i) { idle_assert(n); return i <= 4 ? r->slots[i] : 0; }
#define slot(r, i) slot(r, 1, i)

int main(void) { return 0; }

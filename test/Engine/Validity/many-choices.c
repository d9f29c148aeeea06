// Each round chooses among four pointers that a store may have changed. To follow
// all the choices back would take 4^16 steps, so the budget ends the search.
// RUN: %refute_cc -fsyntax-only %arg-verdicts %s 2>&1 | FileCheck %s --implicit-check-not=warning

struct four {
  int *a, *b, *c, *d;
};

#define PICK(i) (by[i] & 2 ? (by[i] & 1 ? a : b) : (by[i] & 1 ? c : d))
#define ROUND                                                                  \
  {                                                                            \
    int *a = s->a, *b = s->b, *c = s->c, *d = s->d;                            \
    int *w = PICK(0), *x = PICK(1), *y = PICK(2), *z = PICK(3);                \
    s->a = w, s->b = x, s->c = y, s->d = z;                                    \
    by += 4;                                                                   \
    *out = *a;                                                                 \
  }
#define FIVE(x) x x x x x

// CHECK: 'shuffle' is undecided
void shuffle(struct four *s, const char *by, int *out) {
  if (!s->a)
    *out = 0;
  FIVE(FIVE(ROUND))
}

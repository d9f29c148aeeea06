// The remark on an undecided function names an annotation that proves its site.
// With each of those, the function is verified.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts -I %refute_src/include %s 2>&1 | FileCheck %s
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts -I %refute_src/include -DFOLLOWED %s 2>&1 | FileCheck %s --check-prefix=FOLLOWED

#include <refute/require.h>

struct ring {
  unsigned head;
  int shift;
  char data[16];
};
extern unsigned chosen;
extern int weights[10];
int rate(void);

#ifdef FOLLOWED
REFUTE_INVARIANT(struct ring, self->head < 16);
REFUTE_INVARIANT(struct ring, self->shift >= 0 && self->shift < 29);
int weight(void) REFUTE_REQUIRES(chosen < 10);
int rate(void) REFUTE_ENSURES(REFUTE_RESULT(int) != 0);
#endif

// CHECK: 'peek' is undecided: {{.*}}; REFUTE_INVARIANT(struct ring, self->head < 16) would settle it
// FOLLOWED: 'peek' is verified
char peek(const struct ring *r) { return r->data[r->head]; }

// CHECK: 'mask' is undecided: {{.*}}; REFUTE_INVARIANT(struct ring, self->shift >= 0 && self->shift < 29) would settle it
// FOLLOWED: 'mask' is verified
unsigned mask(const struct ring *r) { return 1u << (r->shift + 3); }

// CHECK: 'weight' is undecided: {{.*}}; REFUTE_REQUIRES(chosen < 10) would settle it
// FOLLOWED: 'weight' is verified
int weight(void) { return weights[chosen]; }

// CHECK: 'per_tick' is undecided: {{.*}}; REFUTE_ENSURES(REFUTE_RESULT(int) != 0) on 'rate' would settle it
// FOLLOWED: 'per_tick' is verified
int per_tick(int n) { return n / rate(); }

// No annotation speaks of memory after unknown code.
// CHECK: 'later' is undecided: bounds at {{.*}} may have changed{{$}}
int later(void) {
  rate();
  return weights[chosen];
}

// One that only keeps the site from being reached is no remedy.
// CHECK: 'beyond' is undecided: bounds at {{.*}} at entry{{$}}
extern unsigned limit;
int beyond(void) { return chosen > 20 && limit ? weights[chosen - limit] : 0; }

// Nor is one that leaves an unknown value no room.
// CHECK: 'scaled' is undecided: bounds at {{.*}} which is unknown{{$}}
int scaled(unsigned n) { return weights[n * (rate() & 7)]; }

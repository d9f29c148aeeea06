// A program goes on past an assert that is switched off, so an invariant that
// rests on one says so.

// RUN: %refute_cc -fsyntax-only -fplugin-arg-refute-verdicts %s 2>&1 | FileCheck %s --check-prefixes=CHECK,ON
// RUN: %refute_cc -fsyntax-only -fplugin-arg-refute-verdicts -DNDEBUG %s 2>&1 | FileCheck %s --check-prefixes=CHECK,OFF

#include <assert.h>

int table[4];

static unsigned claimed;
void raise_claimed(void) {
  claimed++;
  assert(claimed < 4);
}
// ON: 'use_claimed' is verified: 1 site; using the invariant claimed <= 3{{$}}
// OFF: 'use_claimed' is verified: {{.*}} assuming the condition at [[@LINE-3]]:3 in 'raise_claimed' holds
int use_claimed(void) { return table[claimed]; }

static unsigned proved;
void raise_proved(void) {
  if (proved < 3)
    proved++;
  assert(proved < 4);
}
// CHECK: 'use_proved' is verified: 1 site; using the invariant proved <= 3{{$}}
int use_proved(void) { return table[proved]; }

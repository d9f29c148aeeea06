// Invariants about the sum or the difference of two cells.

// RUN: %refute_cc -fsyntax-only -fplugin-arg-refute-verdicts %s 2>&1 | FileCheck %s

#include <assert.h>
#include <stdint.h>

static int spare = 4, lent;
// CHECK: 'borrow' is verified: {{.*}} spare + lent
void borrow(void) {
  if (spare == 0)
    return;
  spare--, lent++;
  assert(spare + lent == 4);
}
// CHECK: 'give_back' is verified
void give_back(void) {
  if (lent == 0)
    return;
  lent--, spare++;
  assert(spare <= 4);
}

static uint8_t written, taken;
static int ages[17];
void put(void) {
  if ((uint8_t)(written - taken) != 16)
    written++;
}
void take(void) {
  if (written != taken)
    taken++;
}
// CHECK: 'oldest' is verified: {{.*}} (uint8_t)(written - taken) <= 16
int oldest(void) { return ages[(uint8_t)(written - taken)]; }

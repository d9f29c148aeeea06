// A precondition, each call on the way, the failing call and the assumptions.
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning: --implicit-check-not=note:
#include <assert.h>

struct meter { int on; };
int enabled(void);

static int inner(int v, int unused) { assert(v != 0); return 100 / v; }
static int middle(int v) { return inner(v - 5, 1); }
int outer(const struct meter *m, short n) {
  if (!m->on || !enabled())
    return 0;
  return middle(n - 13);
}
// CHECK: :10:35: warning: call to 'inner' breaks its precondition when n = 18 [refute-require]
// CHECK: :9:39: note: 'inner' requires v != 0; here v = 0{{$}}
// CHECK: :14:10: note: 'outer' calls 'middle' here
// CHECK: :11:5: note: failing call: outer(m = _, n = 18)
// CHECK: :11:5: note: assuming m->on = 1
// CHECK: :12:18: note: assuming 'enabled' returns 1
// CHECK: :11:44: note: if callers must rule this out, begin 'outer' with assert(n != 18);

// CHECK: [[@LINE+9]]:{{.*}} warning: index 8 is outside an array of 8 elements
// CHECK: note: failing call: weigh(counts = _, n = 9)
// CHECK: note: assuming counts[8] = 0
// CHECK: note: assuming *counts = 0
// CHECK: note: assuming counts[1] to counts[7] = 0
int weigh(const int *counts, unsigned char n) {
  int weights[8] = {0};
  for (int i = 0; i < n; i++)
    if (counts[i] == 0)
      weights[i] = 1;
  return weights[0];
}

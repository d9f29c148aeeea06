// A bit-field holds what was assigned to it, whatever its neighbours hold.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

struct flags { unsigned low : 4, high : 4; int tilt : 4; };
int table[10];

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 10 {{.*}} when v = 10
int local(unsigned v) { struct flags s; s.low = v; s.high = 1; return table[s.low]; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: index 10 {{.*}} when v = 10
int behind(struct flags *s, unsigned v) { s->high = v; return table[s->high]; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: index -1 {{.*}} when v = -1
int with_sign(struct flags *s, int v) { s->tilt = v; return table[s->tilt]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int fits(struct flags *s, unsigned v) { s->high = v & 7; return table[s->high]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: bounds at {{.*}} depends on state at entry
int neighbour(struct flags *s, unsigned v) { s->high = v; return table[s->low]; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when v = 0
int steered(struct flags *s, unsigned v) { if (!s->tilt) return 0; s->low = v; return 4 / s->low; }

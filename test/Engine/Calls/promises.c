// What the compiler is told to take for granted is proved, or is named.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 | FileCheck %s

#include <stdlib.h>

// CHECK: 'assumes' is verified: 1 site; assuming the condition at [[@LINE+1]]:22 holds
int assumes(int x) { __builtin_assume(x > 0); return 9 / x; }
// CHECK: 'breaks' is {{.*}}assuming the condition at {{.*}} in 'assumes' holds
int breaks(void) { return assumes(0); }
// CHECK: 'knows' is verified: 1 site{{$}}
int knows(unsigned char x) { __builtin_assume(x < 256); return 9 / (x + 1); }

// CHECK: 'picks' is verified: nothing to check; assuming the code at [[@LINE+1]]:{{.*}} is not reached
int picks(int x) { if (x == 1) return 4; __builtin_unreachable(); }
// CHECK: 'ends' is verified: nothing to check{{$}}
int ends(int x) { if (x == 1) return 4; exit(1); }

// A block may lie where the last one did.
// CHECK: 'moved' is undecided: div-zero at {{.*}} depends on what 'realloc' gives
int moved(void) { char *p = malloc(4); return p ? 9 / (realloc(p, 6) != p) : 0; }

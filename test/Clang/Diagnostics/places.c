// Findings point at the right file, under #line and inside an included body.

// RUN: rm -rf %t && split-file %s %t
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -isystem %t/system %t/main.c 2>&1 | FileCheck %s --implicit-check-not=warning:

// CHECK-DAG: body.inc:1:11: warning: division by zero when a = 0
// CHECK-DAG: grammar.y:70:35: warning: division by zero when b = 0
// CHECK-DAG: grammar.y:72:32: warning: division by zero when c = 0

//--- system/ratio.h
static inline int ratio(int a, int b) { return a / b; }
inline int never_reported(int n) { return 1 / n; }
//--- body.inc
return 10 / a;
//--- main.c
#include <ratio.h>
int included(int a) {
#include "body.inc"
}
#line 70 "grammar.y"
int renumbered(int b) { return 10 / b; }

int at_the_call(int c) {return ratio(1, c); }

// `level` and `entry` choose which inputs are free.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-level=outside %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=OUTSIDE --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-level=state %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=OUTSIDE,ARGUMENTS,STATE \
// RUN:     --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-entry=caller %s 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=ENTRY --implicit-check-not=warning:

#include <stdlib.h>

int rate;
int unknown(void);

// OUTSIDE: :[[@LINE+1]]:{{.*}} warning: division by zero
int from_outside(void) { return 1 / rand(); }

// ARGUMENTS: :[[@LINE+2]]:{{.*}} warning: division by zero when n = 0
// ENTRY: :[[@LINE+1]]:{{.*}} warning: division by zero when m = 5
int from_argument(int n) { return 1 / n; }

int caller(int m) { return from_argument(m - 5); }

// STATE: :[[@LINE+1]]:{{.*}} warning: division by zero when rate = 0
int from_state(void) { return 1 / rate; }

int never(void) { return 1 / unknown(); }

// No precondition is offered that would mean something else at the start.
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not="note: if callers"
#include <stdio.h>

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
unsigned changed(unsigned a, unsigned b) { a *= a; return 9 / (a - b); }

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
unsigned hidden(unsigned a, unsigned b) { unsigned c = a; return 9 / (c - b); }

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int outside(void) { return 9 / getchar(); }

// An assert is a precondition if any of its alternatives can be met.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <assert.h>

void first(unsigned char a) { assert(a <= 199 || a / 6 > a); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: assertion {{.*}} fails
void neither(unsigned char a) { assert(a / 2 > a || a / 6 > a); }

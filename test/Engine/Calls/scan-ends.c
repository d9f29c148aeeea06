// A scan that meets the end of its text returns EOF, and not zero.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <stdio.h>

int blank(void) { unsigned v; return 9 / sscanf(" ", "%x", &v); }
int cut_short(void) { int v; return 9 / sscanf("n=", "n=%d", &v); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when 'sscanf' returns 0
int letter(void) { int v; return 9 / sscanf("z", "%d", &v); }

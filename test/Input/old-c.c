// A call may leave out arguments, and a `long double` may be passed around. A
// run ends only where such a value is used.
//
// RUN: not %refute %s -- -std=c99 -w | FileCheck %s --implicit-check-not=warning:

#include <stdio.h>

static int first(a, b, c) int a, b, c; { return a; }
static int third(a, b, c) int a, b, c; { return c ? a : 0; }
static long double kept;
static void keep(long double scale) { kept = scale; }
static int (*volatile pick[])() = {first, third};

int main(void) {
  static unsigned char head[2];
  if (!fread(head, 2, 1, stdin))
    return 1;
  keep(kept);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when byte 0 of the file is 00
  int share = 100 / pick[0](head[0]);
  return share / pick[1](head[1]);
}

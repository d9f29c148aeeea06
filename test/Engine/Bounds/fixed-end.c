// An access may end at a fixed place and start at one that is not.

// RUN: %refute_cc -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=remark:

#include <string.h>

void pad(char *block, size_t size, size_t used) {
  used &= 63;
  for (size_t i = 0; i < size; i++)
    block[i] = 1;
  memset(block + used, 0, 64 - used);
}

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int after(int n) { return 1 / n; }

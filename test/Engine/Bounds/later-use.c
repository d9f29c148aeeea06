// An overrun is reported where the address is used, not where it is formed.
//
// RUN: %refute_cc -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:
#include <stdlib.h>

void last_word(void) {
  char *block = calloc(4, 1);
  short *word = (short *)(block + 3);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 2 bytes at offset 3
  *word = 0;
}

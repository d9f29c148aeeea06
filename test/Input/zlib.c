// Compressed data is written as stored blocks, and the reproducer links zlib.
//
// REQUIRES: zlib
//
// RUN: rm -rf %t && not %refute --repro=%t %s | FileCheck %s --implicit-check-not=warning:
// RUN: not sh %t/*.sh 2>&1 | FileCheck %s --check-prefix=NATIVE

#include <stdio.h>
#include <zlib.h>

int main(void) {
  static unsigned char packed[64], plain[16];
  unsigned long size = sizeof plain, count = fread(packed, 1, sizeof packed, stdin);
  if (uncompress(plain, &size, packed, count) != Z_OK || size < 2 || plain[0] != 'Z')
    return 1;
  // CHECK: :[[@LINE+2]]:{{.*}} warning: division by zero
  // NATIVE: zlib.c:[[@LINE+1]]:{{.*}} division by zero
  return 100 / plain[1];
}

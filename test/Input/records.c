// A fault that takes three kinds of record, in one order.
//
// RUN: rm -rf %t && not %refute --repro=%t %s | FileCheck %s --implicit-check-not=warning:
// RUN: not sh %t/*.sh 2>&1 | FileCheck %s --check-prefix=NATIVE

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int *table, selected;

static void create(const unsigned char *body) {
  if (!table && body[0] == 'v' && body[1] == 2)
    table = calloc(4, sizeof *table);
}

static void select_row(const unsigned char *body) {
  if (table && !memcmp(body, "row", 3))
    selected = body[3] & 7;
}

static void draw(const unsigned char *body) {
  if (table && body[2] == 0x55)
    // CHECK: :[[@LINE+2]]:{{.*}} warning: access of 4 bytes at offset {{[0-9]+}} is outside a heap block of 16 bytes
    // NATIVE: heap-buffer-overflow
    table[selected] = 1;
}

int main(void) {
  for (unsigned char record[8]; fread(record, 8, 1, stdin);)
    if (!memcmp(record, "MAKE", 4))
      create(record + 4);
    else if (!memcmp(record, "PICK", 4))
      select_row(record + 4);
    else if (!memcmp(record, "DRAW", 4))
      draw(record + 4);
    else
      return 1;
}

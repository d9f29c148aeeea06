// A change to a record is followed by one to its checksum.
//
// RUN: rm -rf %t && not %refute --repro=%t %s | FileCheck %s --implicit-check-not=warning:
// RUN: not sh %t/*-div-zero-*.sh 2>&1 | FileCheck %s --check-prefix=BINARY
// RUN: not sh %t/*-shift-*.sh 2>&1 | FileCheck %s --check-prefix=OCTAL

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned crc(const unsigned char *bytes, int count) {
  unsigned sum = ~0u;
  for (int i = 0; i < count * 8; ++i)
    sum = sum >> 1 ^ ((sum ^ bytes[i / 8] >> i % 8) & 1 ? 0xedb88320 : 0);
  return ~sum;
}

static int binary(void) {
  struct { unsigned char body[24]; unsigned sum; } record;
  if (fread(&record, sizeof record, 1, stdin) != 1 || crc(record.body, 24) != record.sum ||
      memcmp(record.body, "SIZE", 4) || record.body[5] == 7)
    return 0;
  // CHECK: :[[@LINE+2]]:{{.*}} warning: division by zero when byte 6 of the file is 09
  // BINARY: checksums.c:[[@LINE+1]]:{{.*}} division by zero
  return 100 / (record.body[4] + 1) / (record.body[5] - 7) / (record.body[5] - 9);
}

// The sum is a numeral in a field of fixed width.
static int octal(void) {
  struct { char sum[8]; unsigned char body[40]; } record;
  if (fread(&record, sizeof record, 1, stdin) != 1 || record.sum[7])
    return 0;
  unsigned long sum = 256;
  for (int i = 0; i < 40; ++i)
    sum += record.body[i];
  if (strtoul(record.sum, NULL, 8) != sum || memcmp(record.body, "ustar", 5))
    return 0;
  // CHECK: :[[@LINE+2]]:{{.*}} warning: shift by {{[0-9]+}} is out of range
  // OCTAL: checksums.c:[[@LINE+1]]:{{.*}} shift exponent
  return 1u << record.body[30];
}

int main(void) { return getchar() ? binary() : octal(); }

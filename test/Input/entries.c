// The small search of a compile: a fuzzer's entry point, and a buffer.
//
// RUN: rm -rf %t && %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-repro=%t %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: not sh %t/*-div-zero-*.sh 2>&1 | FileCheck %s --check-prefix=NATIVE

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct bits { const uint8_t *bytes; size_t size, next; };

static unsigned pull(struct bits *b, int count) {
  unsigned value = 0;
  for (; count && b->next / 8 < b->size; --count, ++b->next)
    value = value << 1 | (b->bytes[b->next / 8] >> (7 - b->next % 8) & 1);
  return value;
}

static const short rates[15] = {1};

int checked_rate(const uint8_t *data, size_t size) {
  struct bits b = {data, size, 0};
  unsigned code = pull(&b, 12) == 0xffe ? pull(&b, 4) : 0;
  return code < 15 ? rates[code] : 0;
}

int rate(const uint8_t *data, size_t size) {
  struct bits b = {data, size, 0};
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: index 15 is outside an array of 15 elements
  return pull(&b, 12) == 0xffe ? rates[pull(&b, 4)] : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 6 || memcmp(data, "PK\3\4", 4) || !data[4])
    return 0;
  // CHECK-DAG: :[[@LINE+3]]:{{.*}} warning: division by zero when byte 5 of the buffer is 00
  // CHECK-DAG: note: the buffer has 6 bytes: 50 4b 03 04 01 00
  // NATIVE: entries.c:[[@LINE+1]]:{{.*}} division by zero
  return 100 / data[4] + 100 / data[5];
}

// A pointer with the count that its function tests, and bytes without one.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdlib.h>
#include <string.h>

// CHECK: :[[@LINE+3]]:{{.*}} warning: access of 2 bytes at offset 0 is outside 'p' of 0 bytes
int masked(const short *p, unsigned n, unsigned key) {
  unsigned i = key & 63;
  return i <= n ? p[i] : 0;
}

// The elements may be numbered from one.
// VERDICT: 'from_one' is undecided: {{.*}} may go beyond the count
int from_one(const short *p, int n, int i) {
  return i >= 1 && i <= n ? p[i] : 0;
}

// CHECK: :[[@LINE+4]]:{{.*}} warning: access of 4 bytes at offset 0 is outside 'p' of 0 bytes
unsigned to_end(const unsigned *p, unsigned short n) {
  unsigned sum = 0;
  for (const unsigned *q = p; q <= p + n; q++)
    sum += *q;
  return sum;
}

// VERDICT: 'before_end' is verified
unsigned before_end(const unsigned *p, unsigned short n) {
  unsigned sum = 0;
  for (const unsigned *q = p; q < p + n; q++)
    sum += *q;
  return sum;
}

// CHECK: :[[@LINE+4]]:{{.*}} warning: access of 2 bytes at offset 0 is outside 'p' of 1 byte
short start_tested(const char *p, unsigned short n, unsigned char at) {
  short field = 0;
  if (at < n)
    memcpy(&field, p + at, sizeof field);
  return field;
}

// VERDICT: 'end_tested' is verified: {{.*}}requires 'p' to hold 'n' bytes
short end_tested(const char *p, unsigned short n, unsigned char at) {
  short field = 0;
  if (at + 2 <= n)
    memcpy(&field, p + at, sizeof field);
  return field;
}

// The count is of elements, though the only index would fit one of bytes too.
// VERDICT: 'only_first' is verified: {{.*}}requires 'p' to hold 'n' elements
void only_first(int *p, unsigned char n, unsigned char key) {
  int i = ((key & 127) - key) & 63;
  if (i < n)
    p[i] = 0;
}

// The callers may know to give an even count.
// VERDICT: 'pairs' is undecided: {{.*}} may go beyond the count
unsigned pairs(const short *p, unsigned char n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i += 2)
    sum += p[i] ^ p[i + 1];
  return sum;
}

// VERDICT: 'pixel' is verified: {{.*}}requires 'p' to hold 4 * 'n' bytes
int pixel(const char *p, size_t n, size_t i) {
  return i < n ? p[4 * i + 3] : 0;
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when header[1] = 0
int rate(const unsigned char *header) { return 8000 / header[1]; }

// What may be written is as likely to be state.
int kept_rate(unsigned char *settings) { return 8000 / settings[1]; }

// The sum wraps around, but the size does not.
// CHECK: :[[@LINE+5]]:{{.*}} warning: access of 1 byte at offset {{.*}} is outside a heap block
char *hashed_size(unsigned char key) {
  unsigned size = ((key * 2654435761u + 4000000000u) >> 29) + 1;
  char *block = malloc(size);
  if (block && key > 1)
    block[size] = 0;
  return block;
}

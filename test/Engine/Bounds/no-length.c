// Integers that bound accesses, and yet are no length of the buffer.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <string.h>

int range(const int *values, int first, int last) {
  int sum = 0;
  for (int i = first; i <= last; i++)
    sum ^= values[i];
  return sum;
}

int from_zero(const int *values, int count) {
  int sum = 0;
  for (int i = 0; i <= count; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 0 is outside 'values' of 0 bytes when count = 0
    sum ^= values[i];
  return sum;
}

void elements(void *to, const void *from, int count, size_t size) {
  if (count < 0)
    return;
  memcpy(to, from, size * (unsigned)count);
}

const char *output(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    if (argv[i][0] == 'o')
      return argv[++i];
  return 0;
}

// An earlier loop does not make the count the end of a range.
int after_loop(const char *p, unsigned char n, unsigned char a) {
  int digits = 0;
  for (int left = a; left; left /= 10)
    digits++;
  int at = (a + digits) & 63;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 1 byte at offset {{.*}} is outside 'p'
  return at <= n ? p[at] : 0;
}

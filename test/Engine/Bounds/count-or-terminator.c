// A negative length means that the text ends with a zero. The accesses of that
// case say nothing about what the length counts.
// RUN: %refute_cc -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:

int pairs(const unsigned short *s, int length) {
  int count = 0;
  if (length < 0) {
    while (*s++)
      ++count;
    return count;
  }
  while (length > 0) {
    int step = *s >= 0xd800 && length >= 2 && s[1] >= 0xdc00 ? 2 : 1;
    s += step, length -= step, ++count;
  }
  return count;
}

int sum(const unsigned short *s, int length) {
  int total = 0;
  if (length < 0) {
    while (*s)
      total ^= *s++;
    return total;
  }
  for (int i = 0; i <= length; ++i)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 2 bytes at offset 0 is outside 's' of 0 bytes
    total ^= s[i];
  return total;
}

// A witness assumes nothing of the C library that its arguments rule out.
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <arpa/inet.h>
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int digit_code(void) { int c = getchar(); return isdigit(c) ? 9 / c : 0; }
// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when 'getchar' returns 48
int digit(void) { int c = getchar(); return isdigit(c) ? 9 / (c - '0') : 0; }

int other_length(int n) { char b[8]; strcpy(b, "abc"); return strlen(b) != 3 ? 9 / n : 0; }
// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int its_length(int n) { char b[8]; strcpy(b, "abc"); return strlen(b) == 3 ? 9 / n : 0; }

int positive(const char *s) { return strspn(s, "123456789") ? 9 / atoi(s) : 0; }
// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when 'atoi' returns 0
int any(const char *s) { return strspn(s, "0123456789") ? 9 / atoi(s) : 0; }

int magic(FILE *in) {
  unsigned char head[4];
  if (fread(head, 1, 4, in) != 4 || memcmp(head, "RF", 2))
    return 0;
  int kind = 9 / head[1];
  // CHECK: [[@LINE+2]]:{{.*}} warning: division by zero when 'fread' sets head[2] = 0
  // CHECK: note: assuming 'memcmp' returns 0
  return kind / head[2];
}

int short_side(int n) { return hypot(3, 4) < 1 ? 9 / n : 0; }

int order(const void *, const void *);
int unsorted(int n) { int a[2] = {2, 1}; qsort(a, 2, sizeof *a, order); return a[0] == 7 ? 9 / n : 0; }

unsigned network(FILE *in) {
  uint16_t word;
  // CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when 'fread' sets word = 257
  return fread(&word, 2, 1, in) ? 9u / (ntohs(word) - 257) : 0;
}

static int first(int count, ...) {
  va_list rest;
  va_start(rest, count);
  int value = va_arg(rest, int);
  va_end(rest);
  return value;
}
int never(int n) { return first(1, 5) == 4 ? 9 / n : 0; }
// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int always(int n) { int five = first(1, 5); return five / n + (five > 4 ? 1 : 2); }

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int aligned(const void *p, int n) { return (uintptr_t)p & 7 ? 0 : 9 / n; }

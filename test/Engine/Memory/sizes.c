// Which arrays have a known size, and what becomes of the others.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 16 is outside a heap block of 16 bytes
int past_allocation(void) { int *p = malloc(16); return p ? p[4] = 1 : 0; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int in_allocation(void) { int *p = malloc(16); return p ? p[3] = 1 : 0; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 4 is outside {{.*}} of 4 bytes when n = 1
int past_variable_length(int n) { if (n < 1) return 0; int a[n]; return a[n] = 1; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int in_variable_length(int n) { if (n < 1) return 0; int a[n]; return a[n - 1] = 1; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int *filled(int n) {
  int *p = n > 0 ? malloc(n * sizeof *p) : 0;
  for (int i = 0; p && i < n; i++)
    p[i] = i;
  return p;
}

static int shared[10];
static int *storage(void) { return shared; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset -4 is outside 'shared'
int returned(int i) { return storage()[i]; }

struct view { int *data; int size; };
// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 12
static int at(const struct view *v, int i) { return v->data[i]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
int viewed(unsigned char i) { int a[3] = {0}; struct view v = {a, 3}; return at(&v, i); }

static const char *digits = "0123456789";
// CHECK: :[[@LINE+1]]:{{.*}} warning: access of 1 byte at offset 11
char digit(unsigned d) { return digits[d & 15]; }

static int fifth(int n, ...) {
  va_list list;
  va_start(list, n);
  int value = va_arg(list, int *)[5];
  va_end(list);
  return value;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: bounds at {{.*}} in 'fifth' uses a pointer that may be into any of several arrays
int variadic(void) { int a[2] = {0}; return fifth(1, a); }

// An array that ends a struct may be longer, unless the tests say otherwise.
struct ring { int head; int slots[8]; };
// CHECK: :[[@LINE+1]]:{{.*}} warning: index 8 {{.*}} when i = 8
int off_by_one(struct ring *r, unsigned i) { return i <= 8 ? r->slots[i] : 0; }
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided
int stretched(struct ring *r, unsigned i) { return i < 100 ? r->slots[i] : 0; }

void fill(char *);
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: bounds at {{.*}} depends on what 'fill' gives
int text_end(void) { char text[8]; fill(text); return text[strlen(text)]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: bounds at {{.*}} depends on what 'fill' gives
int past_text(void) { char text[8]; fill(text); return text[strlen(text) + 1]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int not_empty(const char *text) { return *text ? 9 / strlen(text) : 0; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: index 3
int spelled(void) { char text[] = "abc"; int three[3] = {0}; return three[strlen(text)]; }

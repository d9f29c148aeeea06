// A value that was never set may be copied, but not relied on.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | sort -t: -k2n \
// RUN:   | FileCheck %s --implicit-check-not='[refute-'
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct point { int x, y; };
struct flags { unsigned low : 3, high : 5; };
struct padded { char tag; int value; };
void fill(struct point *), show(int);
int start(void), table[4];

int branch(int n) {
  int x;
  if (n > 0)
    x = 5;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unset value of 'x' decides a branch when n = 0{{.*}} [refute-
  if (x)
    return 1;
  return 0;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int set_on_each_path(int n) {
  int x;
  if (n > 0)
    x = 5;
  return n > 1 && x;
}
int position(void) {
  int i;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unset value of 'i' decides an address{{.*}} [refute-
  return table[i & 3];
}
int pointer(void) {
  int *p;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unset value of 'p' decides an address{{.*}} [refute-
  return *p;
}
int divisor(void) {
  int d;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unset value of 'd' is a divisor{{.*}} [refute-
  return 9 / (d | 1);
}
void argument(void) {
  int x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unset value of 'x' is passed to 'show'{{.*}} [refute-
  show(x);
}
int result(int n) {
  int sum;
  if (n < 0)
    return 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unset value of 'sum' is returned{{.*}} [refute-
  return sum + n;
}
int on_error_path(void) {
  char *p;
  if (start() < 0)
    goto out;
  p = malloc(4);
out:
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unset value of 'p' is passed to 'free'{{.*}} [refute-
  free(p);
  return 0;
}
int cases_may_be_all(struct point *at) {
  int x;
  if (at->x == 0)
    x = 1;
  else if (at->x == 1)
    x = 2;
  return x;
}

int field(void) {
  struct point a, b;
  a.x = 1;
  b = a;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from 'b' is returned{{.*}} [refute-
  return b.y;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int other_field(void) {
  struct point a, b;
  a.x = 1;
  b = a;
  return b.x;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int bit_field(void) {
  struct flags f;
  f.low = 1;
  return f.low;
}
void spare_bits(FILE *out) {
  struct { unsigned on : 1; } f;
  f.on = 1;
  fwrite(&f, sizeof f, 1, out);
}
void new_each_round(void) {
  for (int i = 0; i < 2; i++) {
    int x;
    if (i == 0)
      x = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unset value of 'x' is passed to 'show'{{.*}} [refute-
    show(x);
  }
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
void kept_across_rounds(void) {
  int x;
  for (int i = 0; i < 2; i++) {
    if (i == 0)
      x = 1;
    show(x);
  }
}
int other_bit_field(void) {
  struct flags f;
  f.low = 1;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from 'f' is returned{{.*}} [refute-
  return f.high;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
struct padded with_padding(void) {
  struct padded p;
  p.tag = p.value = 0;
  return p;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified: {{.*}}assuming 'fill' sets what it is given
int filled(void) {
  struct point p;
  fill(&p);
  return p.y;
}
int block(void) {
  int *p = malloc(sizeof *p);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from a heap block is returned{{.*}} [refute-
  return *p;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int zeroed_block(void) {
  int *p = calloc(1, sizeof *p);
  return *p;
}
void half_an_array(void) {
  int a[10];
  for (int i = 0; i < 5; i++)
    a[i] = i;
  for (int i = 0; i < 10; i++)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from 'a' is passed to 'show'{{.*}} [refute-
    show(a[i]);
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
void whole_array(void) {
  int a[10];
  for (int i = 0; i < 10; i++)
    a[i] = i;
  for (int i = 0; i < 10; i++)
    show(a[i]);
}
void text(void) {
  char line[8];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from 'line' is read by 'strcat'{{.*}} [refute-
  strcat(line, "a");
}

static int set_if_even(int n, int *out) {
  for (int i = 0; i < 2; i++)
    table[i] = 0;
  if (n % 2)
    return 0;
  *out = n;
  return 1;
}
int result_ignored(int n) {
  int x;
  set_if_even(n, &x);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from 'x' is returned when n = 1{{.*}} [refute-
  return x;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int result_tested(int n) {
  int x;
  return set_if_even(n, &x) ? x : 0;
}
static void show_all(const int *a, int count) {
  for (int i = 0; i < count; i++)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from 'a' is passed to 'show'{{.*}} [refute-
    show(a[i]);
}
void into_callee(void) {
  int a[3];
  show_all(a, 3);
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified: {{.*}}assuming 'scanf' at {{.*}} succeeds
int read_succeeds(void) {
  int x;
  scanf("%d", &x);
  return x;
}
int read_expected_to_fail(void) {
  int x;
  if (scanf("%d", &x) != 1)
    puts("no number");
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: an unset value from 'x' is returned when 'scanf' returns 0{{.*}} [refute-
  return x;
}

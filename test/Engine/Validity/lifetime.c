// Memory is neither used after its end, nor wrongly released.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | sort -t: -k2n \
// RUN:   | FileCheck %s --implicit-check-not='[refute-'
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item { struct item *next; int value, users; char *label; };
void show(const char *);
int start(void);

int used(void) {
  int *p = calloc(1, sizeof *p);
  free(p);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is used after its release{{.*}} [refute-
  return *p;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int used_before(void) {
  int *p = calloc(1, sizeof *p), value = p ? *p : 0;
  free(p);
  return value;
}
void twice(char *p, int again) {
  free(p);
  if (again)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: memory is released again when again = 1{{.*}} [refute-
    free(p);
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified: {{.*}}requires 'p' to be fit for release
void once(char *p) { free(p); }
void field_twice(struct item *it) {
  free(it->label);
  it->value = 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: memory is released again{{.*}} [refute-
  free(it->label);
}
void owner_first(struct item *it) {
  free(it);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: memory is used after its release{{.*}} [refute-
  free(it->label);
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified: {{.*}}assuming that no other pointer leads to what it releases
void owner_last(struct item *it) {
  free(it->label);
  free(it);
}
int on_error_path(void) {
  char *p = malloc(8);
  if (start() < 0) {
    free(p);
    goto out;
  }
  p[0] = 0;
out:
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is released again{{.*}} [refute-
  free(p);
  return 0;
}
int when_second_fails(char **both) {
  char *a = malloc(8), *b;
  if (!a)
    return 0;
  if (!(b = malloc(8)))
    free(a);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is released again when 'malloc' returns NULL{{.*}} [refute-
  free(a);
  *both = b;
  return 1;
}
static void drop(struct item *it) {
  if (--it->users == 0)
    free(it);
}
int still_counted(struct item *it) {
  drop(it);
  return it->value;
}
void in_next_round(int rounds) {
  char *p = malloc(4);
  for (int i = 0; i < rounds; i++)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is released again when rounds = 2{{.*}} [refute-
    free(p);
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
void renewed_each_round(int rounds) {
  char *p = NULL;
  for (int i = 0; i < rounds; i++) {
    free(p);
    p = malloc(4);
  }
  free(p);
}

static void renew(int **slot, int times) {
  while (times-- > 0) {
    free(*slot);
    *slot = calloc(1, sizeof **slot);
  }
}
int renewed_behind_its_back(int times) {
  int *slot = calloc(1, sizeof *slot), *old = slot;
  renew(&slot, times);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is used after its release when times = 1{{.*}} [refute-
  return *old;
}

static void destroy(struct item *it, int count) {
  for (int i = 0; i < count; i++)
    it->value += i & 1;
  free(it->label);
  free(it);
}
int after_large_callee(void) {
  struct item *it = calloc(1, sizeof *it);
  destroy(it, 2);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is used after its release{{.*}} [refute-
  return it->value;
}
int checksum(const char *p, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum ^= p[i];
  return sum;
}
int into_large_callee(void) {
  char *p = calloc(4, 1);
  free(p);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: in 'checksum', a heap block is used after its release{{.*}} [refute-
  return checksum(p, 4);
}
void into_unknown_code(void) {
  char *p = strdup("a");
  free(p);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is passed to 'show' after its release{{.*}} [refute-
  show(p);
}
void only_printed(void) {
  char *p = strdup("a");
  free(p);
  printf("%p", p);
}
size_t into_library(void) {
  char *p = strdup("a");
  free(p);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: in 'strlen', a heap block is used after its release{{.*}} [refute-
  return strlen(p);
}
char *returned(void) {
  char *p = strdup("a");
  free(p);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is returned after its release{{.*}} [refute-
  return p;
}
int moved(void) {
  int *old = calloc(1, sizeof *old), *new = realloc(old, 64);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a heap block is used after its release{{.*}} [refute-
  return new ? *old : 0;
}
int after_close(FILE *f) {
  fclose(f);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: in 'getc', a stream is used after its release{{.*}} [refute-
  return getc(f);
}

void variable(void) {
  char text[4], *p = text;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'free' is given 'text', which is not on the heap{{.*}} [refute-
  free(p);
}
void middle(int skip) {
  char *p = malloc(4);
  if (p)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'free' is given an address 1 byte into a heap block when skip = 1{{.*}} [refute-
    free(p + (skip & 1));
}
static void copy(char **to, char **from) { *to = *from; }
void walked(int steps) {
  char *p = calloc(4, 1), *q;
  for (int i = 0; p && i < (steps & 1); i++)
    p++;
  copy(&q, &p);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'free' is given an address 1 byte into a heap block when steps = 1{{.*}} [refute-
  free(q);
}
int after_block(int n) {
  int outer = 0, *p = &outer;
  if (n > 2) {
    int inner = 1;
    p = &inner;
  }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'inner' is used after the end of its scope when n = 3{{.*}} [refute-
  return *p;
}
int after_plain_block(void) {
  int *p;
  {
    int inner = 1;
    p = &inner;
  }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'inner' is used after the end of its scope{{.*}} [refute-
  return *p;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified
int inside_block(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    int inner = i, *p = &inner;
    sum ^= *p;
  }
  return sum;
}
static int *own_address(void) {
  int own = 1, *p = &own;
  return p;
}
int after_return(void) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'own' is used after the end of its scope{{.*}} [refute-
  return *own_address();
}
char *address_returned(void) {
  char text[4] = "a", *p = text;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the address of 'text' is returned{{.*}} [refute-
  return p;
}

// A null pointer is reported if the code gives a reason for it.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | sort -t: -k2n \
// RUN:   | FileCheck %s --implicit-check-not='[refute-'
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item { struct item *next; int value, kind; char *label; };
void complain(const char *);
int setting;

// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified: nothing to check; requires 'it' to hold 12 bytes
int untested(struct item *it) { return it->value; }
int tested_in_vain(struct item *it) {
  if (it && it->kind)
    return 1;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when it = NULL{{.*}} [refute-
  return it->value;
}
int tested(struct item *it) { return it ? it->value : 0; }
int tested_too_late(struct item *it) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when it = NULL{{.*}} [refute-
  int value = it->value;
  if (!it)
    return 0;
  return value;
}
int field_tested_in_vain(struct item *it) {
  if (!it->label)
    puts("none");
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when it->label = NULL{{.*}} [refute-
  return it->label[0];
}
int handler_may_leave(struct item *it) {
  if (!it)
    complain("none");
  return it->value;
}
#define IF_ANY(p, code) if (p) code
int tested_by_macro(struct item *it) {
  IF_ANY(it, it->kind = 0);
  return it->value;
}
static int kind_of(struct item *it) { return it ? it->kind : 0; }
int tested_by_callee(struct item *it) { return kind_of(it) + it->value; }
int search_may_end(struct item *it) {
  while (it && it->kind)
    it = it->next;
  return it->value;
}

int chosen(int n) {
  int own = 1, *p = n > 5 ? NULL : &own;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when n = 6{{.*}} [refute-
  return *p;
}
// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified{{.*}}
int chosen_and_tested(int n) {
  int own = 1, *p = n > 5 ? NULL : &own;
  return n > 5 ? 0 : *p;
}
int tests_may_agree(struct item *it) {
  int own = 1, *p = NULL;
  if (it->kind)
    p = &own;
  return it->value ? *p : 0;
}
int same_test_twice(void) {
  int own = 1, *p = &own;
  if (setting == 5)
    p = NULL;
  if (setting == 5)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced{{.*}} [refute-
    return *p;
  return 0;
}
int called(int n) {
  int (*chosen)(int) = n ? abs : NULL;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is called when n = 0{{.*}} [refute-
  return chosen(n);
}

static struct item *find(struct item *all, int count, int kind) {
  for (int i = 0; i < count; i++)
    if (all[i].kind == kind)
      return &all[i];
  return NULL;
}
int lookup(int kind) {
  struct item all[] = {{.kind = 0}, {.kind = 1}};
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when kind = -1{{.*}} [refute-
  return find(all, 2, kind)->value;
}

int sum_labels(struct item *it, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum ^= it->label[i];
  return sum;
}
int gives_null(void) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: in 'sum_labels', null pointer is dereferenced{{.*}} [refute-
  return sum_labels(NULL, 1);
}
int gives_null_for_nothing(void) { return sum_labels(NULL, 0); }
static int first_of_label(struct item *it, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced{{.*}} [refute-
    sum ^= it->label[0];
  return sum;
}
int gives_null_field(void) {
  struct item it;
  it.label = NULL;
  return first_of_label(&it, 2);
}
static char *current;
static int first_of_current(int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced{{.*}} [refute-
    sum ^= current[0];
  return sum;
}
int gives_null_global(void) {
  current = NULL;
  return first_of_current(2);
}

size_t variable(void) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'strlen' needs an object, but is given a null pointer when 'getenv' returns NULL{{.*}} [refute-
  return strlen(getenv("N"));
}
size_t variable_twice(void) {
  if (!getenv("N"))
    return 0;
  puts("set");
  return strlen(getenv("N"));
}
void closed(void) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'fclose' needs an object, but is given a null pointer when 'fopen' returns NULL{{.*}} [refute-
  fclose(fopen("f", "r"));
}
int with_errno(void) {
  FILE *f = fopen("f", "r");
  int status = f ? 0 : -errno;
  return status < 0 ? status : getc(f);
}
void insist(int);
int checked_elsewhere(void) {
  FILE *f = fopen("f", "r");
  insist(f != NULL);
  return getc(f);
}
size_t own_variable(void) {
  setenv("N", "1", 1);
  return strlen(getenv("N"));
}
int compared(void) {
  const char *none = NULL;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'strcmp' needs an object{{.*}} [refute-
  return strcmp(none, "a");
}
void nothing_copied(char *to, const char *from, size_t n) {
  if (!from && n)
    return;
  memcpy(to, from, n);
}
char after_colon(const char *text) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced{{.*}} [refute-
  return strchr(text, ':')[1];
}

// VERDICT-DAG: :[[@LINE+1]]:{{.*}} is verified: {{.*}}assuming 'malloc' at {{.*}} succeeds
int *small_block(void) {
  int *p = malloc(sizeof *p);
  *p = 0;
  return p;
}
int *expected_to_fail(void) {
  int *p = malloc(sizeof *p);
  if (!p)
    perror("malloc");
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when 'malloc' returns NULL{{.*}} [refute-
  *p = 0;
  return p;
}
char *vast_block(FILE *in) {
  size_t n;
  if (fread(&n, sizeof n, 1, in) != 1 || !n)
    return NULL;
  char *p = malloc(n);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when 'fread' sets n = 1073741825 and 'malloc' returns NULL{{.*}} [refute-
  p[0] = 0;
  return p;
}
static struct item *list_of(int count) {
  struct item *head = NULL;
  for (int i = 0; i < count; i++) {
    struct item *it = calloc(1, sizeof *it);
    it->next = head;
    head = it;
  }
  return head;
}
int one_too_far(unsigned char count) {
  struct item *it = list_of(count % 4);
  for (int i = 0; i < count % 4; i++)
    it = it->next;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when count = 0{{.*}} [refute-
  return it->value;
}
int short_list(unsigned char count) {
  struct item *head = NULL;
  for (int i = 0; i < count % 4; i++) {
    struct item *it = calloc(1, sizeof *it);
    it->next = head;
    head = it;
  }
  while (head)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: null pointer is dereferenced when count = 1{{.*}} [refute-
    head = head->next->next;
  return 0;
}

// Buffers have exactly their sizes, so that a sanitizer stops at the overrun.
// RUN: rm -rf %t
// RUN: %refute_cc -fsyntax-only %arg-repro=%t %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NOTE
// RUN: sh %S/Inputs/run-all.sh %t | FileCheck %s
#include <stdio.h>
#include <string.h>

// CHECK: heap-buffer-overflow
// CHECK: in element {{.*}}sizes.c:[[@LINE+1]]:
int element(const int *p, unsigned n, unsigned i) { return i <= n ? p[i] : 0; }

// CHECK: stack-buffer-overflow
// CHECK: in word {{.*}}sizes.c:[[@LINE+3]]:
int word(const char *s) {
  char first[4];
  return sscanf(s, "%s", first);
}

// CHECK: stack-buffer-overflow
// CHECK: in line {{.*}}sizes.c:[[@LINE+3]]:
int line(FILE *in) {
  char text[8];
  return fgets(text, 16, in) != NULL;
}

struct user { char name[8]; int id; };

// NOTE: :[[@LINE+1]]:{{.*}} no reproducer: no sanitizer sees an access that leaves a member array
void member(struct user *u) { strcpy(u->name, "too long!"); }

// NOTE: :[[@LINE+4]]:{{.*}} no reproducer: no sanitizer sees an access that leaves a member array
int through_pointer(unsigned i) {
  struct user u = {"name", 1};
  const char *p = u.name;
  return i <= 8 ? p[i] : 0;
}

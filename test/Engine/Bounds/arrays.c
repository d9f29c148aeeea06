// Variable-length arrays, and arrays that are members of a struct.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=[refute-
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int past_squares(int n) {
  if (n < 1 || n > 64)
    return 0;
  int a[n];
  for (int i = 0; i <= n; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 4 is outside {{.*}} of 4 bytes when n = 1 [refute-bounds]
    a[i] = i * i;
  return a[0];
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
int squares(int n) {
  if (n < 1 || n > 64)
    return 0;
  int a[n];
  for (int i = 0; i < n; i++)
    a[i] = i * i;
  return a[0];
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strcpy', access of 2 bytes at offset 0 is outside {{.*}} of 1 byte when strlen(s) = 1 [refute-bounds]
void echo_short(const char *s) { size_t n = strlen(s); if (n) { char b[n]; puts(strcpy(b, s)); } }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void echo(const char *s) { char b[strlen(s) + 1]; puts(strcpy(b, s)); }

int past_grid(unsigned char rows, unsigned char columns) {
  if (!rows || !columns)
    return 0;
  int grid[rows][columns];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 4 is outside {{.*}} of 4 bytes when rows = 1 and columns = 1 [refute-bounds]
  return grid[rows][0] = 1;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
int corner(unsigned char rows, unsigned char columns) {
  if (!rows || !columns)
    return 0;
  int grid[rows][columns];
  return grid[rows - 1][columns - 1] = 1;
}

struct user { char name[8]; int is_admin; };

// CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strcpy', access of 9 bytes at offset 0 is outside {{.*}} of 8 bytes when strlen(s) = 8 [refute-bounds]
void set_name(struct user *u, const char *s) { strcpy(u->name, s); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void cut_name(struct user *u, const char *s) { snprintf(u->name, sizeof u->name, "%s", s); }

// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}access of 12 bytes at offset 0 is outside {{.*}} of 8 bytes [refute-bounds]
void clear_name(struct user *u) { memset(u->name, 0, sizeof *u); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
void clear_user(struct user *u) { memset(u, 0, sizeof *u); }

// A last member of one element stands for as many as were allocated.
struct message { int size; char text[1]; };

struct message *long_message(void) {
  struct message *m = malloc(sizeof *m + 4);
  if (m)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strcpy', access of 9 bytes at offset 4 is outside {{.*}} of 12 bytes [refute-bounds]
    strcpy(m->text, "01234567");
  return m;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
struct message *message(void) {
  struct message *m = malloc(sizeof *m + 4);
  if (m)
    strcpy(m->text, "0123456");
  return m;
}

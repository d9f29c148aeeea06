// A flaw that an iteration copies, or gets from a call, is not overlooked.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

#include <stdlib.h>

// CHECK: 'sum_unset' is {{undecided|refuted}}: uninit
int sum_unset(unsigned n) {
  unsigned a[4], sum = 0;
  for (unsigned i = 0; i < n && i < 4; i++)
    sum += a[i];
  return sum ? 1 : 2;
}

// CHECK: 'sum_set' is verified:
int sum_set(unsigned n) {
  unsigned a[4] = {1, 2, 3, 4}, sum = 0;
  for (unsigned i = 0; i < n && i < 4; i++)
    sum += a[i];
  return sum ? 1 : 2;
}

// CHECK: 'copy_unset' is {{undecided|refuted}}: uninit
int copy_unset(unsigned n, unsigned k) {
  int from[4], to[4] = {0};
  for (unsigned i = 0; i < n && i < 4; i++)
    to[i] = from[i];
  return to[k & 3] ? 1 : 2;
}

// CHECK: 'looked_up' is {{undecided|refuted}}: null
int looked_up(unsigned n, const char *text) {
  for (unsigned i = 0; i < n; i++)
    text = getenv("HOME");
  return *text;
}

// CHECK: 'nested' is {{undecided|refuted}}: lifetime
void nested(unsigned n) {
  static int x;
  int *p = 0;
  for (unsigned i = 0; i < n; i++)
    for (unsigned j = 0; j < n; j++)
      p = &x;
  free(p);
}

struct pair {
  int first, second;
};
int seen;

// The store through `other` may be to `*to`, but sets nothing for sure.
// CHECK: 'stored_later' is {{undecided|refuted}}: uninit
void stored_later(struct pair *to, int *other, unsigned n) {
  struct pair half;
  half.first = 1;
  for (unsigned i = 0; i < n; i++) {
    *other = 1;
    if (to->second)
      seen = 1;
    *to = half;
  }
}

// CHECK: 'stored_whole' is verified:
void stored_whole(struct pair *to, int *other, unsigned n) {
  struct pair whole = {1, 2};
  for (unsigned i = 0; i < n; i++) {
    *other = 1;
    if (to->second)
      seen = 1;
    *to = whole;
  }
}

// What a loop has chosen may come to its end after the loop.
// CHECK: warning: 'local' is used after the end of its scope when n = 1
int chosen_local(const int *flags, int n) {
  const int *found = NULL;
  {
    int local = 1;
    for (int i = 0; i < n; i++)
      if (flags[i])
        found = &local;
  }
  return found ? *found : 0;
}

// CHECK: warning: the address of 'local' is returned when n = 1
int *returns_chosen(const int *flags, int n) {
  int local = 1, *found = NULL;
  for (int i = 0; i < n; i++)
    if (flags[i])
      found = &local;
  return found;
}

// CHECK: 'frees_chosen' is {{undecided|refuted}}: lifetime
void frees_chosen(int *block, int *other, int n) {
  int *found = other;
  for (int i = 0; i < n; i++)
    if (i > 100 && block[i])
      found = block;
  free(block);
  free(found);
}

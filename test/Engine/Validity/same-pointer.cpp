// A proof may assume that two pointers lead to different blocks, but not that one
// pointer does when it is read twice, or in two iterations.
//
// RUN: %refute_cxx -std=c++17 -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

#include <cstdlib>
#include <istream>

struct Owner {
  void *block;
};
struct Link {
  Link *next;
  int value;
};
void note(int);

// CHECK: 'each_time' is {{undecided|refuted}}
void each_time(Owner *owner, int n) {
  for (int i = 0; i < n; i++)
    free(owner->block);
}

// CHECK: 'head_after' is {{undecided|refuted}}: lifetime
int head_after(Link *head) {
  for (Link *link = head, *next; link; link = next) {
    next = link->next;
    free(link);
  }
  return head ? head->value : 0;
}

// CHECK: 'free_list' is verified
void free_list(Link *head) {
  for (Link *link = head, *next; link; link = next) {
    next = link->next;
    free(link);
  }
}

// CHECK: 'twice' is undecided: lifetime
void twice(Owner *owner) {
  owner->block = malloc(4);
  note(1);
  free(owner->block);
  note(2);
  free(owner->block);
}

// CHECK: 'cleared' is verified
void cleared(Owner *owner) {
  note(1);
  free(owner->block);
  owner->block = nullptr;
  note(2);
  free(owner->block);
}

// The loop is short enough to be unrolled.
// CHECK: 'is_sorted' is {{undecided|refuted}}: lifetime
bool is_sorted(const int (&values)[3]) {
  const int *previous = nullptr;
  for (int i = 0; i < 3; i++) {
    int current = values[i];
    if (previous && *previous > current)
      return false;
    previous = &current;
  }
  return true;
}

// CHECK: 'after_range' is {{undecided|refuted}}: lifetime
int after_range(const int (&values)[3]) {
  const int *found = nullptr;
  for (int value : values)
    if (value)
      found = &value;
  return found ? *found : 0;
}

// CHECK: 'after_if' is refuted: lifetime
int after_if(int n) {
  int *chosen = &n;
  if (int half = n / 2; half > 3)
    chosen = &half;
  return *chosen;
}

// CHECK: 'within_range' is verified
int within_range(const int (&values)[3]) {
  int any = 0;
  for (int value : values) {
    int *where = &value;
    any |= *where;
  }
  return any;
}

// CHECK: 'extracted' is verified: {{.*}}operator>>' sets what it is given
int extracted(std::istream &in, int n) {
  int value;
  in >> value;
  return value > 0 ? n : 2;
}

// A loop only casts doubt on the blocks that its releases can reach.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

#include <vector>

// CHECK: 'other_vector' is verified:
int other_vector(unsigned n) {
  std::vector<int> kept(8, 7), grown;
  for (unsigned i = 0; i < n; i++)
    grown.push_back(1);
  return kept[n & 7];
}

// CHECK: 'used_in_nested_loops' is verified:
int used_in_nested_loops(unsigned n) {
  std::vector<int> kept(8, 7), grown;
  grown.reserve(3);
  for (unsigned j = 0; j < n; j++)
    for (unsigned i = 0; i < n; i++)
      grown.push_back(kept[i & 7]);
  return 0;
}

// CHECK: 'swapped_late' is undecided: lifetime
int swapped_late(unsigned n) {
  std::vector<int> kept(8, 7), grown;
  int *first = kept.data();
  for (unsigned i = 0; i < n; i++) {
    if (i == 100000000)
      grown.swap(kept);
    grown.push_back(1);
  }
  return *first;
}

// CHECK: 'chosen_late' is verified within bounds
int chosen_late(unsigned n) {
  int *kept = new int(1), *victim = nullptr;
  for (unsigned i = 0; i < n; i++) {
    delete victim;
    victim = i == 100000000 ? kept : new int(2);
  }
  return *kept;
}

// CHECK: 'chosen_by_outer_loop' is {{undecided|refuted}}: lifetime
int chosen_by_outer_loop(unsigned n) {
  int *kept = new int(1), *victim = nullptr;
  for (unsigned j = 0; j < n; j++) {
    for (unsigned i = 0; i < n; i++) {
      delete victim;
      victim = new int(2);
    }
    if (j == 100000000)
      victim = kept;
  }
  return *kept;
}

// CHECK: 'found_in_table' is verified within bounds
int found_in_table(unsigned n) {
  int *kept = new int(1), *table[1000] = {};
  table[999] = kept;
  for (unsigned i = 0; i < n && i < 1000; i++)
    delete table[i];
  return *kept;
}

// The address is only in a variable, which nothing outside the function knows.
// CHECK: released again when n = 8
// CHECK: 'table_twice' is refuted: lifetime
void table_twice(unsigned n) {
  int *table[4] = {};
  table[3] = new int;
  for (unsigned i = 0; i < n; i++)
    delete table[i & 3];
}

// CHECK: released again when n = 3
// CHECK: 'carried_round' is refuted: lifetime
void carried_round(unsigned n) {
  int *kept = new int, *victim = nullptr;
  for (unsigned i = 0; i < n; i++) {
    delete victim;
    victim = kept;
  }
}

// CHECK: 'carried_argument' is {{undecided|refuted}}: lifetime
void carried_argument(int *given, unsigned n) {
  int *victim = nullptr;
  for (unsigned i = 0; i < n; i++) {
    delete victim;
    victim = given;
  }
}

// CHECK: 'replaced_argument' is verified:
void replaced_argument(int *given, unsigned n) {
  for (unsigned i = 0; i < n; i++) {
    delete given;
    given = new int;
  }
  delete given;
}

// CHECK: used after its release when n = 1
// CHECK: 'released_after' is refuted: lifetime
int released_after(unsigned n) {
  int *kept = new int(1), *victim = nullptr;
  for (unsigned i = 0; i < n; i++)
    victim = kept;
  delete victim;
  return *kept;
}

static int *last(int *first, int *later, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    first = later;
  return first;
}

// CHECK: 'chosen_by_callee' is {{undecided|refuted}}: lifetime
int chosen_by_callee(unsigned n) {
  int *kept = new int(1);
  delete last(new int, kept, n);
  return *kept;
}

// CHECK: 'table_once' is verified:
void table_once() {
  int *table[3] = {new int, new int, new int};
  for (int i = 0; i < 3; i++)
    delete table[i];
}

// CHECK: 'square' is undecided: lifetime in the C++ library
void square(unsigned n) {
  std::vector<std::vector<int>> grid(n, std::vector<int>(n));
}

// The temporary lives once in each iteration, but its address is not kept, so
// unrolling still gives a proof.
// CHECK: 'rows' is verified:
int rows(unsigned char a) {
  std::vector<int> sizes;
  for (int i = 0; i < (a & 3); i++)
    sizes.push_back(i + 1);
  std::vector<std::vector<int>> grid(a & 3, std::vector<int>(2));
  return 0;
}

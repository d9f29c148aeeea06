// No function is verified that may use a variable after its scope, by whatever
// way its address got out or control left.
//
// RUN: %refute_cxx -std=c++17 -fplugin-arg-refute-verdicts -fsyntax-only -Wno-vla %s 2>&1 | FileCheck %s

#include <algorithm>
#include <cstdlib>
#include <cstring>

struct Holder {
  const int *kept;
  void keep(const int &value) { kept = &value; }
};
struct Pair {
  int first, second;
};
static void check(int fails) {
  if (fails)
    throw 1;
}

// CHECK: 'returned' is {{undecided|refuted}}: lifetime
int returned(int n) {
  const char *text = "a";
  if (n) {
    char copy[8];
    text = strcpy(copy, "x");
  }
  return *text;
}

// CHECK: 'end_of_number' is {{undecided|refuted}}: lifetime
int end_of_number() {
  char *end;
  {
    char digits[8] = "12x";
    strtol(digits, &end, 10);
  }
  return *end;
}

// CHECK: 'by_reference' is {{undecided|refuted}}: lifetime
int by_reference(int n) {
  Holder holder;
  {
    int copy = n;
    holder.keep(copy);
  }
  return *holder.kept;
}

// CHECK: 'in_time' is verified
int in_time(int n) {
  int larger = 0;
  for (int i = 0; i < n; i++) {
    int a = i, b = 2;
    const int *chosen = &std::max(a, b);
    larger = *chosen;
  }
  return larger;
}

// CHECK: 'binding' is {{undecided|refuted}}: lifetime
int binding(int n) {
  int *part;
  {
    auto [first, second] = Pair{n, 1};
    part = &first;
  }
  return *part;
}

// CHECK: 'in_handler' is {{undecided|refuted}}: lifetime
int in_handler(int n) {
  int *last = &n;
  try {
    int inner = 1;
    last = &inner;
    check(n);
    return 0;
  } catch (...) {
    return *last;
  }
}

// CHECK: 'in_switch' is {{undecided|refuted}}: lifetime
int in_switch(int n) {
  int *last = &n;
  switch (n) {
  case 1:
    int inner;
    inner = 1;
    last = &inner;
    break;
  case 2:
    n = 3;
  }
  return *last;
}

// CHECK: 'variable_length' is {{undecided|refuted}}: lifetime
int variable_length(int n) {
  int *last = &n;
  if (n > 3 && n < 9) {
    int all[n];
    all[0] = 1;
    last = all;
  }
  return *last;
}

// CHECK: 'jumps_back' is {{undecided|refuted}}: lifetime
int jumps_back(int n) {
  int *last = &n;
  while (n > 0) {
    int inner = n--;
    if (inner == 1) {
      last = &inner;
      continue;
    }
  }
  return *last;
}

// CHECK: 'in_union' is {{undecided|refuted}}: lifetime
int in_union(int n) {
  int *last = &n;
  {
    union {
      int whole;
      float real;
    };
    whole = 1;
    last = &whole;
  }
  return *last;
}

// The ends of scopes do not move a warning from its `return`.
int returns_unset(int n, Holder &holder) {
  if (n) {
    int inner;
    holder.keep(inner);
    // CHECK: :[[@LINE+1]]:5: warning: an unset value from 'inner' is returned
    return inner;
  }
  return 0;
}

// A temporary ends with its statement, with or without braces around that.
//
// RUN: %refute_cc -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 | FileCheck %s

static const int &same(const int &x) { return x; }
static const int zero = 0;

// CHECK: when n = 2
// CHECK: 'after_if' is refuted: lifetime
int after_if(unsigned n) {
  const int *kept = &zero;
  if (n == 2)
    kept = &same(5);
  return *kept;
}

// CHECK: when n = 1
// CHECK: 'in_loop' is refuted: lifetime
int in_loop(unsigned n) {
  const int *kept = &zero;
  for (unsigned i = 0; i < n; i++)
    kept = &same(5);
  return *kept;
}

// CHECK: when n = 3
// CHECK: 'after_label' is refuted: lifetime
int after_label(unsigned n) {
  const int *kept = &zero;
  switch (n) {
  case 3:
    kept = &same(5);
  }
  return *kept;
}

// CHECK: when n = 4
// CHECK: 'in_choice' is refuted: lifetime
int in_choice(unsigned n) {
  const int *kept = n == 4 ? &same(5) : &zero;
  return *kept;
}

// CHECK: 'in_condition' is undecided: lifetime
int in_condition(unsigned n) {
  const int *kept = &zero;
  if (n == 2 && (kept = &same(5)))
    n++;
  return *kept;
}

// CHECK: 'in_loop_head' is undecided: lifetime
int in_loop_head(unsigned n) {
  const int *kept;
  for (kept = &same(5); n < 2; n++) {
  }
  return *kept;
}

// CHECK: 'used_in_time' is verified:
int used_in_time(unsigned n) {
  const int *kept;
  int value = 0;
  if (n == 2)
    value = (kept = &same(5), *kept);
  return value;
}

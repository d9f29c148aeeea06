// Failures that take many iterations, and those that no bound reaches.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

char large[5000];

void fill(int n) {
  for (int i = 0; i < n; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: index 5000 is outside an array of 5000 elements when n = 5001
    large[i] = 0;
}

int accumulated(unsigned char n) {
  int sum = 0;
  for (int i = 1; i <= n; i++)
    sum += i;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 20
  return 1 / (sum - 210);
}

unsigned halving(unsigned x) {
  unsigned total = 0;
  for (unsigned d = 64, k = 0; k < 8; k++, d /= 2)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
    total += x / d;
  return total;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified within bounds: up to {{[0-9]+}} iterations
unsigned far_away(unsigned n) {
  unsigned state = 1;
  for (unsigned i = 0; i < n; i++)
    state = state * 1664525 + 1013904223;
  return 1 / state;
}

struct list { int length; };
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided
void bound_in_state(const struct list *l) {
  for (int i = 0; i < l->length; i++)
    large[i] = 0;
}

int more(void);
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: bounds at {{.*}} depends on what 'more' gives
void bound_in_unknown_code(void) {
  for (int i = 0; more(); i++)
    large[i] = 0;
}

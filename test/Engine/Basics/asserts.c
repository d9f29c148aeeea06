// An assert on what the function was given is a precondition. One on what it
// has computed is its own obligation.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <assert.h>

struct ring { int head, size; };

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int on_copy(int n) {
  int copy = n;
  assert(copy > 0);
  return 9 / copy;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int on_field(const struct ring *r) {
  assert(r->size > 0);
  return r->head % r->size;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int after_loop(const int *v, int n, int parts) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    sum += v[i];
  assert(parts > 0);
  return sum / parts;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
void on_local(int n) {
  int half = n / 2;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: assertion 'half != 21' fails when n = 42
  assert(half != 21);
}

// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
void on_changed_parameter(unsigned n) {
  n -= 3;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: assertion 'n != 0' fails when n = 3
  assert(n != 0);
}

// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
void on_stored_value(struct ring *r, int n) {
  r->size = n & 12;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: assertion 'r->size != 8' fails when n = -5
  assert(r->size != 8);
}

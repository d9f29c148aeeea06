// What a witness may need at the default level.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdio.h>
#include <stdlib.h>

struct config { int on, rate, limit; };
int enabled(void);
void validate(int);
void inspect(const int *);

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on state
int state(const struct config *c) { return 1 / c->rate; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when c->rate = 0
int forced(const struct config *c) { return c->rate ? 0 : 1 / c->rate; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int steered(const struct config *c, int n) { return c->on ? 1 / n : 0; }
// CHECK: note: assuming c->on = 1

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int steered_by_call(int n) { return enabled() ? 1 / n : 0; }
// CHECK: note: assuming 'enabled' returns 1

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int chosen(const struct config *c, int n) { return 1 / (c->on ? n : 4); }

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} was left alone: it may fail, but not at this level
int mixed(const struct config *c, int n) { return n > c->limit ? 1 / n : 0; }

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} was left alone: it may fail, but not at this level
int validated(int n) {
  validate(n);
  return 1 / n;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} was left alone: it may fail, but not at this level
int validated_by_address(int n) {
  int copy = n;
  inspect(&copy);
  return 1 / n;
}

int printed(int n) {
  printf("%d", n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
  return 1 / n;
}

int parsed_twice(const char *text) { return atoi(text) ? 1 / atoi(text) : 0; }

int scanned(void) {
  int n;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
  return scanf("%d", &n) == 1 ? 1 / (n - 7) : 0;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int by_character(void) {
  static int counts[257];
  return counts[getchar() + 1]++;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} was left alone: it may fail, but not at this level
static int callback(int n) { return 1 / n; }
int (*hook)(int) = callback;

void fail(const char *);
int after_error_handler(int n) {
  if (n < 1)
    fail("n");
  return 1 / n;
}

int unknown_in_loop(int n) {
  int d = 1, sum = 0;
  for (int i = 0; i < n; i++) {
    sum ^= 1 / d;
    d = i & 1 ? enabled() : 1;
  }
  return sum;
}

int field_of_argument(struct config c) { return 1 / c.rate; }

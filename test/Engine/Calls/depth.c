// Failures, results and effects pass through callees of any size.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#define BULK(x) for (int i = 0; i < (x); i++) noise ^= i
int noise;

// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
static int inner(int d) {
  BULK(3);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 12
  return 1 / d;
}
static int middle(int d) { BULK(3); return inner(d - 4); }
int outer(int n) { BULK(3); return middle(n - 8); }

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
static int only_safely(int d) { BULK(3); return 1 / d; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int safe_caller(unsigned char n) { return only_safely(n + 1); }

static int lanes(int mode) { BULK(3); return mode == 5 ? 0 : 2; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when mode = 5
int by_result(int mode) { return 8 / lanes(mode); }

static void set(int *to, int value) { BULK(3); *to = value; }
int by_effect(int n) {
  int d;
  set(&d, n + 2);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = -2
  return 1 / d;
}

static int sum(const int *v, int n) {
  int total = 0;
  for (int i = 0; i < n; i++)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} when n = 4
    total ^= v[i];
  return total;
}
int lends_array(int n) {
  int v[3] = {1, 2, 3};
  return sum(v, n);
}

static int one(int x) { return x | 1; }
static int same(int x) { return x; }
int indirect(int odd, int x) {
  int (*pick)(int) = odd ? one : same;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when odd = 0 and x = 0
  return 1 / pick(x);
}

int rand(void);
static int rolls(int wanted) {
  BULK(3);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when {{.*}}'rand' returns 0
  return wanted ? 6 / rand() : 0;
}
static int relays(int wanted) { BULK(3); return rolls(wanted); }
int fails_in_helper(int wanted) { return relays(wanted); }

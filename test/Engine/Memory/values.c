// Values are followed through locals, fields, copies and constant tables.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <string.h>

struct pair { short low, high; };
struct large { long pad[4]; int count; };

int through_pointer(int n) {
  int d = 1, *p = &d;
  *p = n - 6;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 6
  return 1 / d;
}

int through_copy(short n) {
  struct pair a = {1, n ^ 9}, b;
  memcpy(&b, &a, sizeof b);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 9
  return 1 / b.low + 1 / b.high;
}

int through_fill(unsigned char byte) {
  int words[4];
  memset(words, byte + 1, sizeof words);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when byte = 255
  return 1 / words[2];
}

static int count_of(struct large s) { return s.count; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 2
int by_value(int n) { return 1 / count_of((struct large){.count = n - 2}); }

static const int steps[] = {4, 2, 0, 1};
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when i = 2
int from_table(unsigned i) { return 8 / steps[i & 3]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int from_its_start(unsigned i) { return 8 / steps[i & 1]; }

int stored_at_index(unsigned i) {
  int v[4] = {1, 1, 1, 1};
  v[i % 4] = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when i = 3
  return 1 / v[3];
}

int decayed(unsigned char i) {
  int v[4] = {0}, *p = v;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} when i = 4
  return i > 4 ? 0 : p[i];
}

// RUN: %emit_ir %s > %t.ll
// RUN: %refute_opt -disable-output -passes="function(sroa),refute-verify" %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_opt -disable-output -passes=refute-verify %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <assert.h>
#include <stdlib.h>

#define CHECK(c) do { if (!(c)) abort(); } while (0)

static int digit(int x) {
  assert(x >= 0 && x < 10);
  return x;
}

// CHECK: warning: {{.*}}:[[@LINE+2]]:{{[0-9]+}}: call to 'digit' breaks its precondition when n = 10
// CHECK-NEXT: note: {{.*}} 'digit' requires x >= 0 && x < 10
int library(unsigned char n) { return digit(n); }

void nonzero(int x) { CHECK(x != 0); }

// CHECK: warning: {{.*}} call to 'nonzero' breaks its precondition when n = 3
// CHECK-NEXT: note: {{.*}} 'nonzero' requires x != 0
void own_macro(int n) { nonzero(n - 3); }

void guard(int x) {
  if (x == 0)
    abort();
}

void plain_if(int n) { guard(n - 3); }

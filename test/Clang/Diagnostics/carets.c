// Warnings and notes come with Clang's own snippet, caret and range.

// RUN: %refute_cc -fsyntax-only -fno-diagnostics-show-line-numbers %s 2>&1 | FileCheck %s --strict-whitespace

#include <assert.h>

int average(int total, int count) {
  return total / count;
}
// CHECK: carets.c:8:16: warning: division by zero when count = 0 [refute-div-zero]
// CHECK-NEXT: {{^}}  return total / count;
// CHECK-NEXT: {{^}}         ~~~~~~^~~~~~~{{$}}
// CHECK-NEXT: carets.c:7:5: note: failing call: average(total = 0, count = 0)

int reciprocal(int x) {
  assert(x != 0);
  return 1000 / x;
}
int shifted(int n) {
  return reciprocal(n - 10);
}
// CHECK: carets.c:20:10: warning: call to 'reciprocal' breaks its precondition when n = 10 [refute-require]
// CHECK: carets.c:16:3: note: 'reciprocal' requires x != 0; here x = 0
// CHECK-NEXT: {{^}}  assert(x != 0);
// CHECK-NEXT: {{^}}  ^~~~~~~~~~~~~~{{$}}

int grade(int x) {
  assert(x > 10);
  if (x < 5)
    return -1;
  return 1;
}
// CHECK: carets.c:29:7: warning: branch is dead: 'x < 5' contradicts 'x > 10' [refute-dead-branch]
// CHECK-NEXT: {{^}}  if (x < 5)
// CHECK-NEXT: {{^}}      ^~~~~{{$}}
// CHECK-NEXT: carets.c:28:3: note: 'x > 10' holds from here

#define TWICE(a, b) (10 / (a) + 10 / (b))
int second(int n) { return TWICE(n | 1, n); }
// CHECK: carets.c:39:28: warning: division by zero when n = 0
// CHECK: carets.c:38:36: note: expanded from macro 'TWICE'

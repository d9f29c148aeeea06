// A branch is dead if relational facts of asserts and tests contradict it.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <assert.h>

void act(void);

void after_assert(int x) {
  assert(x >= 100);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'x == 7' contradicts 'x >= 100'
  if (x == 7)
    act();
}

void transitive(int a, int b, int c) {
  if (a <= b && b < c)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'c <= a' contradicts 'a <= b' and 'b < c'
    if (c <= a)
      act();
}

void first_operand(int x, int y) {
  if (x > 3)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'x < 2' contradicts 'x > 3'
    if (x < 2 && y)
      act();
}

void after_disjunction(int x) {
  if (x < 0 || x > 9)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'x == 4' contradicts 'x < 0 || x > 9'
    if (x == 4)
      act();
}

void label(int kind) {
  if (kind < 2)
    return;
  switch (kind) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'kind == 1'
  case 1:
    act();
    break;
  case 2:
    act();
  }
}

void bits(unsigned flags) {
  if ((flags & 3) == 0)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'flags & 1'
    if (flags & 1)
      act();
}

int repeated(int *p, int n) {
  if (!p)
    return 0;
  if (p)
    n++;
  // CHECK: [[@LINE+2]]:{{.*}} warning: branch is dead
  // CHECK: [[@LINE-5]]:{{.*}} note: {{.*}} holds from here
  if (!p)
    return 1;
  return n;
}

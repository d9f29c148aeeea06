// RUN: %emit_ir %s > %t.ll
// RUN: %refute_opt -disable-output -passes="function(sroa),refute-verify" %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_opt -disable-output -passes=refute-verify %t.ll 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <assert.h>

#define IS_SMALL(x) ((x) < 5)

struct queue { int head, length; };
void act(void);

void after_assert(int x) {
  assert(x > 10);
  // CHECK: warning: {{.*}}:[[@LINE+1]]:7: branch is dead: 'x < 5' contradicts 'x > 10'
  if (x < 5)
    act();
}

void field(const struct queue *q) {
  if (q->length < 8)
    return;
  // CHECK: warning: {{.*}} branch is dead: 'q->length == 2' contradicts '!(q->length < 8)'
  if (q->length == 2)
    act();
}

void label(unsigned kind) {
  if (kind > 2)
    switch (kind) {
    // CHECK: warning: {{.*}} branch is dead: 'kind == 1' contradicts 'kind > 2'
    case 1:
      act();
    }
}

void in_macro(int x) {
  if (x > 10)
    if (IS_SMALL(x))
      act();
}

int picks_a_value(int x, int y) {
  if (x > 10)
    return x < 5 ? y + 1 : y;
  return 0;
}

void no_arm(int x) {
  if (x > 10) {
    if (x > 5)
      act();
    act();
  }
}

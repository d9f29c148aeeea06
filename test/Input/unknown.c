// A run ends at code that is not known, which might have rejected the file.
//
// RUN: not %refute --statistics %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <setjmp.h>
#include <stdio.h>

void validate(unsigned char *);
static jmp_buf failed;

static void reject(void) { longjmp(failed, 1); }
static void (*volatile on_error)(void) = reject;

int main(void) {
  static unsigned char head[3];
  if (setjmp(failed))
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: division by zero when byte 2 of the file is 00
    return 9 / head[2];
  if (fread(head, 1, 3, stdin) != 3)
    return 1;
  if (!head[0])
    on_error();
  int first = 9 / head[0];
  // CHECK-DAG: "input.abandoned.validate"
  validate(head);
  return first + 9 / head[1];
}

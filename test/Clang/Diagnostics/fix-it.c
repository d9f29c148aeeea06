// The include that a fix needs has a note of its own, so that Clang does not
// print the whole file in between.

// RUN: %refute_cc -fsyntax-only -fdiagnostics-parseable-fixits %s 2>&1 | FileCheck %s

// CHECK: note: {{.*}} begin 'average' with assert(count != 0);
// CHECK: fix-it:{{.*}}:{[[@LINE+3]]:36-[[@LINE+3]]:36}:" assert(count != 0);"
// CHECK: note: that also needs #include <assert.h>
// CHECK: fix-it:{{.*}}:"#include <assert.h>\n"
int average(int total, int count) { return total / count; }

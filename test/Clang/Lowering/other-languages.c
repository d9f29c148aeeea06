// A file in another language is skipped, and `verdicts` says so.

// RUN: %refute_cc -fsyntax-only -x objective-c %s 2>&1 | count 0
// RUN: %refute_cc -fsyntax-only -x objective-c %arg-verdicts %s 2>&1 | FileCheck %s

// CHECK: remark: refute: this file is not checked: only whole C and C++
int f(int n) { return 9 / n; }

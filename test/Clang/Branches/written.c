// Each form of test is quoted as it was written, in C and in C++.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -x c++ %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <assert.h>
#define unlikely(c) __builtin_expect(!!(c), 0)

// CHECK: [[@LINE+1]]:{{.*}} warning: branch is dead: 'n' contradicts '!n'
int negated(int n) { if (!n) { if (n) return 1; } return 0; }

// CHECK: [[@LINE+1]]:{{.*}} warning: branch is dead: 'n < 5' contradicts 'n > 10'
int hinted(int n) { if (n > 10) { if (unlikely(n < 5)) return 1; } return 0; }

// CHECK: [[@LINE+1]]:{{.*}} warning: branch is dead: 'n < 5' contradicts 'n > 10'
int message(int n) { assert(n > 10 && "too few"); if (n < 5) return 1; return 0; }

// CHECK: [[@LINE+1]]:{{.*}} warning: branch is dead: '!(n > 5)' contradicts 'n > 10'
int otherwise(int n) { if (n > 10) { if (n > 5) return 1; else return 2; } return 0; }

// CHECK: [[@LINE+1]]:{{.*}} warning: branch is dead: 'n < 5' contradicts 'n > 10 && *p'
int in_loop(int n, int *p) { while (n > 10 && *p) { if (n < 5) return 1; p++; } return 0; }

// CHECK: [[@LINE+1]]:{{.*}} warning: branch is dead: 'n == 3' contradicts 'n == 2'
int in_case(int n) { switch (n) { case 2: if (n == 3) return 1; } return 0; }

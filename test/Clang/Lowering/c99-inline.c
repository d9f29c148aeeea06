// The body of a C99 inline function is seen, even at -O0.

// RUN: %refute_cc -std=c99 -O0 -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:

inline int less_seven(int n) { return n - 7; }

// CHECK: [[@LINE+1]]:33: warning: division by zero when n = 7
int shifted(int n) { return 100 / less_seven(n); }

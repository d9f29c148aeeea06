// Both plugins hold a copy of the engine, and can share a process.

// RUN: %refute_cc -fplugin=%refute_build/lib/refute-opt.so -fpass-plugin=%refute_build/lib/refute-opt.so \
// RUN:   -O1 -c -fno-caret-diagnostics %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning:

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int f(int n) { return 9 / n; }

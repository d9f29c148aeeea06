// What Clang reports by itself is not said again.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=refute-

int table[4];

// CHECK: [-Wdivision-by-zero]
int literal_divisor(int n) { return n / 0; }
// CHECK: [-Wshift-count-overflow]
int literal_count(int n) { return n << 40; }
// CHECK: [-Warray-bounds]
int literal_index(void) { return table[4]; }
// CHECK: [-Warray-bounds]
void literal_store(void) { table[-1] = 0; }

// CHECK: [[@LINE+1]]:{{.*}} [refute-div-zero]
int through_variable(int n) { int d = 0; return n / d; }

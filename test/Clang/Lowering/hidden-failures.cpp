// A failure for which Clang emits no instruction is not verified.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -fenable-matrix %arg-verdicts %s 2>&1 | FileCheck %s

#include <array>
typedef float Matrix __attribute__((matrix_type(2, 3)));

// CHECK-DAG: 'quotient' is undecided
void quotient() { (void)(1 / 0); }
// CHECK-DAG: 'shift' is undecided
int shift() { return (1 << 40) ? 1 : 2; }
// CHECK-DAG: 'defined' is verified
int defined() { (void)(1 / 1); return 1 ? 2 : 1 / 0; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} when i = 2 [refute-bounds]
float row(Matrix m, unsigned i) { return i < 3 ? m[i][0] : 0; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} when i = 3 [refute-bounds]
void store(Matrix m, unsigned i) { if (i < 4) m[0][i] = 1; }
// CHECK-DAG: 'column' is verified
float column(Matrix m, unsigned i) { return i < 3 ? m[0][i] : 0; }

// CHECK-DAG: 'none' is {{undecided|refuted}}
int none(std::array<int, 0> a) { return a.front(); }
// CHECK-DAG: 'one' is verified
int one(std::array<int, 1> a) { return a.front(); }

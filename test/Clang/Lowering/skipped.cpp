// What is not lowered in full is listed, and never called verified.

// RUN: %refute_cxx -std=c++20 -fopenmp -fsyntax-only %arg-verdicts %s 2>&1 | FileCheck %s --implicit-check-not=remark:

// CHECK: remark: 'never_instantiated' is undecided: the template is not instantiated
template <class T> T never_instantiated(T n) { return 1 / n; }

// CHECK: remark: 'half<int>' is verified
template <class T> T half(T n) { return n / 2; }
template int half(int);

// CHECK: remark: 'folded' is undecided: it runs only at compile time
consteval int folded(int n) { return 1 / n; }

// CHECK: remark: 'spread' is undecided: the region at line [[@LINE+3]] is not modelled
void spread(int *out, int n) {
#pragma omp parallel
  *out = 1 / n;
}

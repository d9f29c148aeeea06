// An unused function that Clang could not compile costs only its own verdict.

// RUN: %refute_cc --target=x86_64-linux-gnu -c %s -o %t.o %arg-verdicts 2>&1 | FileCheck %s --implicit-check-not=error:

typedef float eight __attribute__((vector_size(32)));

// CHECK: remark: 'needs_avx' is undecided: Clang cannot generate its code: {{.*}} needs target feature avx
inline int needs_avx(const eight *v) { return __builtin_ia32_movmskps256(*v); }

// CHECK: warning: division by zero when count = 0
int average(int total, int count) { return total / count; }

// Sites come from the IR, also where UBSan would make no check.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -ffixed-point -fopenmp -fsanitize=integer-divide-by-zero %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -ffixed-point -fopenmp -fsanitize=integer-divide-by-zero %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

typedef int four __attribute__((vector_size(16)));

__attribute__((no_sanitize("undefined")))
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int exempt(int n) { return 9 / n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
four lanes(four v, int n) { return v / (four){1, 2, n, 4}; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: shift by -1
four moved(four v, int n) { return v << n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
_Complex int both(_Complex int z, unsigned char n) { return z / n; }
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on a value that is undefined or not modelled
_Accum fixed(_Accum a, _Accum b) { return a / b; }

static int region(int n) {
  int r;
#pragma omp parallel
  r = 9 / n;
  return r;
}
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided
int around(void) { return region(0); }

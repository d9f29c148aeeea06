// Value classes find the failing input of a free parameter. Literals are
// decided too, and the result of an unknown call is left alone.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

int rate(void);

// VERDICT: :[[@LINE+2]]:{{.*}} is refuted
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when count = 0
int mean(int total, int count) { return total / count; }

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int guarded(int total, int count) { return count ? total / count : 0; }

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int literal(int total) { return total % 7; }

// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on what 'rate' gives
int opaque(int total) { return total / rate(); }

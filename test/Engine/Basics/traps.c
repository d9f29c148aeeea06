// A trap ends the run, though no `unreachable` follows it.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#define CHECK(c) (__builtin_expect(!!(c), 1) ? (void)0 : __builtin_trap())

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int checked(int x) { CHECK(x != 0); return 10 / x; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int guarded(int x) { if (!x) __builtin_trap(); return 10 / x; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: assertion '{{.*}}' fails when x = 42
int computed(int x) { int half = x / 2; CHECK(half != 21); return half; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'checked' breaks its precondition
int caller(void) { return checked(0); }

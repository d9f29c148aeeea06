// Comments in the style of clang-tidy.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=warning:

int named(int n) { return 1 / n; } // NOLINT(refute-div-zero)
int listed(int n) { return 1 / n; } /* NOLINT(misc-other, refute-*): why */
int bare(int n) { return 1 / n; } // NOLINT
// NOLINTNEXTLINE(refute-div-zero)
int below(int n) { return 1 / n; }
// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int two_below(int n) { return 1 / n; }

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int other_check(int n) { return 1 / n; } // NOLINT(refute-shift)

// NOLINTBEGIN(refute-div-zero)
int inside(int n) { return 1 / n; }
// NOLINTEND(refute-div-zero)
// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero
int outside(int n) { return 1 / n; }

#define RATIO(a, b) ((a) / (b)) // NOLINT(refute-div-zero)
int in_definition(int n) { return RATIO(1, n); }

int label(int n) {
  if (n > 10)
    switch (n) {
    case 1: return 1; // NOLINT(refute-dead-branch)
    // CHECK: [[@LINE+1]]:{{.*}} warning: branch is dead: 'n == 2' contradicts 'n > 10'
    case 2: return 4;
    }
  return 0;
}

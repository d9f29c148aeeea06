// Findings follow the target's own types.

// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s --target=x86_64-linux-gnu 2>&1 | FileCheck %s --implicit-check-not=warning: --check-prefix=SIGNED
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s --target=i686-linux-gnu -funsigned-char 2>&1 | FileCheck %s --implicit-check-not=warning: --check-prefix=NARROW

// NARROW: [[@LINE+1]]:{{.*}} warning: {{.*}} when n = 32 [refute-shift]
unsigned long bit(unsigned n) { return 1UL << (n & 63); }

// SIGNED: [[@LINE+1]]:{{.*}} warning: division by zero when c = -1
int next(char c) { return 10 / (c + 1); }

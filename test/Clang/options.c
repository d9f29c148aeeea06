// A wrong option fails the compile and names the nearest right one.

// RUN: not %refute_cc -fsyntax-only %arg-verdict %s 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: refute: unknown option 'verdict'; did you mean 'verdicts'?

// RUN: rm -f %t.o
// RUN: not %refute_cc -c %arg-checks=+shifts %s -o %t.o 2>&1 | FileCheck %s --check-prefix=VALUE
// RUN: not test -e %t.o
// VALUE: error: refute: unknown check 'shifts'; did you mean 'shift'?

// RUN: not %refute_cc -fsyntax-only %arg-passes=nonsense %s 2>&1 | FileCheck %s --check-prefix=PASSES
// PASSES: error: refute: cannot run the pipeline 'nonsense'

// RUN: %refute_cc -fsyntax-only %arg-statistics %s 2>&1 | FileCheck %s --check-prefix=COUNTS
// COUNTS: {{^}}refute-statistics: {{[{].*[}]$}}

// RUN: %refute_cc -fsyntax-only %arg-level=state %s 2>&1 | count 0

int half(int n) { return n / 2; }

// Findings obey -w and -Werror.

// RUN: %refute_cc -c -w -Werror %s -o %t.o 2>&1 | count 0
// RUN: not %refute_cc -c -Werror %s -o %t.o 2>&1 | FileCheck %s -DLEVEL=error
// RUN: not test -e %t.o
// RUN: not %refute_cc -fsyntax-only -Werror=division-by-zero %s 2>&1 | FileCheck %s -DLEVEL=error
// RUN: %refute_cc -fsyntax-only -Werror -Wno-error=division-by-zero %s 2>&1 | FileCheck %s -DLEVEL=warning
// RUN: %refute_cc -fsyntax-only -Werror %arg-no-error %s 2>&1 | FileCheck %s -DLEVEL=warning
// CHECK: [[LEVEL]]: division by zero when count = 0 [refute-div-zero]

// -w hides findings, but changes no verdict.
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics -w %arg-verdicts %s 2>&1 | FileCheck %s --implicit-check-not=warning: --check-prefix=QUIET
// QUIET: remark: 'average' is refuted

int average(int total, int count) { return total / count; }

// Where no reproducer can be written, a note says why.
// RUN: rm -rf %t
// RUN: %refute_cc -fsyntax-only %arg-repro=%t --target=avr -nostdlib %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TARGET
// RUN: %refute_cc -fsyntax-only %arg-repro=%t -x c - <%s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PIPE
// RUN: not ls %t
// RUN: not %refute_cc -fsyntax-only %arg-repro=%s/folder %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FOLDER

// TARGET: note: no reproducer: code for this target cannot run here
// PIPE: note: no reproducer: the code does not come from a file of C or C++
// FOLDER: error: {{.*}}cannot write the reproducer '{{.*}}/folder/
int average(int total, int count) { return total / count; }

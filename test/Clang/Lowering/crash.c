// A crash of the private generator, on a function that the real one never
// emits, costs the findings but not the compile.

// UNSUPPORTED: sanitized
// RUN: %refute_cc --target=avr -mmcu=atmega328p -nostdlib -Wno-avr-rtlib-linking-quirks -Werror -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: clang --target=avr -mmcu=atmega328p -nostdlib -w -c %s -o %t.plain.o
// RUN: cmp %t.o %t.plain.o

// CHECK: remark: refute: this file is not checked: its analysis crashed

struct empty {};
static inline int unused(struct empty e, int n, struct empty rest[0]) { return 9 / n; }
int used(int n) { return n; }

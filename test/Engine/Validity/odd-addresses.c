// Addresses that are those of no object.
//
// RUN: %refute_cc -Wno-free-nonheap-object -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <stdlib.h>

// CHECK: 'low' is undecided: null
void low(void) { *(int *)0x40 = 1; }
// CHECK: 'low_choice' is undecided: null
void low_choice(int c) { *(c ? (int *)4 : (int *)8) = 1; }
// CHECK: 'low_port' is verified
void low_port(int c) { *(c ? (volatile char *)0x25 : (volatile char *)0x28) = 1; }
// CHECK: 'device' is verified
void device(int c) { *(c ? (int *)0x40000000 : (int *)0x40000004) = 1; }

// CHECK: 'sentinel' is verified
int sentinel(int c) {
  int x = 0, *p = c ? (int *)1 : &x;
  return p == (int *)1 ? 0 : *p;
}

// CHECK: 'label' is undecided: lifetime
void label(void) {
here:
  free(&&here);
}

// Only the private generator lays out this record. That must not warn.

// RUN: %refute_cc -c %s -o %t.o -Wpadded -Werror %arg-verdicts 2>&1 | FileCheck %s --implicit-check-not=padding

struct holes { char tag; int value; };

// CHECK: remark: 'value_of' is verified
inline int value_of(const struct holes *h) { return h->value / 2; }

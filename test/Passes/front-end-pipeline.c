// A front end's `passes` option takes the text that opt takes.
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   '%arg-passes=function(sroa),print<refute-census>,refute-verify<checks=+shift;checks=-div-zero>' \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// CHECK: Census of 'f':
// CHECK: warning: {{.*}} [refute-shift]

// RUN: not %refute_cc -fsyntax-only %s %arg-passes=sorta 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: refute: cannot run the pipeline 'sorta': unknown pass name 'sorta'

unsigned f(unsigned a, unsigned b, unsigned c) { return (1u << a) + b / c; }

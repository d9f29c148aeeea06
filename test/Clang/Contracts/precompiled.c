// A contract in a precompiled header binds its callers.

// RUN: rm -rf %t && split-file %s %t
// RUN: clang -I %refute_src/include -x c-header %t/maths.h -o %t/maths.pch
// RUN: %refute_cc -fsyntax-only -include-pch %t/maths.pch %t/use.c 2>&1 | FileCheck %s

// CHECK: warning: call to 'reciprocal' breaks its precondition when n = 10

//--- maths.h
#include <refute/require.h>
int reciprocal(int x) REFUTE_REQUIRES(x != 0);
//--- use.c
int shifted(int n) { return reciprocal(n - 10); }

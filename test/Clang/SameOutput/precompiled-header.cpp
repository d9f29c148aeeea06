// Functions of a precompiled header arrive while the private generator runs,
// and must not be lost.

// RUN: rm -rf %t && split-file %s %t
// RUN: %same_output clang++ -O2 -x c++-header %t/ratio.h -o ratio.pch -Xclang -fno-pch-timestamp | FileCheck %s --check-prefix=HEADER --implicit-check-not=warning
// RUN: cp %t.dir/plain/ratio.pch %t
// RUN: %same_output clang++ -c -O2 -include-pch %t/ratio.pch %t/use.cpp | FileCheck %s

// HEADER: status 0
// CHECK: status 0
// CHECK: ratio.h:1:50: warning: division by zero when n = 7 [refute-div-zero]

//--- ratio.h
static inline int ratio(int a, int b) { return a / b; }
//--- use.cpp
int shifted(int n) { return ratio(100, n - 7); }

// A C++20 module is reported when it is parsed, and its importers see its
// inline functions.

// RUN: rm -rf %t && split-file %s %t
// RUN: %same_output clang++ -std=c++20 --precompile %t/maths.cppm -o maths.pcm | FileCheck %s --check-prefix=MODULE
// RUN: cp %t.dir/plain/maths.pcm %t
// RUN: %same_output clang++ -std=c++20 -c %t/maths.pcm | FileCheck %s --check-prefix=OBJECT --implicit-check-not=warning
// RUN: %same_output clang++ -std=c++20 -c -fmodule-file=maths=%t/maths.pcm %t/use.cpp | FileCheck %s --check-prefix=USE

// MODULE: status 0
// MODULE: maths.cppm:2:43: warning: division by zero when b = 0 [refute-div-zero]
// OBJECT: status 0
// USE: status 0
// USE: use.cpp:2:33: warning: division by zero when n = 7 [refute-div-zero]

//--- maths.cppm
export module maths;
export int ratio(int a, int b) { return a / b; }
export template <class T> T less_seven(T n) { return n - 7; }
//--- use.cpp
import maths;
int shifted(int n) { return 100 / less_seven(n); }

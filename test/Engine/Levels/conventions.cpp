// What goes without saying is reported only at `level=state`, or in a caller.
//
// RUN: split-file %s %t
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %t/use.cpp 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %arg-level=state %t/use.cpp 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STATE

// CHECK-DAG: joint.h:4:{{.*}} warning: index 3 {{.*}} when i = 3
// CHECK-DAG: joint.h:5:{{.*}} warning: index 3 {{.*}} when n = 2
// CHECK-DAG: use.cpp:7:{{.*}} warning: index 2 {{.*}} when c = Blue
// CHECK-DAG: use.cpp:10:{{.*}} warning: call to 'has' breaks its precondition
// STATE-DAG: joint.h:3:{{.*}} warning: index -1
// STATE-DAG: use.cpp:6:{{.*}} warning: index 2 {{.*}} when s = kSideCount

//--- joint.h
struct Joint {
  int axes[3], last;
  int axis(int i) const { return axes[i]; }
  int tested(unsigned i) const { return i <= 3 ? axes[i] : 0; }
  int called(int i) const { return axes[i]; }
};

//--- use.cpp
#include "joint.h"
#include <cassert>
int next(const Joint &j, unsigned char n) { return j.called(n + 1); }
enum Side { kLeft, kRight, kSideCount }; enum Colour { Red, Green, Blue };
int weights[kSideCount];
int of(Side s) { return weights[s]; }
int of(Colour c) { return weights[c]; }
bool has(int i) { assert(i >= 0); return i < 9; }
int asserted(int i) { assert(has(i)); return i; }
int plain(int i) { return has(i); }

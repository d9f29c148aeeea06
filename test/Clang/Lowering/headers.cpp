// An unused function in a header is scanned, and has a verdict.

// RUN: rm -rf %t && split-file %s %t
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %t/use.cpp 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %t/use.cpp %arg-verdicts 2>&1 | FileCheck %s --check-prefix=ALL

// CHECK-DAG: grid.h:5:{{.*}} warning: division by zero when n = 0
// CHECK-DAG: grid.h:7:{{.*}} warning: branch is dead
// ALL: remark: 'Grid::width' is verified

//--- grid.h
class Grid {
  int cells;
  int width() const { return cells; }
  struct Share {
    explicit Share(int parts) : size(100 / parts) {}
  public:
    static int sign(int x) { if (x > 0) { if (x < 0) return -1; } return 0; }
    int size;
  };
public:
  int each(int n) const { return Share(n).size; }
};
//--- use.cpp
#include "grid.h"

// An assert sees the library functions that only it calls.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -DNDEBUG %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <array>
#include <cassert>

int cell(const std::array<int, 4> &row, unsigned i) {
  assert(i < row.size());
  return row[i];
}

// CHECK: warning: call to 'cell' breaks its precondition when i = 4
int any(unsigned i) { return cell({}, i); }

// The negation of a part of an assert is a fallback for release builds. A test
// that is merely implied by it is not.
//
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

#include <cassert>

int exact(int count) {
  assert(3 <= count && count <= 8);
  if (count < 3)
    return 0;
  return 1;
}

int weaker(int count) {
  assert(3 <= count && count <= 8);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead
  if (count == 0)
    return 0;
  return 1;
}

// What a container that the function fills holds at first is up to the callers.
//
// RUN: %refute_cxx -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:
#include <cassert>
#include <vector>

void fill(std::vector<int> *out) {
  out->push_back(1);
  assert(out->size() < 2);
}

void fill_more(std::vector<int> *out, bool more) {
  out->clear();
  out->push_back(1);
  if (more)
    out->push_back(2);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: assertion {{.*}} when more = true
  assert(out->size() < 2);
}

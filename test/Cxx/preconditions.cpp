// What iterators and algorithms require, and nothing checks, is named.
//
// RUN: %refute_cxx -std=c++20 -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s
// RUN: %refute_cxx -std=c++20 -stdlib=libc++ -fplugin-arg-refute-verdicts -fsyntax-only %s 2>&1 \
// RUN:   | FileCheck %s

#include <algorithm>
#include <list>
#include <vector>

// CHECK: 'past' is verified: {{.*}}assuming the precondition of 'iterator::operator++'
void past(std::vector<int> &v) { auto i = v.end(); ++i; }
// CHECK: 'before' is verified: {{.*}}assuming the precondition of 'iterator::operator-'
void before(std::vector<int> &v) { (void)(v.begin() - 1); }
// CHECK: 'back' is verified: {{.*}}assuming the precondition of 'iterator::operator--'
void back(std::list<int> &l) { auto i = l.begin(); --i; }
// CHECK: 'far' is verified: {{.*}}assuming the precondition of 'std::advance'
void far(std::vector<int> &v) { auto i = v.begin(); std::advance(i, 3); }

// CHECK: 'unsorted' is verified: {{.*}}assuming the precondition of 'std::binary_search'
bool unsorted() { int a[] = {3, 1, 2}; return std::binary_search(a, a + 3, 1); }
// CHECK: 'range' is verified: {{.*}}assuming the precondition of 'std::ranges::binary_search'
bool range() { int a[] = {3, 1, 2}; return std::ranges::binary_search(a, 1); }
// CHECK: 'crossed' is verified: {{.*}}assuming the precondition of 'std::clamp'
int crossed(int x) { return std::clamp(x, 3, 1); }

// CHECK: 'total' is verified: no site of its own{{$}}
int total(std::vector<int> &v, int x) {
  return std::make_pair(v.begin(), std::max(x, 1)).second;
}

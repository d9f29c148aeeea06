// A verdict counts the library's checks as sites, and names what it does not check.
//
// RUN: %refute_cxx -fsyntax-only %arg-verdicts %s 2>&1 | FileCheck %s
// RUN: %refute_cxx -fsyntax-only -stdlib=libc++ %arg-verdicts %s 2>&1 | FileCheck %s
// RUN: %refute_cxx -fsyntax-only -std=c++98 %arg-verdicts %s 2>&1 | FileCheck %s

#include <list>
#include <string>
#include <vector>

// The models are out of the reach of macros and names.
struct Block;
#define Size 0

// CHECK: 'doubled' is verified: {{[0-9]+}} site
// CHECK-NOT: assuming
void doubled(std::vector<unsigned> &v) {
  for (size_t i = 0, n = v.size(); i < n; ++i)
    v[i] *= 2;
}

// CHECK: 'ends' is verified: {{[0-9]+}} site
// CHECK-NOT: assuming
bool ends(const std::string &s) { return !s.empty() && s[s.size() - 1] == '.'; }

// CHECK: 'any' is undecided: bounds at
int any(const std::vector<int> &v, size_t i) { return v[i]; }

// CHECK: 'bit' is {{.*}}assuming the precondition of 'std::vector::operator[]' at {{.*}} holds
bool bit(const std::vector<bool> &v) { return v[3]; }

// CHECK: 'join' is {{.*}}assuming 'std::list<int>::splice' does not fail
void join(std::list<int> &a, std::list<int> &b) { a.splice(a.end(), b); }

// The models use keywords that C++98 lacks, and work there all the same.
// RUN: %refute_cxx -std=c++98 -fsyntax-only %s 2>&1 | FileCheck %s
// RUN: %refute_cxx -std=c++98 -fsyntax-only -stdlib=libc++ %s 2>&1 | FileCheck %s

#include <list>
#include <map>
#include <vector>

int past_the_end() {
  std::vector<int> v(3);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index 3 {{.*}} [refute-bounds]
  return v[3];
}

int missing_key() {
  std::map<int, int> m;
  m[1] = 2;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [refute-require]
  return m.find(2)->second;
}

int empty_list() {
  std::list<int> l;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::list::front' breaks its precondition
  return l.front();
}

// A reproducer builds the library's own containers and streams, and fails.
//
// RUN: rm -rf %t
// RUN: %refute_cxx -fsyntax-only %arg-repro=%t/gnu %s 2>&1 | FileCheck %s
// RUN: %refute_cxx -fsyntax-only -stdlib=libc++ %arg-repro=%t/llvm %s 2>&1 | FileCheck %s
// RUN: sh %S/../Engine/Reproducers/Inputs/run-all.sh %t/gnu | FileCheck %s --check-prefix=NATIVE
// RUN: sh %S/../Engine/Reproducers/Inputs/run-all.sh %t/llvm | FileCheck %s --check-prefix=NATIVE

// CHECK-COUNT-4: note: to reproduce:

#include <istream>
#include <map>
#include <string>
#include <vector>

// NATIVE-DAG: {{__n < this->size\(\)|index out of bounds}}
char third(const std::vector<std::string> &v) {
  return v.size() < 2 || v[1].size() != 3 ? 0 : v[2][0];
}

// NATIVE-DAG: heap-use-after-free
int grows(std::vector<int> &v) {
  int &first = v.at(0);
  v.push_back(2);
  return first;
}

// NATIVE-DAG: division by zero
int only(const std::map<int, int> &m) {
  return m.empty() || m.begin()->first != 7 ? 0 : 9 / m.begin()->second;
}

// NATIVE-DAG: {{!empty\(\)|string is empty}}
char second_line(std::istream &in) {
  std::string line;
  if (!std::getline(in, line) || line.size() != 2 || !std::getline(in, line))
    return 0;
  return line.front();
}

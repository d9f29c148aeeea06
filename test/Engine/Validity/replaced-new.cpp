// The library's other forms of `new` and `delete` call those that a program
// defines, so no block is of the wrong kind.
//
// RUN: %refute_cxx -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:
#include <cstdlib>

void *operator new(std::size_t size) {
  void *block = std::malloc(size ? size : 1);
  if (!block)
    std::abort();
  return block;
}
void operator delete(void *block) noexcept { std::free(block); }

void paired() { delete new int(1); }
int used() {
  int *p = new int(1);
  delete p;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a heap block is used after its release
  return *p;
}

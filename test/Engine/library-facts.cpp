// A witness may pass through the compiled part of the C++ library, but assumes
// nothing of what that does to the function's own objects.
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <list>
#include <stdexcept>
#include <vector>

int linked(int n) {
  std::list<int> items;
  items.push_back(1);
  return items.begin() == items.end() ? 9 / n : 0;
}

int message(int n) { return *std::runtime_error("abc").what() ? 0 : 9 / n; }

struct Base { virtual int kind(); };
struct Leaf : Base {};
int own(int n) {
  Leaf leaf;
  Base *base = &leaf;
  return dynamic_cast<Leaf *>(base) ? 0 : 9 / n;
}
// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when n = 0
int given(Base &base, int n) { return dynamic_cast<Leaf *>(&base) ? 0 : 9 / n; }

int rethrown(int n) {
  try {
    try {
      throw std::out_of_range("n");
    } catch (...) {
      throw;
    }
  } catch (const std::runtime_error &) {
    return 9 / n;
  }
  return 0;
}

// CHECK: [[@LINE+1]]:{{.*}} warning: division by zero when v.size() = 2 and n = 0
int range(const std::vector<int> &v, int n) { return v.size() > 1 ? 9 / n : 0; }

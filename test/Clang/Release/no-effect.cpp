// Reading the conditions changes neither the object nor the diagnostics, however
// bad they are.

// RUN: %same_output clang++ -c -g -std=c++20 -DNDEBUG -Wall -Wextra -Wunused-macros %s | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error: --implicit-check-not=remark:
// RUN: %refute %s -- -std=c++20 -DNDEBUG
// CHECK: status 0

#include <cassert>

#define ONLY_IN_ASSERT 1
#define TWO(a, b) a
int start();
static bool only_asserted(int n) { return n; }
template <typename T> struct Registered { static inline int id = start(); virtual ~Registered() {} };
template <typename T> bool broken(T n) { return n.missing; }
template <typename T> constexpr auto eager(T) { static_assert(sizeof(T) == 0); return true; }

int f(int n, int unused) {
  assert(only_asserted(unused) && ONLY_IN_ASSERT);
  assert(Registered<int>::id != __COUNTER__);
  assert(Registered<long>::id || &Registered<char>().id);
  assert(broken(n));
  assert(broken(n));
  assert(eager(n));
  assert(TWO(n));
  assert(n +);
  assert(n; } { [);
  assert();
  assert(int);
  assert(undeclared<n);
  assert(this->n);
  assert([&] { return n; }());
  assert(({ int m = n; m; }));
  assert(_Pragma("message \"no\"") n);
  return __COUNTER__ + 1 / n;
}

int g(int n) {
  return [] { assert(n); return 1; }();
}

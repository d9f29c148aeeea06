// A switched-off condition is read in its own scope, and gives the findings of
// a debug build.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -std=c++20 %s 2>&1 | %{check}
// RUN: %same_output clang++ -c -O2 -g -std=c++20 -DNDEBUG %s | %{check}

#include <cassert>

constexpr int limit = 100;

namespace inner {
constexpr int limit = 1;
struct Base { int floor = 0; };
class Meter : public Base {
  static constexpr int top = 2;
public:
  void named(int n) { assert(n != limit); }
  void member(int n);
};
} // namespace inner
void inner::Meter::member(int n) { assert(n != top); }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} precondition when n = 1
void a(inner::Meter m, int n) { m.named(n); }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} precondition when n = 2
void b(inner::Meter m, int n) { m.member(n); }

template <typename T, int limit> struct Box { void put(int n); };
template <typename U, int limit> void Box<U, limit>::put(int n) {
  do { assert(n != limit + int(sizeof(U))); } while (0);
}
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} precondition when n = 4
void c(int n) { Box<char, 3>().put(n); }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} precondition when n = 6
void d(int n) { Box<short, 4>().put(n); }

constexpr int twice(int n) { assert(n != 7); return n + n; }
static_assert(twice(2) == 4);
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} precondition when n = 7
void e(int n) { twice(n); }

void shadowed(int n) {
  { int n = 0; assert(n == 0); }
  for (int n = 1; n < 3; ++n) assert(n > 0);
  switch (n) { case 1: enum { limit = 1 }; assert(n == limit); }
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: assertion 'limit != 8' fails when n = {{1[67]}}
  if (int limit = n / 2; n > 0) assert(limit != 8);
}

int captures(int n) {
  auto invert = [n] { assert(n != 9); return 1 / (n - 9); };
  // CHECK-DAG: warning: {{.*}} when n = 9 [refute-{{require|assert}}]
  return invert();
}

// Only the assert instantiates this.
template <typename T> bool is_small(T n) { return n < 10; }
void small(int n) { assert(is_small(n)); }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} precondition when n = 10
void f(int n) { small(n); }

int init_capture(int n) { return [m = n | 1] { assert(m); return 1 / m; }(); }
template <typename... T> int pack(T... n) { assert((n && ...)); return ((1 / n) + ...); }
int packed() { return pack(1, 2); }

void overlaid(int n) {
  union { int limit; float real; };
  limit = n;
  assert(limit != 11);
}
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}} precondition when n = 11
void g(int n) { overlaid(n); }

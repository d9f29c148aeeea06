// Virtual calls on an object that the function makes are followed.
//
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -std=c++17 %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics -std=c++17 %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

struct Base {
  virtual ~Base() = default;
  int run(int x) const { return step(x); }

private:
  virtual int step(int x) const = 0;
};

namespace {
template <int Id> struct Step : Base {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 1
  int step(int x) const override { return 10 / x; }
};
struct Safe : Base {
  int step(int x) const override { return 10 / x; }
};
} // namespace

// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
int local(int n) { return Step<0>().run(n - 1); }
// VERDICT: :[[@LINE+1]]:{{.*}} is refuted
int made(int n) { return std::make_unique<Step<1>>()->run(n - 2); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int guarded(int n) { return n ? Safe().run(n) : 0; }

struct Fragile { int n = 0; ~Fragile() { n = 4 / n; } };
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: the code at {{.*}} may call, through a pointer, a function that can fail
void shared() { std::make_shared<Fragile>(); }
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: the code at {{.*}} may call, through a pointer, a function that can fail
void thrown() { try { throw Fragile(); } catch (...) {} }

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
int wrapped() { std::function<int(int)> f = [](int x) { return 9 / x; }; return f(0); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
int each() { int a[] = {1, 0}, s = 0; std::for_each(a, a + 2, [&](int x) { s += 6 / x; }); return s; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
long mean(const std::vector<int> &v) { return v.empty() ? 0 : 9 / v.size(); }

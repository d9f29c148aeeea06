// Members, virtual calls, exceptions and small standard functions.
//
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <algorithm>
#include <array>
#include <stdexcept>

// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when a = 0
int least(int a, int b) { return 1 / std::min(a, std::max(b, 1)); }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int clamped(int a) { return 1 / std::clamp(a, 1, 9); }

int element(unsigned char i) {
  std::array<int, 3> v{};
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index 3 is outside an array of 3 elements when i = 3
  return i <= v.size() ? v[i] : 0;
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int range_for() {
  std::array<int, 3> v{1, 2, 3};
  int sum = 0;
  for (int d : v)
    sum += 6 / d;
  return sum;
}

namespace {
struct Shape {
  virtual int sides() const { return 3; }
};
struct Circle : Shape {
  int sides() const override { return 0; }
};
} // namespace

int per_side(bool round) {
  Shape triangle;
  Circle circle;
  const Shape &s = round ? circle : triangle;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when round = true
  return 360 / s.sides();
}

static void require_positive(int n) {
  if (n <= 0)
    throw std::range_error("n");
}

// VERDICT: :[[@LINE+1]]:{{.*}} is verified{{$|:}}
int guarded_by_throw(int n) {
  require_positive(n);
  return 1 / n;
}

static void raise_if(bool condition) {
  if (condition)
    throw 1;
}

int in_handler(int n) {
  try {
    raise_if(n < 5);
  } catch (int) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when n = 0
    return 1 / n;
  }
  return 0;
}

void may_throw();
// VERDICT: :[[@LINE+1]]:{{.*}} is undecided: div-zero at {{.*}} depends on what 'may_throw' gives
int after_unknown_throw() {
  int d = 0;
  try {
    may_throw();
    d = 1;
  } catch (...) {
  }
  return 1 / d;
}

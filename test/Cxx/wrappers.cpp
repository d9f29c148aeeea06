// Classes that keep the library's code, and get checks.
//
// RUN: sh %S/Inputs/each-library.sh %s %refute_cxx -std=c++23

#include <array>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

static std::optional<int> digit(char c) {
  if (c < '0' || c > '9')
    return std::nullopt;
  return c - '0';
}
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::optional::operator*' breaks its precondition when c = 0
int doubled(char c) { return *digit(c) * 2; }
int or_zero(char c) { return digit(c).value_or(0) * 2; }
int given(std::optional<int> o) { return *o; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::optional::operator*' breaks its precondition when o.has_value() = false
int inverted(const std::optional<int> &o) { return o ? 0 : *o; }

// libstdc++ 12 keeps this class from Clang.
#if __cpp_lib_expected
int outcome(bool fails) {
  std::expected<int, char> e = 1;
  return fails ? 0 : *e;
}
#endif

int shared(bool make) {
  std::shared_ptr<int> p;
  if (make)
    p = std::make_shared<int>(1);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: null pointer is dereferenced when make = false [refute-null]
  return *p;
}

int handed_on(std::unique_ptr<int> p, std::vector<std::unique_ptr<int>> &all) {
  all.push_back(std::move(p));
  // CHECK: :[[@LINE+1]]:{{.*}} warning: null pointer is dereferenced
  return *p;
}

int after_reset() {
  auto p = std::make_unique<int>(1);
  int *raw = p.get(), before = *raw;
  p.reset();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: a heap block is used after its release
  return before ^ *raw;
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 4 is outside an array of 4 elements when i = 4
int element(const std::array<int, 4> &a, unsigned i) { return i > 4 ? 0 : a[i]; }

size_t part(unsigned char n) {
  int a[3] = {};
  std::span<int> s(a);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: call to 'std::span::subspan' breaks its precondition when n = 4
  return s.first(3).size() + s.subspan(n).size();
}

int wrapped(int x) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero when x = 0
  std::function<int(int)> f = [](int y) { return 10 / y; };
  return f(x);
}

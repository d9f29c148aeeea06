// The plugin changes neither the output nor the diagnostics of a C++ compile,
// and finds the same fault whatever the flags.

// DEFINE: %{check} = FileCheck %s --implicit-check-not=refute-

// RUN: %same_output clang++ -c %s -std=c++11 -O0 -g -Wall | %{check}
// RUN: %same_output clang++ -c %s -std=c++14 -O1 -fno-rtti | %{check}
// RUN: %same_output clang++ -c %s -std=c++17 -O2 -fopenmp | %{check}
// RUN: %same_output clang++ -c %s -std=c++20 -O3 -g -Weverything | %{check}
// RUN: %same_output clang++ -c %s -std=c++23 -O2 -flto -fwhole-program-vtables | %{check}
// RUN: %same_output clang++ -c %s -std=c++20 -fsanitize=address,undefined | %{check}
// RUN: %same_output clang++ -c %s -fprofile-instr-generate -fcoverage-mapping | %{check}
// RUN: %same_output clang++ -c %s -O2 -m32 | %{check}
// RUN: %same_output clang++ -c %s --target=aarch64_be-linux-gnu | %{check}
// RUN: %same_output clang++ -c %s --target=armv7a-none-eabi | %{check}
// RUN: %same_output clang++ -c %s --target=i686-pc-windows-msvc -mno-incremental-linker-compatible | %{check}

// A generator that ran before the real one would lay out Padded without the
// padding, and the real one would take that from the cache.
// RUN: %same_output clang++ -c %s -fsanitize=address -fsanitize-address-field-padding=1 | %{check}

// CHECK: status 0

struct Padded {
  Padded() : first(1), second(2) {}
  virtual ~Padded() {}
  int first;

private:
  char second;
};
struct Left : virtual Padded { explicit Left(int n) { first = n; } };
struct Both : Left { Both() : Left(3) {} };

template <class T> struct Box {
  static int made;
  T value;
  T twice() const { return value + value; }
};
template <class T> int Box<T>::made = 0;

int unknown();
static int initialised = unknown();
inline int never_called(int n) { return Box<int>{n}.twice(); }

int guarded(int n) {
  Both object;
  thread_local int calls = unknown();
  auto add = [&](int k) { return k + object.first + Box<long>::made; };
  try {
    if (n < 0)
      throw n;
  } catch (int) {
    return calls;
  }
#pragma omp parallel
  unknown();
  return add(initialised);
}

#if __cplusplus >= 202002L
namespace std {
template <class Result> struct coroutine_traits : Result {};
template <class = void> struct coroutine_handle {
  coroutine_handle() = default;
  template <class Other> coroutine_handle(coroutine_handle<Other>) noexcept {}
  static coroutine_handle from_address(void *) noexcept { return {}; }
};
} // namespace std

struct Ready {
  bool await_ready() noexcept { return true; }
  void await_suspend(std::coroutine_handle<>) noexcept {}
  void await_resume() noexcept {}
};
struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    Ready initial_suspend() { return {}; }
    Ready final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
Task wait_once() { co_await Ready{}; }
consteval int folded(int n) { return 8 / n; }
#endif

// CHECK: :[[@LINE+1]]:50: warning: division by zero when count = 0 [refute-div-zero]
int average(int total, int count) { return total / count; }

// A constructor establishes the invariant of its class, and each member that is
// not private keeps it.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %arg-verdicts -I %refute_src/include %s 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <refute/require.h>
#include <vector>

template <unsigned Size> class Stack {
public:
  // CHECK-DAG: 'Stack<4>::Stack' is verified: 1 site
  Stack() : used(0) {}
  ~Stack() { used = ~0u; }

  // CHECK-DAG: 'Stack<4>::push' is verified: 2 sites; requires used <= Size
  void push(int value) {
    if (used != Size)
      items[used++] = value;
  }

  // CHECK-DAG: warning: invariant 'used <= Size' fails at the end of 'Stack<4>::pop' when this->used = 0
  void pop() { --used; }

  // CHECK-DAG: 'Stack<4>::grow' is verified
  void grow(unsigned count) {
    used += count;
    trim();
  }

private:
  void trim() { used = used > Size ? Size : used; }

  unsigned used;
  int items[Size];
  REFUTE_CLASS_INVARIANT(used <= Size);
};
template class Stack<4>;

// CHECK-DAG: 'twice' is verified: {{.*}} requires used <= Size in s
void twice(Stack<4> &s) {
  s.push(1);
  s.push(2);
}

class Cursor {
public:
  // CHECK-DAG: 'Cursor::get' is verified
  int get() const { return values[at]; }

private:
  REFUTE_CLASS_INVARIANT(at < values.size());
  std::vector<int> values;
  std::size_t at;
};

namespace geometry {
struct Scale {
  int divisor;
};
REFUTE_INVARIANT(Scale, self->divisor > 0);

// CHECK-DAG: 'geometry::shrink' is verified: 1 site; requires s.divisor > 0
int shrink(const Scale &s, int x) { return x / s.divisor; }
} // namespace geometry

int rate() REFUTE_ENSURES(REFUTE_RESULT(int) > 0);

// CHECK-DAG: 'guarded' is verified: {{.*}} assuming that 'rate' ensures REFUTE_RESULT(int) > 0
int guarded(int x) {
  try {
    return x / rate();
  } catch (...) {
    return 0;
  }
}

struct Error {
  explicit Error(const char *why);
};

class Divider {
public:
  // CHECK-DAG: 'Divider::Divider' is verified
  Divider() { reset(); }
  // CHECK-DAG: 'Divider::reset' is verified
  void reset() REFUTE_INITIALIZES(this) { by = cached = 1; }

  // CHECK-DAG: warning: invariant 'by > 0' fails at the end of 'Divider::storesFirst' when
  void storesFirst(int value) {
    by = value;
    if (value <= 0)
      throw Error("not positive");
  }
  // CHECK-DAG: 'Divider::testsFirst' is verified
  void testsFirst(int value) {
    if (value <= 0)
      throw Error("not positive");
    by = value;
  }

  // CHECK-DAG: warning: invariant 'cached > 0' fails at the end of 'Divider::forget'
  void forget() const { cached = 0; }

private:
  int by;
  mutable int cached;
  REFUTE_CLASS_INVARIANT(by > 0);
  REFUTE_CLASS_INVARIANT(cached > 0);
};

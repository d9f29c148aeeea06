// Witnesses name parameters as the source does, however the target passes them.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s --target=x86_64-linux-gnu %arg-level=state 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s --target=i686-linux-gnu %arg-level=state 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s --target=aarch64-linux-gnu %arg-level=state 2>&1 | FileCheck %s --implicit-check-not=warning:

struct Span { long first, last; };
struct Large { long cells[8]; };

// CHECK: warning: division by zero when s.last = 3
long split(Span s) { return 10 / (s.last - 3); }

// CHECK: warning: division by zero when n = 5
Large after_hidden_result(Large l, int n) { l.cells[0] = 10 / (n - 5); return l; }

enum class Unit { Metre, Foot };
// CHECK: warning: division by zero when u = Unit::Foot
int enumerator(Unit u) { return 10 / (int(u) - 1); }

// CHECK: warning: division by zero when on = true
int flag(bool on) { return 10 / !on; }

struct Base {};
struct Derived : virtual Base {
  // CHECK: warning: division by zero when k = 2
  explicit Derived(int k) : size(10 / (k - 2)) {}
  int size;
};

// CHECK: warning: division by zero when arg2 = 0
template <class... T> int pack(T... values) { return (values / ...); }
template int pack(int, int);

// CHECK: warning: division by zero when n = 6
int sized(void *const p __attribute__((pass_object_size(0))), int n) { return 10 / (n - 6); }

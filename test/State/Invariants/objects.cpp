// Each of these but the first has a way to make an object whose divisor is zero.

// RUN: %refute_cc -fsyntax-only -std=c++20 -fplugin-arg-refute-verdicts %s 2>&1 | FileCheck %s

#include <bit>
#include <type_traits>

class Whole {
  int d = 1;

public:
  Whole twice() const { Whole w; w.d = 2; return w; }
  // CHECK: 'Whole::get' is verified
  int get() const { return 10 / d; }
};

class Returned {
  int d = 1;

public:
  Returned zero() const { Returned r; r.d = 0; return r; }
  // CHECK: 'Returned::get' is undecided
  int get() const { return 10 / d; }
};

class Cast {
  int d = 1;

public:
  // CHECK: 'Cast::get' is undecided
  int get() const { return 10 / d; }
};
Cast cast(int bits) { return std::bit_cast<Cast>(bits); }

class Generic {
  int d = 1;

public:
  auto setter() { return [this](auto to) { d = to; }; }
  // CHECK: 'Generic::get' is undecided
  int get() const { return 10 / d; }
};

template <auto Field> struct Property {
  template <class T> static void set(T &object, int to) { object.*Field = to; }
};
class Bound {
  int d = 1;

public:
  using Divisor = Property<&Bound::d>;
  // CHECK: 'Bound::get' is undecided
  int get() const { return 10 / d; }
};

class Published {
  int d = 1;
  void set(int to) { d = to; }

public:
  static constexpr auto setter = &Published::set;
  void reset() { set(1); }
  // CHECK: 'Published::get' is undecided
  int get() const { return 10 / d; }
};

class Constant {
  int d = 1;

public:
  constexpr void set(int to) { if (std::is_constant_evaluated()) d = to; }
  // CHECK: 'Constant::get' is undecided
  int get() const { return 10 / d; }
};

struct Listener {
  Listener();
  virtual int get() const = 0;
};
void notify_listeners();
class Early : Listener {
  int d = 0;

public:
  Early() { notify_listeners(); d = 1; }
  // CHECK: 'Early::get' is undecided
  int get() const override { return 10 / d; }
};

class Registers {
  volatile unsigned char d;

public:
  void reset() { d = 0; }
  // CHECK: 'Registers::get' is undecided
  int get() const { return 10 / (d - 1); }
};

class Cleared {
  int first = 0, d = 1;

public:
  void clear() { __builtin_memset(&first, 0, sizeof first + sizeof d); }
  // CHECK: 'Cleared::get' is {{undecided|refuted}}
  int get() const { return 10 / d; }
};

//===- Z3Context.h - Owns Z3's state ----------------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_Z3CONTEXT_H
#define REFUTE_LIB_SOLVER_Z3CONTEXT_H

#include <z3.h>

namespace refute {

/// A context of Z3 that is created on first use, as that takes milliseconds.
/// Its errors are only recorded, and what is made in it is reference-counted.
class Z3Context {
public:
  Z3Context() = default;
  Z3Context(const Z3Context &) = delete;
  Z3Context &operator=(const Z3Context &) = delete;
  ~Z3Context();

  Z3_context get();

private:
  Z3_context Context = nullptr;
};

/// Holds a reference to an object of Z3.
template <typename Handle, void (*Retain)(Z3_context, Handle),
          void (*Release)(Z3_context, Handle)>
class Z3Reference {
public:
  Z3Reference(Z3_context Context, Handle Object)
      : Context(Context), Object(Object) {
    Retain(Context, Object);
  }
  Z3Reference(const Z3Reference &) = delete;
  Z3Reference &operator=(const Z3Reference &) = delete;
  ~Z3Reference() { Release(Context, Object); }

  operator Handle() const { return Object; }

private:
  Z3_context Context;
  Handle Object;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_Z3CONTEXT_H

//===- states.h - What generated modules share with the harness ---*- C -*-===//

#ifndef REFUTE_UTILS_MEASURE_DIFFERENTIAL_RUNTIME_STATES_H
#define REFUTE_UTILS_MEASURE_DIFFERENTIAL_RUNTIME_STATES_H

#include "harness.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MaxParameters = 3 };

/// `Unseen` is what only code outside the scanned file can do.
enum Role { Constructor, Seen, Unseen };

/// One thing that a user of a module can do to it.
struct Operation {
  void (*Call)(const long long *Arguments);
  enum Role Role;
  /// The values to try. A parameter that it does not have has a count of 0.
  struct {
    int Count;
    const long long *Values;
  } Parameters[MaxParameters];
};

struct Module {
  /// Calls `visit` or `visitBlock` on each variable that can bear on a failure.
  void (*VisitState)(void);
  int OperationCount;
  /// Constructors come first.
  const struct Operation *Operations;
};

/// Defined by the generated code, and ended by a null pointer.
extern const struct Module *const Modules[];

/// Saves or restores a variable.
void visit(const volatile void *Variable, size_t Size);
/// The same for a pointer to the heap. What its block holds is left out.
void visitBlock(const void *Pointer);
/// The body of a function that the module calls but does not define. It may
/// call the module again.
void callBack(void);

#ifdef __cplusplus
}
#endif

#endif

//===- Annotation.h - Code that stands for an annotation --------*- C++ -*-===//

#ifndef REFUTE_CENSUS_ANNOTATION_H
#define REFUTE_CENSUS_ANNOTATION_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm {
class Instruction;
} // namespace llvm

namespace refute {

/// Marks code that a front end has made from an annotation, and that the
/// program does not run. A condition that is checked ends in the call of an
/// assert's handler, and one that is assumed in `unreachable`.
struct Annotation {
  enum KindType : uint8_t {
    /// The invariant of an object at the start of a function, which callers
    /// have to prove.
    EntryInvariant,
    /// These three are asserts that the function itself has to prove.
    ExitInvariant,
    Postcondition,
    LoopInvariant,
    /// What the user says to be true.
    Assumption,
    /// After a call of Callee: its postcondition or an invariant that it keeps.
    Guarantee,
    /// The test that a pointer is not null, before the invariant of its object.
    NullTest,
    /// The code that evaluates a LoopInvariant or an Assumption.
    Condition
  };

  KindType Kind;
  /// The condition, with the names that it has here.
  llvm::StringRef Text = {};
  /// The symbol of the function that gives a Guarantee.
  llvm::StringRef Callee = {};

  static std::optional<Annotation> of(const llvm::Instruction &I);
  static bool is(const llvm::Instruction &I, KindType Kind) {
    std::optional<Annotation> A = of(I);
    return A && A->Kind == Kind;
  }
  /// Whether \p I belongs to an assert that its own function has to prove.
  static bool isClaim(const llvm::Instruction &I) {
    std::optional<Annotation> A = of(I);
    return A && A->Kind >= ExitInvariant && A->Kind <= LoopInvariant;
  }
  /// Whether nothing can fail at \p I, as the program does not run it. To give
  /// a callee no valid object breaks its precondition all the same.
  static bool cannotFail(const llvm::Instruction &I) {
    std::optional<Annotation> A = of(I);
    return A && A->Kind != EntryInvariant;
  }

  void mark(llvm::Instruction &I) const;
};

} // namespace refute

#endif // REFUTE_CENSUS_ANNOTATION_H

//===- AssertRestorer.h - Puts switched-off asserts back --------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_ASSERTRESTORER_H
#define REFUTE_LIB_CLANG_ASSERTRESTORER_H

#include "DisabledAsserts.h"
#include "SideEffects.h"
#include "Synthesis.h"

namespace refute {

struct StmtNode;

/// Puts the switched-off asserts of a function into its body. One whose
/// condition compiles and has no side effects is tested as in a debug build.
/// Any other becomes a call of Marker::UncheckedAssert with what it names.
class AssertRestorer {
public:
  /// Without \p ReadsConditions, none is tested.
  AssertRestorer(clang::Sema &Actions, const DisabledAsserts &Disabled,
                 BodyEdits &Edits, bool ReadsConditions)
      : Actions(Actions), Disabled(Disabled), Edits(Edits), Effects(Actions),
        ReadsConditions(ReadsConditions) {}

  /// What LateParser needs must hold. The edits are left to be committed.
  void restore(clang::FunctionDecl &F);

private:
  class Walk;

  clang::Sema &Actions;
  const DisabledAsserts &Disabled;
  BodyEdits &Edits;
  SideEffects Effects;
  bool ReadsConditions;
};

/// Whether \p N is part of a restored condition, which the program that is
/// being built never evaluates.
bool isInRestoredCondition(const StmtNode &N);

} // namespace refute

#endif // REFUTE_LIB_CLANG_ASSERTRESTORER_H

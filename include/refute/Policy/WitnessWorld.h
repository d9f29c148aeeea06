//===- WitnessWorld.h - The world in which a witness runs -------*- C++ -*-===//

#ifndef REFUTE_POLICY_WITNESSWORLD_H
#define REFUTE_POLICY_WITNESSWORLD_H

#include "refute/Logic/Model.h"
#include "refute/Logic/Traversal.h"
#include "refute/Replay/Replay.h"
#include "refute/Solver/Shrink.h"
#include "refute/Symbolic/Trace.h"

namespace refute {

/// A proof covers whatever may happen, but a witness is set in the plainest of
/// worlds: pointers are null or to objects of their own, unknown code changes
/// and throws nothing, and allocations and reads succeed.
class WitnessWorld {
public:
  /// The one allocation whose mishap is \p Failing fails, if there is one.
  WitnessWorld(Trace &Run, Program &P, Term Failing = nullptr);

  Term failing() const { return Failing; }

  /// \p T in that world.
  Term operator()(Term T) { return Settled(T); }

  /// The variable of the run that a variable of a settled term stands for.
  Term original(Term Variable) const {
    return Pointers.lookup_or(Variable, Variable);
  }

  /// What a replay takes to give settled variables their values.
  struct Script {
    std::vector<Input> Inputs;
    /// For each input, its variable in the run.
    llvm::SmallVector<Term> Variables;
  };

  /// All arguments, and the inputs behind \p Variables.
  Script script(llvm::ArrayRef<Term> Variables, Evaluator &ValueOf);

  /// \p Variables in the order in which users want them small.
  llvm::SmallVector<ShrinkTarget> shrinkTargets(llvm::ArrayRef<Term> Variables,
                                                Evaluator &ValueOf);

private:
  class ScriptBuilder;

  Term settle(Term Variable);
  Term address(Term Pointer);

  Trace &Run;
  Program &P;
  Term Failing;
  Rewriter Settled;
  /// How many usual values are being settled, one for the other.
  unsigned Nesting = 0;
  /// The pointer of each variable that tells whether it is null.
  llvm::DenseMap<Term, Term> Pointers;
  /// The pointers that have been given addresses, in the order of those.
  std::vector<Term> Placed;
};

} // namespace refute

#endif // REFUTE_POLICY_WITNESSWORLD_H

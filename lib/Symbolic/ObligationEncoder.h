//===- ObligationEncoder.h - When obligations fail --------------*- C++ -*-===//

#ifndef REFUTE_LIB_SYMBOLIC_OBLIGATIONENCODER_H
#define REFUTE_LIB_SYMBOLIC_OBLIGATIONENCODER_H

#include "RunState.h"

namespace refute {

/// Records the sites of a run, each with the condition under which it fails.
class ObligationEncoder {
public:
  explicit ObligationEncoder(RunState &State)
      : State(State), Arena(State.Arena), Encoder(State.Encoder) {}

  /// Records \p O, unless it plainly holds or is for a model to check.
  void meet(const Obligation &O);
  /// Records the access \p O to the bytes at \p Pointer, which takes place if
  /// \p Guard holds. \p Length may be asked for several times, or not at all.
  void access(const Obligation &O, Term Pointer,
              llvm::function_ref<Term()> Length, Term Guard);

  /// Records \p O, which is about validity and applies if \p Guard holds.
  void validity(const Obligation &O, llvm::function_ref<Term()> Guard);

private:
  bool isNew(std::tuple<Term, Term, unsigned> Key, bool IsCertain);
  Term flaw(const Obligation &O, Term Operand);
  Term failure(const Obligation &O, Term Operand, Term Extra);
  void recordUnsized(const Obligation &O, PointerTarget Target, Term Length);

  RunState &State;
  TermArena &Arena;
  ValueEncoder &Encoder;
  /// The last path on which each check of validity was made.
  llvm::DenseMap<std::tuple<Term, Term, unsigned>, Path> Passed;
};

} // namespace refute

#endif // REFUTE_LIB_SYMBOLIC_OBLIGATIONENCODER_H

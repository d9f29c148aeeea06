//===- Provenance.h - Which inputs a value comes from -----------*- C++ -*-===//

#ifndef REFUTE_PROOF_PROVENANCE_H
#define REFUTE_PROOF_PROVENANCE_H

#include "refute/Proof/Prover.h"

namespace refute {

/// Follows values back through loops, memory and calls to the inputs of a run.
class Provenance {
public:
  Provenance(Trace &Run, Prover &Proofs, Program &P)
      : Run(Run), Arena(Run.Arena), Proofs(Proofs), P(P) {}

  /// The condition under which \p T is computed from nothing but constants and
  /// inputs with the traits \p Allowed. A choice between two such values only
  /// steers, whatever makes it; but to choose a constant is to compute it.
  Term restriction(Term T, uint16_t Allowed);

  /// The variables of \p Roots, and those that they in turn come from.
  llvm::SmallVector<Term> sources(llvm::ArrayRef<Term> Roots);

  /// Whether \p T owes nothing to memory at entry. What is read through a
  /// pointer that a loop moves has the trait of state even if the run has made
  /// it all.
  bool isOwn(Term T);
  /// What has the failing value at \p S: the operand, or an assert's last test.
  Term operand(const Site &S);

  /// Whether the tests that \p Own makes on the way to \p When imply \p Fails.
  bool isForced(const Event &When, const Frame &Own, Term Fails);

  /// Whether the user's one test of the index at \p S allows the size of its
  /// container, as `i <= v.size()` does.
  bool allowsSize(const Site &S);

  /// The variables of \p T, where memory is taken not to have changed.
  llvm::SmallVector<Term> usualVariables(Term T);

  /// The nearest frame from \p F outward whose function the user wrote.
  const Frame &userFrame(const Frame &F);

  /// What decides the values of the `Iteration` \p Variable.
  llvm::SmallVector<Term> loopInputs(Term Variable);

  /// Drops the answers that it has kept, which a lack of work may have spoilt.
  void forget() { Restrictions.clear(); }

private:
  /// Whether \p Holds of the sources of \p Roots. Stops at the first that
  /// fails.
  bool allSources(llvm::ArrayRef<Term> Roots,
                  llvm::function_ref<bool(Term)> Holds);
  Term restrictVariable(Term Variable, uint16_t Allowed);
  bool isAllowed(Term T, uint16_t Allowed) {
    return !restriction(T, Allowed)->isFalse();
  }
  bool isAllowedCall(const CallRecord &Call, uint16_t Allowed);
  llvm::SmallVector<Term> findLoopInputs(Term Variable);

  Trace &Run;
  TermArena &Arena;
  Prover &Proofs;
  Program &P;
  llvm::DenseMap<std::pair<Term, uint16_t>, Term> Restrictions;
  llvm::DenseMap<Term, llvm::SmallVector<Term>> LoopInputs;
  unsigned Nesting = 0;
};

} // namespace refute

#endif // REFUTE_PROOF_PROVENANCE_H

//===- Assumptions.h - What a proof leaves unproved -------------*- C++ -*-===//

#ifndef REFUTE_PROOF_ASSUMPTIONS_H
#define REFUTE_PROOF_ASSUMPTIONS_H

#include "refute/Proof/Prover.h"

namespace refute {

/// Finds the premises of proofs that are needed, and can't be proved in turn.
/// Most are signed overflows, which are not checked by default.
class AssumptionFinder {
public:
  /// \p Proofs is that of \p Run. Premises are tried up to \p How.
  AssumptionFinder(Trace &Run, Prover &Proofs, SolverContext &Solvers,
                   Depth How);

  /// Some of the sites that \p Used lead to and that may fail. None only if
  /// there are none.
  Premises unproved(llvm::ArrayRef<const Site *> Used);
  /// The same for the proof of \p S, unless another proof does without them.
  Premises of(const Site &S);

private:
  Prover &Proofs;
  /// Relies on no site that may fail.
  Prover Strict;
  Depth How;
  llvm::DenseSet<const Site *> Safe;
};

} // namespace refute

#endif // REFUTE_PROOF_ASSUMPTIONS_H

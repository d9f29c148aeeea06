//===- Assumptions.cpp - What a proof leaves unproved ---------------------===//

#include "refute/Proof/Assumptions.h"

using namespace llvm;
using namespace refute;

AssumptionFinder::AssumptionFinder(Trace &Run, Prover &Proofs,
                                   SolverContext &Solvers, Depth How)
    : Proofs(Proofs),
      Strict(Run, Solvers, Proofs.work(),
             [this](const Site &S) { return unproved(&S).empty(); }),
      How(How) {}

/// Proofs may rest on each other in a cycle: each speaks only of what happened
/// before its own site, so none of those sites can be the first to fail.
Premises AssumptionFinder::unproved(ArrayRef<const Site *> Used) {
  // After so many have resisted, the rest are assumed without a try.
  constexpr unsigned MaxFailures = 3;
  Premises Found, Met(from_range, Used);
  for (unsigned I = 0; I != Met.size(); ++I) {
    if (Safe.contains(Met[I]))
      continue;
    if (Found.size() < MaxFailures && Proofs.work().spend() &&
        Proofs.proves(*Met[I], How))
      Met.insert_range(Proofs.premisesOf(*Met[I]));
    else
      Found.insert(Met[I]);
  }
  if (Found.empty())
    Safe.insert_range(Met);
  return Found;
}

Premises AssumptionFinder::of(const Site &S) {
  // Proving a premise may move the list.
  Premises Found = unproved(to_vector(Proofs.premisesOf(S)));
  return Found.empty() || Strict.proves(S, How) ? Premises() : Found;
}

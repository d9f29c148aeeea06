//===- Shrink.h - Makes a model as small as possible ------------*- C++ -*-===//

#ifndef REFUTE_SOLVER_SHRINK_H
#define REFUTE_SOLVER_SHRINK_H

#include "refute/Solver/SolverChain.h"

namespace refute {

/// A term, mostly a variable or some bits of one, and how users read it.
struct ShrinkTarget {
  enum ReadingType : uint8_t { Unsigned, Signed, Float };
  Term Value;
  ReadingType Reading;
};

/// Returns a model of \p Conjuncts in which each target in turn is as small as
/// the earlier ones allow: 0, then 1, then -1, then by magnitude, the positive
/// value first. A floating target prefers small whole numbers. \p Start is a
/// model; if \p Work runs out, the best one so far is returned.
Model shrink(SolverChain &Solver, TermArena &Arena,
             llvm::ArrayRef<Term> Conjuncts,
             llvm::ArrayRef<ShrinkTarget> Targets, Model Start, Budget &Work);

} // namespace refute

#endif

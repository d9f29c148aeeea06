//===- Excerpt.h - The top of a large query ---------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_EXCERPT_H
#define REFUTE_LIB_SOLVER_EXCERPT_H

#include "refute/Basic/Budget.h"
#include "refute/Logic/TermArena.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace refute {

/// A copy of some conjuncts in which deep subterms have become variables with
/// their ranges. If it has no model, neither has the original. Most proofs need
/// no more, and its size is fixed however large the function is.
struct Excerpt {
  TermArena Arena;
  llvm::SmallVector<Term> Conjuncts;
};

/// Null if \p Conjuncts are small enough as they are. The first of them is
/// copied in most detail.
std::unique_ptr<Excerpt>
takeExcerpt(TermArena &Arena, llvm::ArrayRef<Term> Conjuncts, Budget &Work);

/// Whether ranges refute the first of many conjuncts by those that have only
/// its variables. They often do, and then the others need not be read.
bool isRefutedNearGoal(TermArena &Arena, llvm::ArrayRef<Term> Conjuncts,
                       Budget &Work);

} // namespace refute

#endif // REFUTE_LIB_SOLVER_EXCERPT_H

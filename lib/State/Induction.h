//===- Induction.h - Which guesses every writer keeps -----------*- C++ -*-===//

#ifndef REFUTE_LIB_STATE_INDUCTION_H
#define REFUTE_LIB_STATE_INDUCTION_H

#include "Groups.h"
#include "refute/State/Invariant.h"
#include "refute/Summary/FunctionSummary.h"

namespace refute {

/// What holds of one group of cells.
struct GroupInvariants {
  /// These hold whenever code outside the module runs.
  std::vector<Invariant> All;
  /// Those among them that the module may have broken when it calls a function.
  llvm::DenseMap<const llvm::Function *,
                 llvm::SmallPtrSet<const Invariant *, 4>>
      Broken;
  /// The private functions that may return before the invariants hold again.
  FunctionSet Partial;
};

/// Guesses invariants, and drops those that some writer breaks, until the rest
/// keep each other true. Finds none if that takes too much work.
GroupInvariants findInvariants(SummaryCache &Summaries, CellIndex &Index,
                               const CellGroup &Group);

} // namespace refute

#endif

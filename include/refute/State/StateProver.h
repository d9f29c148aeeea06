//===- StateProver.h - Proofs that rest on invariants of cells --*- C++ -*-===//

#ifndef REFUTE_STATE_STATEPROVER_H
#define REFUTE_STATE_STATEPROVER_H

#include "refute/State/CellWatcher.h"
#include "refute/Summary/FunctionSummary.h"

namespace refute {

struct CellGroup;
struct GroupInvariants;

/// The invariants of a module's cells, each found when a proof first needs it.
class StateProver {
public:
  StateProver(SummaryCache &Summaries, CellIndex &Index);
  ~StateProver();

  CellIndex &cells() { return Index; }

  /// A few invariants with which \p Condition can't hold at \p When, in the run
  /// that \p Watch has followed. None if no proof is found that needs any.
  llvm::SmallVector<const Invariant *>
  excludes(CellWatcher &Watch, Budget &Work, const Event &When, Term Condition);

private:
  const GroupInvariants &about(const Cell &C);

  SummaryCache &Summaries;
  CellIndex &Index;
  std::vector<std::unique_ptr<CellGroup>> Groups;
  llvm::DenseMap<const Cell *, const CellGroup *> GroupOf;
  llvm::DenseMap<const CellGroup *, std::unique_ptr<GroupInvariants>> Found;
};

} // namespace refute

#endif

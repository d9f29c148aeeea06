//===- SequenceScreen.h - Where a sequence is worth a search ----*- C++ -*-===//

#ifndef REFUTE_STATE_SEQUENCESCREEN_H
#define REFUTE_STATE_SEQUENCESCREEN_H

#include "refute/State/Cells.h"
#include "refute/Summary/FunctionSummary.h"

namespace refute {

struct Slot;

/// Tells, without another run, the few functions that a sequence of calls may
/// make fail. `Of` is the record of a method, or null for the statics.
class SequenceScreen {
public:
  SequenceScreen(SummaryCache &Summaries, CellIndex &Index)
      : Summaries(Summaries), P(Summaries.program()), Index(Index) {}

  /// Whether \p O is of a kind that sequences are looked for.
  static bool mayFail(const Obligation &O);
  /// Whether \p S is written by the code of its class or file alone.
  bool isPrivate(const llvm::MDNode *Of, const Slot &S);
  /// Whether \p F uses a pointer of the private state. No check of its own is
  /// counted for that, so it would not be surveyed otherwise.
  bool usesKeptPointer(const llvm::Function &F);
  /// Whether the survey leaves something open that private state decides.
  bool restsOnState(Survey &First, const llvm::MDNode *Of);

private:
  bool isCleared(const llvm::MDNode *Of, const Slot &S);

  SummaryCache &Summaries;
  Program &P;
  CellIndex &Index;
  /// The offsets of the pointers that the methods of each class set to null.
  llvm::DenseMap<const llvm::MDNode *, llvm::SmallVector<uint64_t>> Cleared;
};

} // namespace refute

#endif

//===- SequenceFinder.h - Witnesses that take several calls -----*- C++ -*-===//

#ifndef REFUTE_STATE_SEQUENCEFINDER_H
#define REFUTE_STATE_SEQUENCEFINDER_H

#include "refute/Policy/Policy.h"
#include "refute/Replay/Counterexample.h"
#include "refute/State/SequenceScreen.h"

namespace refute {

class AddressBook;
class Operation;

/// Looks for calls that make a function fail by the state that they build up:
/// in a new object of a class, or in the statics from the start of the program.
class SequenceFinder {
public:
  SequenceFinder(SummaryCache &Summaries, Policy &Rules, CellIndex &Index);
  ~SequenceFinder();

  SequenceScreen &screen() { return Screen; }

  using Filter = llvm::function_ref<bool(const Site &)>;
  using Sink = llvm::function_ref<void(const Site &, Counterexample)>;
  /// Gives \p Found the sequences that end with a call of the function of
  /// \p First, and fail at a site that \p Matters.
  void search(Survey &First, Filter Matters, Sink Found);

private:
  /// Null if \p F can't be a part of a sequence.
  Operation *operation(const llvm::Function &F);
  llvm::SmallVector<Operation *> writersOf(const llvm::MDNode *Of,
                                           const Slot &S);
  llvm::SmallVector<const llvm::Function *> readersOf(const llvm::MDNode *Of,
                                                      const Slot &S);
  std::optional<Counterexample>
  refute(Operation &Last, const Site &S,
         llvm::ArrayRef<Operation *> Constructors);

  SummaryCache &Summaries;
  Program &P;
  Policy &Rules;
  CellIndex &Index;
  SequenceScreen Screen;
  Budget Work;
  std::unique_ptr<AddressBook> Addresses;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<Operation>> Operations;
};

} // namespace refute

#endif

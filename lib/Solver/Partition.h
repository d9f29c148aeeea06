//===- Partition.h - Groups conjuncts that share variables ------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_PARTITION_H
#define REFUTE_LIB_SOLVER_PARTITION_H

#include "refute/Basic/Budget.h"
#include "refute/Logic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

namespace refute {

/// Splits lists of terms of one arena into parts that share no variable. It
/// remembers the variables of each term, as the lists mostly repeat.
class Partitioner {
public:
  /// The parts, ordered by their last terms, the last first. Each keeps the
  /// order of \p Terms. They are valid until the next call. There are none if
  /// \p Work runs out.
  llvm::ArrayRef<llvm::ArrayRef<Term>> split(llvm::ArrayRef<Term> Terms,
                                             Budget &Work);

private:
  llvm::ArrayRef<unsigned> variableIndices(Term T, Budget &Work);
  void joinByVariables(llvm::ArrayRef<Term> Terms, Budget &Work);
  unsigned leaderOf(unsigned Position);

  llvm::BumpPtrAllocator Memory;
  llvm::DenseMap<Term, llvm::ArrayRef<unsigned>> Variables;
  /// By id: the last walk that met the term.
  std::vector<unsigned> LastWalk;
  unsigned Walks = 0;
  /// By variable: the last term that has it. Counts the terms of all calls.
  std::vector<uint64_t> LastUse;
  uint64_t TermsSeen = 0;
  /// By position: a later term of the same part, or the term itself.
  llvm::SmallVector<unsigned> Leaders;
  llvm::SmallVector<Term> Grouped;
  llvm::SmallVector<llvm::ArrayRef<Term>> Parts;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_PARTITION_H

//===- Groups.h - Which cells belong together -------------------*- C++ -*-===//

#ifndef REFUTE_LIB_STATE_GROUPS_H
#define REFUTE_LIB_STATE_GROUPS_H

#include "refute/State/Cells.h"

namespace refute {

/// A few cells whose invariants are looked for together, and what the code
/// suggests about them.
struct CellGroup {
  llvm::SmallVector<const Cell *, 8> Cells;
  /// The pairs that are compared or computed from each other, and those that
  /// are added, or of which one rises as the other falls.
  llvm::SmallVector<std::pair<const Cell *, const Cell *>> Pairs, Sums;
  /// Those of which the second is taken from the first.
  llvm::SmallVector<std::pair<const Cell *, const Cell *>> Differences;
  /// The cells from which a divisor, a count, an index or an argument is
  /// computed.
  llvm::SmallVector<const Cell *> Operands;
  /// Those that are compared with a constant, or switched on.
  llvm::SmallVector<const Cell *> Tested;
};

/// Splits \p Family, the statics or the cells of a record, into groups.
std::vector<CellGroup> groupCells(llvm::ArrayRef<Cell *> Family);

} // namespace refute

#endif

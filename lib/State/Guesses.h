//===- Guesses.h - Candidates for invariants --------------------*- C++ -*-===//

#ifndef REFUTE_LIB_STATE_GUESSES_H
#define REFUTE_LIB_STATE_GUESSES_H

#include "Groups.h"
#include "refute/State/Invariant.h"

namespace refute {

/// Guesses of one shape, each of which implies the next. Only the first that
/// has not been refuted counts.
struct Ladder {
  std::vector<Invariant> Rungs;
  size_t Reached = 0;

  /// Null if all are refuted.
  const Invariant *current() const {
    return Reached < Rungs.size() ? &Rungs[Reached] : nullptr;
  }
};

/// Whether \p Group has a cell that is tested for one of three or more states.
/// There are guesses for each.
bool isStateMachine(const CellGroup &Group);

/// Bounds of the cells of \p Group, and comparisons among them.
std::vector<Ladder> guessPlain(Program &P, const CellGroup &Group);

/// Those of \p Plain again that bear on a site, each while a flag has a value.
std::vector<Ladder> guessConditional(const CellGroup &Group,
                                     llvm::ArrayRef<Ladder> Plain);

} // namespace refute

#endif

//===- Sweep.h - Tries all small values -------------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_SWEEP_H
#define REFUTE_LIB_SOLVER_SWEEP_H

#include "Facts.h"
#include "refute/Solver/Solver.h"

namespace refute {

/// The work of trying each assignment that \p Known allows, or the maximum.
uint64_t costOfFullSweep(const Query &Q, const Facts &Known);

/// Tries as many of those assignments as \p Units pay for: the ones whose
/// values are nearest to zero. If that is all of them, the query is decided.
Answer sweep(const Query &Q, const Facts &Known, uint64_t Units, Budget &Work);

} // namespace refute

#endif // REFUTE_LIB_SOLVER_SWEEP_H

//===- Tiers.h - The solvers of the chain -----------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_TIERS_H
#define REFUTE_LIB_SOLVER_TIERS_H

#include "Query.h"
#include "refute/Solver/Solver.h"
#include <memory>

namespace refute {

/// Tries \p Latest, then the values nearest to zero. This and the other solvers
/// that take a model read it anew for each query.
std::unique_ptr<Solver> createModelReuser(const Model &Latest);

/// Refutes a query by its Facts.
std::unique_ptr<Solver> createRangeSolver();

/// Refutes a query by the sums in it, and how they compare.
std::unique_ptr<Solver> createLinearSolver();

/// Decides a query by the Facts of each of its cases. The long one is for when
/// Z3 would be next, and may take a fraction of its time.
std::unique_ptr<Solver> createCaseSplitter(const Model &Start);
std::unique_ptr<Solver> createLongCaseSplitter(const Model &Start);

/// Runs the variables through their value classes and the neighbours of the
/// query's constants; or through all values, if there are few.
std::unique_ptr<Solver> createWitnessEnumerator(const Model &Start);

/// Solves an equation `a * n + b = c`, and tries its solutions.
std::unique_ptr<Solver> createAffineInversion(const Model &Start);

/// Changes one variable of \p Start at a time to make a false conjunct true.
std::unique_ptr<Solver> createRepairSearch(const Model &Start);
/// Starts many such searches from the values nearest to zero.
std::unique_ptr<Solver> createLongRepairSearch();

/// Tries all values if the work suffices, and else many small ones.
std::unique_ptr<Solver> createLongSweep(const Model &Start);

std::unique_ptr<Solver> createZ3Solver();

} // namespace refute

#endif // REFUTE_LIB_SOLVER_TIERS_H

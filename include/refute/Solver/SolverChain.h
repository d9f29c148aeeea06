//===- SolverChain.h - Solvers, cheapest first ------------------*- C++ -*-===//

#ifndef REFUTE_SOLVER_SOLVERCHAIN_H
#define REFUTE_SOLVER_SOLVERCHAIN_H

#include "refute/Basic/Verdict.h"
#include "refute/Logic/TermArena.h"
#include "refute/Solver/Solver.h"
#include <memory>

namespace refute {

/// How far down the chain a query may go.
enum class Effort : uint8_t {
  /// For proofs, at a cost that does not grow with the depth of the terms: of a
  /// large query only the top is read, and then no model is found.
  Ranges,
  /// The whole query, and every tier that takes microseconds.
  Search,
  /// Also long searches, and last of all Z3.
  Full
};

/// What the chains of one module share: the counts of queries. No answer
/// depends on what it was used for before.
class SolverContext {
public:
  SolverContext();
  ~SolverContext();

  /// Adds `queries.TIER` for the tier that settled each query.
  void addCounts(Statistics &Counts) const;

private:
  friend class SolverChain;
  struct Shared;
  std::unique_ptr<Shared> State;
};

/// Decides queries on the terms of one arena. Cheap to create.
class SolverChain {
public:
  SolverChain(SolverContext &Context, TermArena &Arena);
  ~SolverChain();

  /// Splits the query into parts that share no variable, and sends each down
  /// the chain. The answers for parts are remembered. No part reaches Z3 before
  /// the cheaper tiers have tried them all. The goal is best put first.
  Answer check(llvm::ArrayRef<Term> Conjuncts, Effort Limit, Budget &Work);

  /// Makes the search for the next models start from the values of \p M.
  void suggest(const Model &M);

private:
  struct Tiers;
  std::unique_ptr<Tiers> Chain;
};

} // namespace refute

#endif

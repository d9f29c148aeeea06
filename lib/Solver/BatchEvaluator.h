//===- BatchEvaluator.h - Evaluates many assignments at once ----*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_BATCHEVALUATOR_H
#define REFUTE_LIB_SOLVER_BATCHEVALUATOR_H

#include "Query.h"

namespace refute {

/// Evaluates a query on machine words, for a batch of assignments side by side.
/// For each of them, that is some twenty times cheaper than an Assignment.
class BatchEvaluator {
public:
  static constexpr unsigned NumLanes = 64;
  /// The values of one node, zero-extended.
  using Lanes = std::array<uint64_t, NumLanes>;

  /// The work that one batch takes at most. None if a node is too wide.
  static std::optional<uint64_t> cost(const Query &Q);

  /// \p Q must have a cost.
  explicit BatchEvaluator(const Query &Q);

  /// The caller sets those of the variables.
  Lanes &operator[](Node N) { return Values[N]; }

  /// The first lane in which all conjuncts hold.
  std::optional<unsigned> findModel(Budget &Work);

private:
  void compute(Node N);

  const Query &Q;
  std::vector<Lanes> Values;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_BATCHEVALUATOR_H

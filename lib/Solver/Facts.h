//===- Facts.h - What follows from a query's conjuncts ----------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_FACTS_H
#define REFUTE_LIB_SOLVER_FACTS_H

#include "Query.h"
#include "ValueSet.h"
#include "llvm/ADT/BitVector.h"

namespace refute {

/// For each node of a query, a set that holds the value it has in any model.
/// The truth of the conjuncts flows down to the variables, and what is learned
/// there flows up again. Running out of work only leaves the sets larger.
class Facts {
public:
  Facts(const Query &Q, Budget &Work);

  /// Whether there is no model. If so, the sets mean nothing.
  bool isContradictory() const { return Contradictory; }
  const ValueSet &operator[](Node N) const { return Sets[N]; }
  bool isKnown(Node N) const { return Sets[N].single(); }
  /// Of a truth value.
  bool is(Node N, bool Truth) const {
    const llvm::APInt *Value = Sets[N].single();
    return Value && Value->isOne() == Truth;
  }

  /// If \p N is a test for overflow that is known to be false, and the query
  /// has the sum, difference or product that it is about: that.
  std::optional<Node> exactResultOf(Node N) const;

  /// Adds a fact. Its consequences wait for propagate().
  void assume(Node N, const ValueSet &Set);
  void propagate(Budget &Work);

  /// restore() takes back all that was learned since the matching save().
  size_t save();
  void restore(size_t Saved);

private:
  bool narrow(Node N, const ValueSet &Set);
  void sweep(Budget &Work);
  ValueSet fromOperands(Node N) const;
  void pushDown(Node N);
  void pushDownConnective(Node N);
  void pushDownIte(Node N);
  void boundExactResult(Node Test);

  const Query &Q;
  std::vector<ValueSet> Sets;
  /// The nodes that are to be computed from their operands again, and those
  /// that are to narrow their operands again.
  llvm::BitVector Up, Down;
  /// The nodes of which more may be known than their operands show.
  llvm::BitVector Constrained;
  /// The sets that were replaced since the first save().
  std::vector<std::pair<Node, ValueSet>> Trail;
  bool KeepsTrail = false, Contradictory = false;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_FACTS_H

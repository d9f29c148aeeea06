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
  /// Some of the choices that were made, one bit for each.
  using Causes = uint64_t;
  static constexpr unsigned MaxChoices = 64;

  Facts(const Query &Q, Budget &Work);

  /// Whether there is no model. If so, the sets mean nothing.
  bool isContradictory() const { return Contradictory; }
  const ValueSet &operator[](Node N) const {
    Consulted |= Entries[N].RestsOn;
    return Entries[N].Set;
  }
  bool isKnown(Node N) const { return (*this)[N].single(); }
  /// Of a truth value.
  bool is(Node N, bool Truth) const {
    const llvm::APInt *Value = (*this)[N].single();
    return Value && Value->isOne() == Truth;
  }

  /// If \p N is a test for overflow that is known to be false, and the query
  /// has the sum, difference or product that it is about: that.
  std::optional<Node> exactResultOf(Node N) const;

  /// Adds a fact. Its consequences wait for propagate().
  void assume(Node N, const ValueSet &Set);
  void propagate(Budget &Work);

  /// Assumes a truth value on account of \p Reason, and propagates it.
  void choose(Node N, bool Truth, Causes Reason, Budget &Work);
  /// What the sets that were read since the last call rest on. A new fact is
  /// taken to rest on the same, so no rule has to state its premises.
  Causes takeCauses() { return std::exchange(Consulted, 0); }
  Causes causesOfContradiction() const { return ContradictionRestsOn; }

  /// restore() takes back all that was learned since the matching save().
  size_t save();
  void restore(size_t Saved);

private:
  const ValueSet &at(Node N) const { return (*this)[N]; }
  bool narrow(Node N, const ValueSet &Set);
  void sweep(Budget &Work);
  ValueSet fromOperands(Node N) const;
  void pushDown(Node N);
  void pushDownConnective(Node N);
  void pushDownIte(Node N);
  void boundExactResult(Node Test);

  struct Entry {
    ValueSet Set;
    Causes RestsOn = 0;
  };

  const Query &Q;
  std::vector<Entry> Entries;
  mutable Causes Consulted = 0;
  Causes ContradictionRestsOn = 0;
  /// The nodes that are to be computed from their operands again, and those
  /// that are to narrow their operands again.
  llvm::BitVector Up, Down;
  /// The nodes of which more may be known than their operands show.
  llvm::BitVector Constrained;
  /// The sets that were replaced since the first save().
  std::vector<std::pair<Node, Entry>> Trail;
  bool KeepsTrail = false, Contradictory = false;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_FACTS_H

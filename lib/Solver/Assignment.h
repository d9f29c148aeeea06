//===- Assignment.h - Values for the nodes of a query -----------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_ASSIGNMENT_H
#define REFUTE_LIB_SOLVER_ASSIGNMENT_H

#include "Query.h"
#include "refute/Logic/Model.h"
#include "llvm/ADT/BitVector.h"

namespace refute {

/// The value of every node of a query. Unlike an Evaluator, it follows changes
/// to the variables, and computes again only what they affect.
class Assignment {
public:
  /// All evaluation is charged to \p Work.
  Assignment(const Query &Q, const Model &Start, Budget &Work);

  const llvm::APInt &operator[](Node N) const { return Values[N]; }

  /// Other nodes keep their values until update().
  void set(Node Variable, const llvm::APInt &Value);
  void update();
  /// Gives each variable the nearest value that \p Known allows, and updates.
  void moveInto(const Facts &Known);

  /// Sets a variable, and returns whether all conjuncts then hold.
  bool satisfiesWith(Node Variable, const llvm::APInt &Value);
  bool satisfies() const;
  unsigned countFalse() const;

  Model model() const;

private:
  llvm::APInt compute(Node N) const;

  const Query &Q;
  Budget &Work;
  llvm::SmallVector<llvm::APInt, 32> Values;
  llvm::BitVector Stale;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_ASSIGNMENT_H

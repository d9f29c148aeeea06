//===- Sweep.h - Tries all small values -------------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_SWEEP_H
#define REFUTE_LIB_SOLVER_SWEEP_H

#include "Facts.h"
#include "refute/Solver/Solver.h"

namespace refute {

/// Runs some conjuncts of a query through the values that its facts allow.
class Sweep {
public:
  /// It is quickest if the conjuncts that are most often false come first.
  Sweep(const Query &Whole, const Facts &Known, llvm::ArrayRef<Node> Conjuncts);

  /// The work of trying every assignment, or the maximum.
  uint64_t fullCost() const;

  /// Tries as many assignments as \p Units pay for: those whose values are
  /// nearest to zero. If that is all of them, the conjuncts are decided.
  Answer run(uint64_t Units, Budget &Work);

private:
  /// Some consecutive values of a variable: one wheel of an odometer.
  struct Wheel {
    Node Variable;
    ValueSet Set;
    uint64_t Size = 1, Turns = 0;
    llvm::APInt First = llvm::APInt(), Current = llvm::APInt();
  };

  void sizeWheels(uint64_t MaxPositions);
  bool turn();

  Query Q;
  llvm::SmallVector<Wheel, 4> Wheels;
  uint64_t BatchCost;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_SWEEP_H

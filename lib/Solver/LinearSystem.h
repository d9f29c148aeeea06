//===- LinearSystem.h - Inequalities on integers ----------------*- C++ -*-===//
//
// LLVM's ConstraintSystem does this on 64 bits, which cannot hold the bounds of
// a 64-bit value, and without the rounding that settles whether a sum wraps.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_SOLVER_LINEARSYSTEM_H
#define REFUTE_LIB_SOLVER_LINEARSYSTEM_H

#include "Interval.h"
#include "refute/Basic/Budget.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <vector>

namespace refute {

/// A constant plus multiples of unknowns.
struct LinearSum {
  struct Addend {
    unsigned Unknown;
    Integer Factor;
    bool operator==(const Addend &) const = default;
  };

  Integer Constant = 0;
  /// Ordered by unknown. No factor is zero.
  llvm::SmallVector<Addend, 3> Addends = {};

  Integer factorOf(unsigned Unknown) const;
};

/// \p X * \p A + \p Y * \p B, unless a number in it would be too large.
std::optional<LinearSum> combine(Integer X, const LinearSum &A, Integer Y = 0,
                                 const LinearSum &B = {});

/// Finds contradictions by eliminating one unknown after another, after Fourier
/// and Motzkin. A constraint that gets too large is dropped, which hides some.
class LinearSystem {
public:
  /// A new unknown. If \p IsCarry, it is kept to the end, since only then can
  /// its bounds be rounded to integers.
  LinearSum addUnknown(Interval Bounds, bool IsCarry = false);
  /// What the bounds of the unknowns say about \p Sum, unless that is too
  /// large.
  std::optional<Interval> boundsOf(const LinearSum &Sum) const;

  void requireNonNegative(std::optional<LinearSum> Sum);
  void requireAtMost(const std::optional<LinearSum> &Less,
                     const std::optional<LinearSum> &More);
  void requireWithin(const std::optional<LinearSum> &Sum, Interval Bounds);

  /// This uses up the system.
  bool isContradictory(Budget &Work) &&;

private:
  std::optional<unsigned> chooseUnknown() const;
  void eliminate(unsigned Unknown, Budget &Work);

  struct Unknown {
    Interval Bounds;
    bool IsCarry;
  };
  std::vector<Unknown> Unknowns;
  /// Sums of several unknowns that are not negative.
  std::vector<LinearSum> Rows;
  bool Contradictory = false;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_LINEARSYSTEM_H

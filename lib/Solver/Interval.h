//===- Interval.h - Bit-vectors read as integers ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_INTERVAL_H
#define REFUTE_LIB_SOLVER_INTERVAL_H

#include "llvm/IR/ConstantRange.h"

namespace refute {

/// Has room for sums of values of MaxIntegerWidth bits.
using Integer = __int128;
inline constexpr unsigned MaxIntegerWidth = 64;

/// The integers from Low to High.
struct Interval {
  Integer Low, High;

  /// The least interval that holds \p Range, read as signed or as unsigned.
  static Interval of(const llvm::ConstantRange &Range, bool IsSigned) {
    if (IsSigned)
      return {Range.getSignedMin().getSExtValue(),
              Range.getSignedMax().getSExtValue()};
    return {Range.getUnsignedMin().getZExtValue(),
            Range.getUnsignedMax().getZExtValue()};
  }
  static Interval ofWidth(unsigned Width, bool IsSigned) {
    Integer Count = Integer(1) << Width, Least = IsSigned ? -Count / 2 : 0;
    return {Least, Least + Count - 1};
  }

  Interval operator-() const { return {-High, -Low}; }
  Interval operator+(Interval Other) const {
    return {Low + Other.Low, High + Other.High};
  }
  bool contains(Interval Other) const {
    return Low <= Other.Low && Other.High <= High;
  }
};

/// \p A / \p B, rounded down. \p B is positive.
inline Integer divideDown(Integer A, Integer B) { return A / B - (A % B < 0); }
inline Integer divideUp(Integer A, Integer B) { return -divideDown(-A, B); }

} // namespace refute

#endif // REFUTE_LIB_SOLVER_INTERVAL_H

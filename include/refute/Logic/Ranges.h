//===- Ranges.h - Interval arithmetic on terms ------------------*- C++ -*-===//

#ifndef REFUTE_LOGIC_RANGES_H
#define REFUTE_LOGIC_RANGES_H

#include "refute/Logic/Term.h"
#include "llvm/IR/InstrTypes.h"

namespace refute {

/// Gives a range for any subterm.
using RangeSource = llvm::function_ref<const llvm::ConstantRange &(Term)>;

/// Holds each value that \p T has while all its subterms are in their ranges.
llvm::ConstantRange rangeFromSubterms(Term T, RangeSource RangeOf);

/// As `getSingleElement`, which takes a call into LLVM to add one. The solvers
/// ask this at every step.
inline const llvm::APInt *onlyMember(const llvm::ConstantRange &Range) {
  const llvm::APInt &Lower = Range.getLower();
  if (!Lower.isSingleWord())
    return Range.getSingleElement();
  uint64_t Size = Range.getUpper().getZExtValue() - Lower.getZExtValue();
  return (Size & llvm::maxUIntN(Lower.getBitWidth())) == 1 ? &Lower : nullptr;
}

inline bool isComparison(Term T) {
  return T->op() == Op::Eq || T->op() == Op::Ult || T->op() == Op::Slt;
}

/// Holds each value of operand \p Side for which \p Comparison can be \p Truth,
/// if the other operand is in \p Other.
llvm::ConstantRange allowedByComparison(Term Comparison, bool Truth,
                                        unsigned Side,
                                        const llvm::ConstantRange &Other);

/// The member of \p Range, which is not empty, with the least distance from
/// \p Value modulo the width. A tie goes to the one above.
llvm::APInt nearestMember(const llvm::ConstantRange &Range,
                          const llvm::APInt &Value);

inline llvm::APInt nearestToZero(const llvm::ConstantRange &Range) {
  return nearestMember(Range, llvm::APInt::getZero(Range.getBitWidth()));
}

} // namespace refute

#endif

//===- ValueSet.h - A range and known bits ----------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_VALUESET_H
#define REFUTE_LIB_SOLVER_VALUESET_H

#include "refute/Logic/Ranges.h"
#include "llvm/Support/KnownBits.h"

namespace refute {

/// The members of a range that have certain bits. Both ends of the range are
/// members, so the set is empty exactly if the range is.
class ValueSet {
public:
  ValueSet(llvm::ConstantRange Range)
      : Range(std::move(Range)), Bits(width()) {}
  ValueSet(const llvm::APInt &Value) : Range(Value), Bits(width()) {}
  ValueSet(const llvm::KnownBits &Bits);
  static ValueSet all(unsigned Width) {
    return llvm::ConstantRange::getFull(Width);
  }
  static ValueSet none(unsigned Width) {
    return llvm::ConstantRange::getEmpty(Width);
  }

  unsigned width() const { return Range.getBitWidth(); }
  const llvm::ConstantRange &range() const { return Range; }
  /// The bits that all members have.
  llvm::KnownBits bits() const;
  /// False if bits() says nothing that range() does not.
  bool hasPattern() const { return !Bits.isUnknown() || single(); }

  bool isEmpty() const { return Range.isEmptySet(); }
  bool isAll() const { return Range.isFullSet() && Bits.isUnknown(); }
  const llvm::APInt *single() const { return onlyMember(Range); }
  bool contains(const llvm::APInt &Value) const {
    return Range.contains(Value) && !Bits.Zero.intersects(Value) &&
           Bits.One.isSubsetOf(Value);
  }
  /// At least the number of members, or the maximum.
  uint64_t maxSize() const;
  /// A member close to \p Value. The set is not empty.
  llvm::APInt nearest(const llvm::APInt &Value) const;
  /// The member that follows \p Member; after the last, the first.
  llvm::APInt after(const llvm::APInt &Member) const;

  /// Becomes a set that holds the intersection, and is no larger than before.
  /// Returns whether anything changed.
  bool narrow(const ValueSet &Other);
  ValueSet operator&(const ValueSet &Other) const {
    ValueSet Result = *this;
    Result.narrow(Other);
    return Result;
  }

  /// A set that holds the union.
  ValueSet operator|(const ValueSet &Other) const;

private:
  void tighten();

  llvm::ConstantRange Range;
  llvm::KnownBits Bits;
};

/// The bits of \p T, which is no Ite, that those of its operands decide. If it
/// has one operand, \p B is ignored.
llvm::KnownBits bitsFromOperands(Term T, const ValueSet &A, const ValueSet &B);

/// Holds each member of \p Own that, as operand \p Side of \p T, can give a
/// result in \p Result while the other operand, if any, is in \p Other. It may
/// hold values outside \p Own too. \p T is no Ite, and no set is empty.
ValueSet preimage(Term T, unsigned Side, const ValueSet &Result,
                  const ValueSet &Own, const ValueSet &Other);

/// The low bits of `n` for which `Factor * n` has the low bits \p Product, of
/// which there may be fewer than of \p Factor. They conflict if there is no
/// `n`.
llvm::KnownBits solveProduct(const llvm::APInt &Factor,
                             const llvm::APInt &Product);

} // namespace refute

#endif // REFUTE_LIB_SOLVER_VALUESET_H

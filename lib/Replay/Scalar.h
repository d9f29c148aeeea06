//===- Scalar.h - The values of a concrete run ------------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_SCALAR_H
#define REFUTE_LIB_REPLAY_SCALAR_H

#include "Taint.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/InstrTypes.h"

namespace refute::concrete {

/// Zero is no object.
using ObjectId = uint32_t;

/// An integer, a floating value or a pointer. Objects have no addresses, so
/// that nothing can come to depend on one that was made up.
struct Scalar {
  /// The value; with a Base, the distance from it.
  llvm::APInt Bits;
  /// The bits that are uninitialised, poison, or beyond what is modelled.
  llvm::APInt Unknown;
  ObjectId Base = 0;
  Taint From = 0;
  /// If the unknown bits are so only because they were never set: the variable
  /// or the allocation that they come from.
  const llvm::Value *Unset = nullptr;

  static Scalar number(const llvm::APInt &Bits, Taint From = 0) {
    return {Bits, llvm::APInt::getZero(Bits.getBitWidth()), 0, From};
  }
  static Scalar number(unsigned Width, uint64_t Bits, Taint From = 0) {
    return number(llvm::APInt(64, Bits).sextOrTrunc(Width), From);
  }
  static Scalar unknown(unsigned Width) {
    return {llvm::APInt::getZero(Width), llvm::APInt::getAllOnes(Width)};
  }
  static Scalar unset(unsigned Width, const llvm::Value *In) {
    Scalar None = unknown(Width);
    None.Unset = In;
    return None;
  }
  static Scalar pointer(ObjectId Base, unsigned Width) {
    return {llvm::APInt::getZero(Width), llvm::APInt::getZero(Width), Base};
  }

  unsigned width() const { return Bits.getBitWidth(); }
  bool isDefined() const { return Unknown.isZero(); }
  bool isNumber() const { return !Base && isDefined(); }
  bool isNull() const { return isNumber() && Bits.isZero(); }

  Scalar advanced(int64_t Bytes) const {
    return {Bits + number(width(), Bytes).Bits, Unknown, Base, From, Unset};
  }
};

/// \p Result, which is computed from \p A and \p B, with the Unset of those.
inline Scalar passUnset(Scalar Result, const Scalar &A, const Scalar &B) {
  auto IsExplained = [](const Scalar &S) { return S.Unset || S.isDefined(); };
  if ((A.Unset || B.Unset) && !Result.isDefined() && IsExplained(A) &&
      IsExplained(B))
    Result.Unset = A.Unset ? A.Unset : B.Unset;
  return Result;
}

/// A value of any type: its scalars, in the order of `leavesOf`.
using Datum = llvm::SmallVector<Scalar, 1>;

/// A scalar inside a value, and where memory would hold it.
struct Leaf {
  llvm::Type *Type;
  uint64_t Offset;
  unsigned Width;
};
using Leaves = llvm::SmallVector<Leaf, 1>;

/// None if \p T is too large, or holds something that is no scalar.
std::optional<Leaves> leavesOf(llvm::Type *T, const llvm::DataLayout &Layout);

/// What the IR's operations make of scalars. Whatever is poison, or depends on
/// an address, comes out unknown.
class Calculator {
public:
  explicit Calculator(Taints &Flow) : Flow(Flow) {}

  Scalar binary(const llvm::BinaryOperator &I, const Scalar &A,
                const Scalar &B);
  /// The same without flags. \p T is the type of a lane.
  Scalar binary(unsigned Opcode, llvm::Type *T, const Scalar &A,
                const Scalar &B);
  Scalar compare(llvm::CmpInst::Predicate Predicate, llvm::Type *T,
                 const Scalar &A, const Scalar &B);
  /// Any cast but a bitcast, to \p Width bits.
  Scalar cast(const llvm::CastInst &I, const Scalar &A, unsigned Width);

  /// Truncates \p A, or extends it with zeros.
  Scalar resize(const Scalar &A, unsigned Width);
  Scalar extract(const Scalar &A, unsigned Low, unsigned Width);
  Scalar concatenate(const Scalar &High, const Scalar &Low);

private:
  Scalar bitwise(unsigned Opcode, const Scalar &A, const Scalar &B);
  Scalar shift(unsigned Opcode, const Scalar &A, const Scalar &B);

  Taints &Flow;
};

/// Whether \p Lane, of a value of type \p T, is a floating value of \p Classes.
bool isOfClass(const Scalar &Lane, llvm::Type *T, llvm::FPClassTest Classes);

/// Whether \p Opcode, an add, sub, mul or shl, overflows.
bool overflows(unsigned Opcode, const llvm::APInt &A, const llvm::APInt &B,
               bool IsSigned);

} // namespace refute::concrete

#endif // REFUTE_LIB_REPLAY_SCALAR_H

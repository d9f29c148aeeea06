//===- Scalar.cpp - The values of a concrete run --------------------------===//

#include "Scalar.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace refute::concrete;

/// Front ends keep larger aggregates in memory.
static constexpr uint64_t MaxLeaves = 1024;
static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

std::optional<Leaves> refute::concrete::leavesOf(Type *T,
                                                 const DataLayout &Layout) {
  Leaves Result;
  if (T->isVoidTy())
    return Result;
  if (!T->isSized() || T->isScalableTy())
    return std::nullopt;

  SmallVector<std::pair<Type *, uint64_t>, 4> Pending{{T, 0}};
  for (uint64_t Visited = 0; !Pending.empty(); ++Visited) {
    auto [Next, Offset] = Pending.pop_back_val();
    if (Visited > MaxLeaves || Next->isTargetExtTy())
      return std::nullopt;
    if (auto *Record = dyn_cast<StructType>(Next)) {
      const StructLayout *Fields = Layout.getStructLayout(Record);
      for (unsigned I : reverse(seq(Record->getNumElements())))
        Pending.emplace_back(Record->getElementType(I),
                             Offset + Fields->getElementOffset(I));
    } else if (Next->isArrayTy() || Next->isVectorTy()) {
      Type *Element = Next->getContainedType(0);
      auto *Vector = dyn_cast<FixedVectorType>(Next);
      uint64_t Count =
          Vector ? Vector->getNumElements() : Next->getArrayNumElements();
      uint64_t Stride = Vector ? Layout.getTypeStoreSize(Element)
                               : Layout.getTypeAllocSize(Element);
      for (uint64_t I : reverse(seq(std::min(Count, MaxLeaves + 1))))
        Pending.emplace_back(Element, Offset + I * Stride);
    } else {
      Result.push_back({Next, Offset,
                        static_cast<unsigned>(Layout.getTypeSizeInBits(Next))});
    }
  }
  return Result;
}

bool refute::concrete::isOfClass(const Scalar &Lane, Type *T,
                                 FPClassTest Classes) {
  return Classes != fcNone && T->isFPOrFPVectorTy() && Lane.isNumber() &&
         APFloat(T->getScalarType()->getFltSemantics(), Lane.Bits).classify() &
             Classes;
}

bool refute::concrete::overflows(unsigned Opcode, const APInt &A,
                                 const APInt &B, bool IsSigned) {
  bool Result;
  if (Opcode == Instruction::Add)
    (void)(IsSigned ? A.sadd_ov(B, Result) : A.uadd_ov(B, Result));
  else if (Opcode == Instruction::Sub)
    (void)(IsSigned ? A.ssub_ov(B, Result) : A.usub_ov(B, Result));
  else if (Opcode == Instruction::Mul)
    (void)(IsSigned ? A.smul_ov(B, Result) : A.umul_ov(B, Result));
  else
    (void)(IsSigned ? A.sshl_ov(B, Result) : A.ushl_ov(B, Result));
  return Result;
}

static bool breaksFlags(const BinaryOperator &I, const APInt &A,
                        const APInt &B) {
  unsigned Opcode = I.getOpcode();
  if (isa<OverflowingBinaryOperator>(I))
    return (I.hasNoSignedWrap() && overflows(Opcode, A, B, true)) ||
           (I.hasNoUnsignedWrap() && overflows(Opcode, A, B, false));
  if (const auto *Or = dyn_cast<PossiblyDisjointInst>(&I))
    return Or->isDisjoint() && A.intersects(B);
  if (!isa<PossiblyExactOperator>(I) || !I.isExact() || B.isZero())
    return false;
  if (I.isShift())
    return !A.isZero() && B.ugt(A.countr_zero());
  return !(Opcode == Instruction::SDiv ? A.srem(B) : A.urem(B)).isZero();
}

static APFloat floatArithmetic(unsigned Opcode, APFloat A, const APFloat &B) {
  switch (Opcode) {
  case Instruction::FAdd:
    return A + B;
  case Instruction::FSub:
    return A - B;
  case Instruction::FMul:
    return A * B;
  case Instruction::FDiv:
    return A / B;
  default:
    A.mod(B);
    return A;
  }
}

static APInt arithmetic(unsigned Opcode, Type *T, const APInt &A,
                        const APInt &B) {
  switch (Opcode) {
  case Instruction::Add:
    return A + B;
  case Instruction::Sub:
    return A - B;
  case Instruction::Mul:
    return A * B;
  case Instruction::UDiv:
    return A.udiv(B);
  case Instruction::SDiv:
    return A.sdiv(B);
  case Instruction::URem:
    return A.urem(B);
  case Instruction::SRem:
    return A.srem(B);
  default:
    return floatArithmetic(Opcode, {T->getFltSemantics(), A},
                           {T->getFltSemantics(), B})
        .bitcastToAPInt();
  }
}

/// The object that the result of an operation on addresses is relative to.
static std::optional<ObjectId> resultBase(unsigned Opcode, const Scalar &A,
                                          const Scalar &B) {
  if (!A.Base && !B.Base)
    return 0;
  if (Opcode == Instruction::Add && !(A.Base && B.Base))
    return A.Base | B.Base;
  if (Opcode == Instruction::Sub && (!B.Base || A.Base == B.Base))
    return A.Base - B.Base;
  return std::nullopt;
}

Scalar Calculator::binary(const BinaryOperator &I, const Scalar &A,
                          const Scalar &B) {
  if (A.isNumber() && B.isNumber() && breaksFlags(I, A.Bits, B.Bits))
    return Scalar::unknown(A.width());
  return binary(I.getOpcode(), I.getType()->getScalarType(), A, B);
}

Scalar Calculator::binary(unsigned Opcode, Type *T, const Scalar &A,
                          const Scalar &B) {
  std::optional<ObjectId> Base = resultBase(Opcode, A, B);
  if (!Base)
    return Scalar::unknown(A.width());
  if (Instruction::isBitwiseLogicOp(Opcode))
    return bitwise(Opcode, A, B);
  if (Instruction::isShift(Opcode))
    return shift(Opcode, A, B);
  if (!A.isDefined() || !B.isDefined() ||
      (Instruction::isIntDivRem(Opcode) && B.Bits.isZero()))
    return Scalar::unknown(A.width());
  return {arithmetic(Opcode, T, A.Bits, B.Bits), A.Unknown, *Base,
          Flow.join(A.From, B.From)};
}

/// Exact in each bit, since bit-fields are written into uninitialised words.
Scalar Calculator::bitwise(unsigned Opcode, const Scalar &A, const Scalar &B) {
  APInt Unknown = A.Unknown | B.Unknown;
  if (Opcode == Instruction::Xor)
    return {A.Bits ^ B.Bits, Unknown, 0, Flow.join(A.From, B.From)};
  if (Opcode == Instruction::Or)
    return {A.Bits | B.Bits,
            Unknown & (~A.Bits | A.Unknown) & (~B.Bits | B.Unknown), 0,
            Flow.join(A.From, B.From)};
  Taint From = B.From ? Flow.join(A.From, B.From)
                      : Flow.narrow(A.From, B.Bits.countr_zero(),
                                    B.Bits.getActiveBits(), 0);
  return {A.Bits & B.Bits,
          Unknown & (A.Bits | A.Unknown) & (B.Bits | B.Unknown), 0, From};
}

Scalar Calculator::shift(unsigned Opcode, const Scalar &A, const Scalar &B) {
  int Width = A.width();
  if (!B.isDefined() || B.Bits.uge(Width))
    return Scalar::unknown(Width);
  int Count = B.Bits.getZExtValue();
  bool IsLeft = Opcode == Instruction::Shl;
  auto Move = [&](const APInt &Bits) {
    if (IsLeft)
      return Bits.shl(Count);
    return Opcode == Instruction::LShr ? Bits.lshr(Count) : Bits.ashr(Count);
  };
  Taint Kept = IsLeft ? Flow.narrow(A.From, 0, Width - Count, -Count)
                      : Flow.narrow(A.From, Count, Width, Count);
  return {Move(A.Bits), Move(A.Unknown), 0, Flow.join(Kept, B.From)};
}

static std::optional<bool> holds(CmpInst::Predicate Predicate, Type *T,
                                 const Scalar &A, const Scalar &B) {
  if (!A.isDefined() || !B.isDefined())
    return std::nullopt;
  if (A.Base != B.Base)
    return ICmpInst::isEquality(Predicate)
               ? std::optional(Predicate == CmpInst::ICMP_NE)
               : std::nullopt;
  if (CmpInst::isFPPredicate(Predicate))
    return FCmpInst::compare({T->getFltSemantics(), A.Bits},
                             {T->getFltSemantics(), B.Bits}, Predicate);
  return ICmpInst::compare(A.Bits, B.Bits,
                           A.Base ? ICmpInst::getSignedPredicate(Predicate)
                                  : Predicate);
}

Scalar Calculator::compare(CmpInst::Predicate Predicate, Type *T,
                           const Scalar &A, const Scalar &B) {
  std::optional<bool> Holds = holds(Predicate, T, A, B);
  return Holds ? Scalar::number(1, *Holds, Flow.join(A.From, B.From))
               : Scalar::unknown(1);
}

static std::optional<APInt> convertFloat(const CastInst &I, const APInt &Bits,
                                         unsigned Width) {
  Type *From = I.getSrcTy()->getScalarType();
  Type *To = I.getDestTy()->getScalarType();
  bool Ignored;
  if (From->isIntegerTy()) {
    APFloat Result(To->getFltSemantics());
    Result.convertFromAPInt(Bits, isa<SIToFPInst>(I), Nearest);
    return Result.bitcastToAPInt();
  }
  APFloat Source(From->getFltSemantics(), Bits);
  if (To->isFloatingPointTy()) {
    Source.convert(To->getFltSemantics(), Nearest, &Ignored);
    return Source.bitcastToAPInt();
  }
  APSInt Result(Width, isa<FPToUIInst>(I));
  if (Source.convertToInteger(Result, RoundingMode::TowardZero, &Ignored) &
      APFloat::opInvalidOp)
    return std::nullopt;
  return Result;
}

static bool breaksFlags(const CastInst &I, const APInt &A, unsigned Width) {
  if (isa<TruncInst>(I))
    return (I.hasNoUnsignedWrap() && !A.isIntN(Width)) ||
           (I.hasNoSignedWrap() && !A.isSignedIntN(Width));
  return isa<PossiblyNonNegInst>(I) && I.hasNonNeg() && A.isNegative();
}

Scalar Calculator::cast(const CastInst &I, const Scalar &A, unsigned Width) {
  if (A.isNumber() && breaksFlags(I, A.Bits, Width))
    return Scalar::unknown(Width);
  if (I.getSrcTy()->isFPOrFPVectorTy() || I.getDestTy()->isFPOrFPVectorTy()) {
    std::optional<APInt> Bits =
        A.isNumber() ? convertFloat(I, A.Bits, Width) : std::nullopt;
    return Bits ? Scalar::number(*Bits, A.From) : Scalar::unknown(Width);
  }
  if (isa<SExtInst>(I) && !A.Base)
    return {A.Bits.sext(Width), A.Unknown.sext(Width), 0, A.From};
  return resize(A, Width);
}

Scalar Calculator::resize(const Scalar &A, unsigned Width) {
  if (Width <= A.width())
    return extract(A, 0, Width);
  return concatenate(Scalar::number(Width - A.width(), 0), A);
}

Scalar Calculator::extract(const Scalar &A, unsigned Low, unsigned Width) {
  if (Width == A.width())
    return A;
  if (A.Base)
    return Scalar::unknown(Width);
  return passUnset({A.Bits.extractBits(Width, Low),
                    A.Unknown.extractBits(Width, Low), 0,
                    Flow.narrow(A.From, Low, Low + Width, Low)},
                   A, A);
}

Scalar Calculator::concatenate(const Scalar &High, const Scalar &Low) {
  if (High.Base || Low.Base)
    return Scalar::unknown(High.width() + Low.width());
  return passUnset({High.Bits.concat(Low.Bits),
                    High.Unknown.concat(Low.Unknown), 0,
                    Flow.join(High.From, Low.From)},
                   High, Low);
}

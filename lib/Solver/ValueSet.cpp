//===- ValueSet.cpp - A range and known bits ------------------------------===//

#include "ValueSet.h"

using namespace llvm;
using namespace refute;

/// The first value from \p Value up, wrapping around, that has no bit of \p
/// Zero and all of \p One.
static APInt nextMatch(const APInt &Value, const APInt &Zero,
                       const APInt &One) {
  APInt Fixed = Zero | One;
  unsigned Wrong = ((Value ^ One) & Fixed).getActiveBits();
  if (!Wrong)
    return Value;
  APInt Result = Value | Fixed;
  Result.setLowBits(Wrong);
  // If the highest wrong bit must be cleared, a free bit above must go up.
  if (Zero[Wrong - 1])
    ++Result;
  Result.clearLowBits(Wrong);
  return (Result & ~Fixed) | One;
}

static APInt nextMatch(const APInt &Value, const KnownBits &Bits) {
  return nextMatch(Value, Bits.Zero, Bits.One);
}

static APInt previousMatch(const APInt &Value, const KnownBits &Bits) {
  return ~nextMatch(~Value, Bits.One, Bits.Zero);
}

ValueSet::ValueSet(const KnownBits &Bits)
    : Range(Bits.getBitWidth(), /*isFullSet=*/true), Bits(Bits) {
  tighten();
}

void ValueSet::tighten() {
  if (Bits.isUnknown() || isEmpty())
    return;
  APInt First = Range.isFullSet() ? APInt::getZero(width()) : Range.getLower();
  APInt Last = (Range.isFullSet() ? First : Range.getUpper()) - 1;
  APInt NewFirst = nextMatch(First, Bits);
  if (Bits.hasConflict() || (NewFirst - First).ugt(Last - First))
    Range = ConstantRange::getEmpty(width());
  else
    Range = ConstantRange::getNonEmpty(NewFirst, previousMatch(Last, Bits) + 1);
}

KnownBits ValueSet::bits() const {
  if (const APInt *Value = single())
    return KnownBits::makeConstant(*Value);
  return Range.isFullSet() ? Bits : Bits.unionWith(Range.toKnownBits());
}

uint64_t ValueSet::maxSize() const {
  unsigned Free = width() - (Bits.Zero | Bits.One).popcount();
  uint64_t Patterns = Free < 64 ? uint64_t(1) << Free : UINT64_MAX;
  return Range.isFullSet()
             ? Patterns
             : (Range.getUpper() - Range.getLower()).getLimitedValue(Patterns);
}

APInt ValueSet::nearest(const APInt &Value) const {
  APInt Member = nearestMember(Range, Value);
  if (contains(Member))
    return Member;
  APInt Above = nextMatch(Member, Bits), Below = previousMatch(Member, Bits);
  return (Above - Member).ule(Member - Below) ? Above : Below;
}

APInt ValueSet::after(const APInt &Member) const {
  APInt Next = Member + 1;
  return Range.contains(Next) ? nextMatch(Next, Bits) : Range.getLower();
}

bool ValueSet::narrow(const ValueSet &Other) {
  if (const APInt *Value = single()) {
    if (Other.contains(*Value))
      return false;
    Range = ConstantRange::getEmpty(width());
    return true;
  }
  bool Changed = false;
  if (!Other.Range.isFullSet() && Other.Range != Range) {
    ConstantRange Common = Range.intersectWith(Other.Range);
    Changed = Common.isSizeStrictlySmallerThan(Range);
    if (Changed)
      Range = std::move(Common);
  }
  if (!Other.Bits.Zero.isSubsetOf(Bits.Zero) ||
      !Other.Bits.One.isSubsetOf(Bits.One)) {
    Bits = Bits.unionWith(Other.Bits);
    Changed = true;
  }
  if (Changed)
    tighten();
  return Changed;
}

ValueSet ValueSet::operator|(const ValueSet &Other) const {
  if (isEmpty() || Other.isEmpty())
    return isEmpty() ? Other : *this;
  return ValueSet(Range.unionWith(Other.Range)) &
         bits().intersectWith(Other.bits());
}

static KnownBits shiftBits(Op O, KnownBits Bits, const ValueSet &Amount) {
  unsigned Width = Bits.getBitWidth();
  KnownBits Result(Width);
  const APInt *By = Amount.single();
  if (!By) {
    if (O == Op::Shl)
      Result.Zero.setLowBits(Bits.countMinTrailingZeros());
    return Result;
  }
  if (O == Op::AShr) {
    Result.Zero = Bits.Zero.ashr(*By);
    Result.One = Bits.One.ashr(*By);
  } else {
    Result.Zero =
        ~(O == Op::Shl ? (~Bits.Zero).shl(*By) : (~Bits.Zero).lshr(*By));
    Result.One = O == Op::Shl ? Bits.One.shl(*By) : Bits.One.lshr(*By);
  }
  return Result;
}

/// The low bits that \p Bits has before its first unknown one.
static unsigned knownLowBits(const KnownBits &Bits) {
  return (Bits.Zero | Bits.One).countr_one();
}

/// A remainder differs from the dividend by a multiple of the divisor.
static KnownBits remainderBits(KnownBits Dividend, const KnownBits &Divisor) {
  unsigned Changing = Dividend.getBitWidth() - Divisor.countMinTrailingZeros();
  Dividend.Zero.clearHighBits(Changing);
  Dividend.One.clearHighBits(Changing);
  return Dividend;
}

KnownBits refute::bitsFromOperands(Term T, const ValueSet &A,
                                   const ValueSet &B) {
  Op O = T->op();
  unsigned Width = T->width();
  if (O == Op::And)
    return A.bits() & B.bits();
  if (O == Op::Or)
    return A.bits() | B.bits();
  if (O == Op::Concat)
    return A.bits().concat(B.bits());
  if (O == Op::Shl)
    return shiftBits(O, A.bits(), B);
  if (!A.hasPattern() && (O != Op::Mul || !B.hasPattern()))
    return KnownBits(Width);
  switch (O) {
  case Op::Not:
    return A.bits() ^ KnownBits::makeConstant(APInt::getAllOnes(Width));
  case Op::Xor:
    return A.bits() ^ B.bits();
  case Op::Add:
  case Op::Offset:
  case Op::Sub:
    if (!knownLowBits(A.bits()) || !knownLowBits(B.bits()))
      return KnownBits(Width);
    return KnownBits::computeForAddSub(O != Op::Sub, false, false, A.bits(),
                                       B.bits());
  case Op::Mul:
    return KnownBits::mul(A.bits(), B.bits());
  case Op::URem:
  case Op::SRem:
    return remainderBits(A.bits(), B.bits());
  case Op::LShr:
  case Op::AShr:
    return shiftBits(O, A.bits(), B);
  case Op::ZExt:
    return A.bits().anyext(Width);
  case Op::SExt:
    return A.bits().sext(Width);
  case Op::Extract:
    return A.bits().extractBits(Width, T->lowBit());
  default:
    return KnownBits(Width);
  }
}

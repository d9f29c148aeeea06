//===- Preimage.cpp - What a result says about an operand -----------------===//

#include "ValueSet.h"
#include "refute/Logic/Fold.h"
#include "refute/Logic/Ranges.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace refute;

static KnownBits knownBits(APInt Zero, APInt One) {
  KnownBits Bits(Zero.getBitWidth());
  Bits.Zero = std::move(Zero);
  Bits.One = std::move(One);
  return Bits;
}

KnownBits refute::solveProduct(const APInt &Factor, const APInt &Product) {
  unsigned Width = Factor.getBitWidth(), Known = Product.getBitWidth();
  unsigned Twos = std::min(Factor.countr_zero(), Known);
  if (Product.countr_zero() < Twos)
    return knownBits(APInt::getAllOnes(Width), APInt::getAllOnes(Width));
  if (Twos == Known)
    return KnownBits(Width);
  // What is left of the factor is odd, and so has an inverse.
  APInt Inverse =
      Factor.extractBits(Known - Twos, Twos).multiplicativeInverse();
  return KnownBits::makeConstant(Product.extractBits(Known - Twos, Twos) *
                                 Inverse)
      .anyext(Width);
}

namespace {

/// Each member gives the preimage under some operations.
struct Inverter {
  Term T;
  unsigned Side;
  const ValueSet &Result, &Own, &Other;
  unsigned Width = Own.width();

  ValueSet invert() const;
  ValueSet ofAndOr() const;
  ValueSet ofSum() const;
  ValueSet ofProduct(const APInt &Factor) const;
  ValueSet ofQuotient(const APInt &Divisor, bool IsSigned) const;
  ValueSet ofDivision() const;
  ValueSet ofRemainder() const;
  ValueSet ofShift() const;
  ValueSet ofComparison() const;
  ValueSet ofFloatComparison() const;
  ValueSet ofOverflow() const;
  ValueSet ofExtension() const;
  ValueSet ofExtract() const;
  ValueSet ofConcat() const;
  ValueSet ofLookup() const;

  ValueSet anything() const { return ValueSet::all(Width); }
  /// For operations that map zero to zero.
  ValueSet nonzeroIfResultIs() const {
    if (Result.contains(APInt::getZero(Result.width())))
      return anything();
    return ConstantRange(APInt::getZero(Width)).inverse();
  }
};

} // namespace

static ConstantRange between(const APInt &First, const APInt &Last) {
  return ConstantRange::getNonEmpty(First, Last + 1);
}

ValueSet Inverter::ofAndOr() const {
  KnownBits R = Result.bits(), B = Other.bits();
  if (T->op() == Op::And)
    return ValueSet(knownBits(R.Zero & B.One, R.One)) &
           between(Result.range().getUnsignedMin(), APInt::getAllOnes(Width));
  return ValueSet(knownBits(R.Zero, R.One & B.Zero)) &
         between(APInt::getZero(Width), Result.range().getUnsignedMax());
}

ValueSet Inverter::ofSum() const {
  bool Adds = T->op() == Op::Sub && Side == 0;
  bool Swapped = T->op() == Op::Sub && Side == 1;
  const ValueSet &A = Swapped ? Other : Result, &B = Swapped ? Result : Other;
  ValueSet Set = Adds ? A.range().add(B.range()) : A.range().sub(B.range());
  if (!Set.single() && A.hasPattern() && B.hasPattern())
    Set.narrow(
        KnownBits::computeForAddSub(Adds, false, false, A.bits(), B.bits()));
  return Set;
}

/// The values whose exact product with \p Factor, which is positive, is in
/// \p Products.
static ConstantRange exactQuotients(const ConstantRange &Products,
                                    const APInt &Factor, bool IsSigned) {
  auto Divide = IsSigned ? APIntOps::RoundingSDiv : APIntOps::RoundingUDiv;
  APInt First =
      Divide(IsSigned ? Products.getSignedMin() : Products.getUnsignedMin(),
             Factor, APInt::Rounding::UP);
  APInt Last =
      Divide(IsSigned ? Products.getSignedMax() : Products.getUnsignedMax(),
             Factor, APInt::Rounding::DOWN);
  if (IsSigned ? First.sgt(Last) : First.ugt(Last))
    return ConstantRange::getEmpty(Factor.getBitWidth());
  return between(First, Last);
}

ValueSet Inverter::ofProduct(const APInt &Factor) const {
  ValueSet Set = nonzeroIfResultIs();
  if (Result.hasPattern()) {
    KnownBits R = Result.bits();
    if (unsigned Known = (R.Zero | R.One).countr_one())
      Set.narrow(solveProduct(Factor, R.One.trunc(Known)));
  }
  if (!Factor.isStrictlyPositive() || Set.single())
    return Set;
  auto Overflows = [&](const APInt &X) {
    return foldBinary(Op::MulOverflows, X, Factor).isOne();
  };
  bool Wraps = false;
  (void)Own.range().getUnsignedMax().umul_ov(Factor, Wraps);
  if (!Wraps)
    Set.narrow(exactQuotients(Result.range(), Factor, false));
  if (!Overflows(Own.range().getSignedMin()) &&
      !Overflows(Own.range().getSignedMax()))
    Set.narrow(exactQuotients(Result.range(), Factor, true));
  return Set;
}

/// The dividends, for a positive divisor.
ValueSet Inverter::ofQuotient(const APInt &Divisor, bool IsSigned) const {
  const ConstantRange &R = Result.range();
  APInt Slack = Divisor - 1;
  if (!IsSigned)
    return between(R.getUnsignedMin().umul_sat(Divisor),
                   R.getUnsignedMax().umul_sat(Divisor).uadd_sat(Slack));
  // A shift rounds down, and a division toward zero.
  bool RoundsDown = T->op() == Op::AShr;
  APInt First = R.getSignedMin().smul_sat(Divisor),
        Last = R.getSignedMax().smul_sat(Divisor);
  if (!RoundsDown && First.isNonPositive())
    First = First.ssub_sat(Slack);
  if (RoundsDown || Last.isNonNegative())
    Last = Last.sadd_sat(Slack);
  return between(First, Last);
}

ValueSet Inverter::ofDivision() const {
  const APInt *Divisor = Other.single();
  if (Side || !Divisor || !Divisor->isStrictlyPositive())
    return anything();
  return ofQuotient(*Divisor, T->op() == Op::SDiv);
}

ValueSet Inverter::ofRemainder() const {
  if (Side)
    return anything();
  const ConstantRange &R = Result.range();
  ValueSet Set = nonzeroIfResultIs();
  if (T->op() == Op::URem)
    Set.narrow(between(R.getUnsignedMin(), APInt::getAllOnes(Width)));
  else if (R.isAllPositive())
    Set.narrow(between(R.getSignedMin(), APInt::getSignedMaxValue(Width)));
  else if (R.isAllNegative())
    Set.narrow(between(APInt::getSignedMinValue(Width), R.getSignedMax()));
  // The dividend is the remainder plus a multiple of the divisor.
  if (Result.hasPattern())
    Set.narrow(bitsFromOperands(T, Result, Other));
  return Set;
}

ValueSet Inverter::ofShift() const {
  if (Side)
    return anything();
  const APInt *Amount = Other.single();
  if (!Amount || Amount->uge(Width))
    return nonzeroIfResultIs();
  KnownBits R = Result.bits();
  APInt Factor = APInt(Width, 1).shl(*Amount);
  if (T->op() == Op::Shl)
    return ofProduct(Factor) &
           knownBits(R.Zero.lshr(*Amount), R.One.lshr(*Amount));
  ValueSet Set = knownBits(R.Zero.shl(*Amount), R.One.shl(*Amount));
  if (Factor.isStrictlyPositive())
    Set.narrow(ofQuotient(Factor, T->op() == Op::AShr));
  return Set;
}

ValueSet Inverter::ofComparison() const {
  bool Truth = Result.single()->isOne();
  if (Truth && T->op() == Op::Eq)
    return Other;
  return allowedByComparison(T, Truth, Side, Other.range());
}

/// Among the values of one sign, magnitudes are ordered as their bits are. So
/// the answer can only change at the other operand's magnitude and at infinity.
ValueSet Inverter::ofFloatComparison() const {
  const APInt *Known = Other.single();
  if (!Known || !APFloat::isIEEELikeFP(floatSemantics(Width)))
    return anything();
  APInt Sign = APInt::getSignMask(Width),
        Infinity = APFloat::getInf(floatSemantics(Width)).bitcastToAPInt(),
        Magnitude = APIntOps::umin(*Known & ~Sign, Infinity);
  APInt Cuts[] = {APInt::getZero(Width), Magnitude, Magnitude + 1, Infinity + 1,
                  Sign};
  ValueSet Hull = ValueSet::none(Width);
  for (const APInt &Half : {Cuts[0], Sign})
    for (auto [From, To] : zip(Cuts, drop_begin(Cuts))) {
      APInt First = Half + From;
      if (From != To &&
          Result.contains(foldBinary(T->op(), Side ? *Known : First,
                                     Side ? First : *Known)))
        Hull = Hull | (Own & ConstantRange(First, Half + To));
    }
  return Hull;
}

ValueSet Inverter::ofOverflow() const {
  const APInt *Known = Other.single();
  if (!Known || (T->op() == Op::SubOverflows && Side))
    return anything();
  ConstantRange Safe = ConstantRange::makeExactNoWrapRegion(
      T->op() == Op::AddOverflows   ? Instruction::Add
      : T->op() == Op::SubOverflows ? Instruction::Sub
                                    : Instruction::Mul,
      *Known, OverflowingBinaryOperator::NoSignedWrap);
  return Result.single()->isOne() ? Safe.inverse() : Safe;
}

ValueSet Inverter::ofExtension() const {
  ConstantRange All = ConstantRange::getFull(Width);
  ConstantRange Image = T->op() == Op::ZExt ? All.zeroExtend(T->width())
                                            : All.signExtend(T->width());
  // A range that covers both ends of the image leaves out one piece of it.
  ConstantRange Excluded = Result.range().inverse();
  ValueSet Set = Image.contains(Excluded)
                     ? Excluded.truncate(Width).inverse()
                     : Result.range().intersectWith(Image).truncate(Width);
  if (Result.hasPattern())
    Set.narrow(Result.bits().trunc(Width));
  return Set;
}

ValueSet Inverter::ofExtract() const {
  KnownBits Bits(Width);
  Bits.insertBits(Result.bits(), T->lowBit());
  ValueSet Set = nonzeroIfResultIs() & Bits;
  if (T->lowBit())
    return Set;
  if (!Own.range().isWrappedSet())
    Set.narrow(between(Result.range().getUnsignedMin().zext(Width),
                       APInt::getAllOnes(Width)));
  if (Own.range().getActiveBits() <= T->width())
    Set.narrow(Result.range().zeroExtend(Width));
  else if (Own.range().getMinSignedBits() <= T->width())
    Set.narrow(Result.range().signExtend(Width));
  return Set;
}

ValueSet Inverter::ofConcat() const {
  unsigned LowBit = Side ? 0 : Other.width();
  ConstantRange Shifted =
      Side ? Result.range() : Result.range().lshr(APInt(T->width(), LowBit));
  return ValueSet(Result.bits().extractBits(Width, LowBit)) &
         Shifted.truncate(Width);
}

/// Drops the indices at either end whose entries do not fit.
ValueSet Inverter::ofLookup() const {
  constexpr unsigned MaxEntriesRead = 256;
  APInt First = Own.range().getUnsignedMin(),
        Last = Own.range().getUnsignedMax();
  auto Fits = [&](const APInt &Index) {
    return Result.contains(foldLookup(T->table(), Index));
  };
  size_t Size = T->table().Entries.size();
  if (Last.uge(Size) && !Fits(Last)) {
    if (First.uge(Size))
      return ValueSet::none(Width);
    Last = Size - 1;
  }
  for (unsigned I = 0; I != MaxEntriesRead && !Fits(First); ++I, ++First)
    if (First == Last)
      return ValueSet::none(Width);
  for (unsigned I = 0; I != MaxEntriesRead && First != Last && !Fits(Last); ++I)
    --Last;
  return between(First, Last);
}

ValueSet Inverter::invert() const {
  switch (T->op()) {
  case Op::Not:
    return ValueSet(Result.range().binaryNot()) &
           bitsFromOperands(T, Result, Result);
  case Op::And:
  case Op::Or:
    return ofAndOr();
  case Op::Xor:
    return Result.bits() ^ Other.bits();
  case Op::Add:
  case Op::Sub:
  case Op::Offset:
    return ofSum();
  case Op::Mul:
    return Other.single() ? ofProduct(*Other.single()) : nonzeroIfResultIs();
  case Op::UDiv:
  case Op::SDiv:
    return ofDivision();
  case Op::URem:
  case Op::SRem:
    return ofRemainder();
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return ofShift();
  case Op::Eq:
  case Op::Ult:
  case Op::Slt:
    return ofComparison();
  case Op::AddOverflows:
  case Op::SubOverflows:
  case Op::MulOverflows:
    return ofOverflow();
  case Op::ZExt:
  case Op::SExt:
    return ofExtension();
  case Op::Extract:
    return ofExtract();
  case Op::Concat:
    return ofConcat();
  case Op::Lookup:
    return ofLookup();
  case Op::FEq:
  case Op::FLt:
    return ofFloatComparison();
  case Op::Popcount:
    return nonzeroIfResultIs();
  default:
    return anything();
  }
}

ValueSet refute::preimage(Term T, unsigned Side, const ValueSet &Result,
                          const ValueSet &Own, const ValueSet &Other) {
  if (Result.isAll())
    return ValueSet::all(Own.width());
  return Inverter{T, Side, Result, Own, Other}.invert();
}

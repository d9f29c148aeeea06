//===- Ranges.cpp - Interval arithmetic on terms --------------------------===//
//
// ConstantRange leaves out the results that LLVM IR does not define. Terms
// define them all, so they are added here.
//
//===----------------------------------------------------------------------===//

#include "refute/Logic/Ranges.h"
#include "refute/Logic/Fold.h"
#include "llvm/ADT/SmallVector.h"

using namespace llvm;
using namespace refute;

APInt refute::nearestMember(const ConstantRange &Range, const APInt &Value) {
  if (Range.contains(Value))
    return Value;
  APInt Last = Range.getUpper() - 1;
  return (Range.getLower() - Value).ule(Value - Last) ? Range.getLower() : Last;
}

static CmpInst::Predicate predicateOf(Term Comparison, bool Truth) {
  switch (Comparison->op()) {
  case Op::Eq:
    return Truth ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE;
  case Op::Ult:
    return Truth ? CmpInst::ICMP_ULT : CmpInst::ICMP_UGE;
  default:
    return Truth ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGE;
  }
}

ConstantRange refute::allowedByComparison(Term Comparison, bool Truth,
                                          unsigned Side,
                                          const ConstantRange &Other) {
  CmpInst::Predicate P = predicateOf(Comparison, Truth);
  return ConstantRange::makeAllowedICmpRegion(
      Side ? CmpInst::getSwappedPredicate(P) : P, Other);
}

static ConstantRange truthRange(bool AlwaysTrue, bool AlwaysFalse) {
  return AlwaysTrue || AlwaysFalse ? ConstantRange(APInt(1, AlwaysTrue))
                                   : ConstantRange::getFull(1);
}

static ConstantRange divisionRange(Op O, const ConstantRange &A,
                                   const ConstantRange &B) {
  unsigned Width = A.getBitWidth();
  APInt Zero = APInt::getZero(Width), Ones = APInt::getAllOnes(Width),
        Min = APInt::getSignedMinValue(Width);
  ConstantRange Result = O == Op::UDiv   ? A.udiv(B)
                         : O == Op::SDiv ? A.sdiv(B)
                         : O == Op::URem ? A.urem(B)
                                         : A.srem(B);
  if (A.contains(Min) && B.contains(Ones))
    Result = Result.unionWith(foldBinary(O, Min, Ones));
  if (!B.contains(Zero))
    return Result;
  if (O == Op::URem || O == Op::SRem)
    return Result.unionWith(A);
  Result = Result.unionWith(Ones);
  return O == Op::SDiv ? Result.unionWith(APInt(Width, 1)) : Result;
}

static ConstantRange shiftRange(Op O, const ConstantRange &A,
                                const ConstantRange &B) {
  unsigned Width = A.getBitWidth();
  APInt Last(Width, Width - 1);
  ConstantRange Amount =
      ConstantRange::getNonEmpty(APIntOps::umin(B.getUnsignedMin(), Last),
                                 APIntOps::umin(B.getUnsignedMax(), Last) + 1);
  if (O == Op::AShr)
    return A.ashr(Amount);
  ConstantRange Result = O == Op::LShr ? A.lshr(Amount) : A.shl(Amount);
  if (const APInt *By = onlyMember(Amount); By && O == Op::Shl)
    Result = Result.intersectWith(A.multiply(APInt(Width, 1).shl(*By)));
  return B.getUnsignedMax().ugt(Last) ? Result.unionWith(APInt::getZero(Width))
                                      : Result;
}

static ConstantRange overflowRange(Op O, const ConstantRange &A,
                                   const ConstantRange &B) {
  // The extremes of a sum, a difference or a product are at the corners.
  for (const APInt &X : {A.getSignedMin(), A.getSignedMax()})
    for (const APInt &Y : {B.getSignedMin(), B.getSignedMax()})
      if (foldBinary(O, X, Y).isOne())
        return ConstantRange::getFull(1);
  return APInt(1, 0);
}

static ConstantRange concatRange(const ConstantRange &High,
                                 const ConstantRange &Low) {
  return ConstantRange::getNonEmpty(
      High.getUnsignedMin().concat(Low.getUnsignedMin()),
      High.getUnsignedMax().concat(Low.getUnsignedMax()) + 1);
}

static ConstantRange binaryRange(Term T, const ConstantRange &A,
                                 const ConstantRange &B) {
  if (A.isEmptySet() || B.isEmptySet())
    return ConstantRange::getEmpty(T->width());
  Op O = T->op();
  const APInt *X = onlyMember(A), *Y = onlyMember(B);
  if (X && Y)
    return foldBinary(O, *X, *Y);
  if (A.getBitWidth() == 1 && (O == Op::And || O == Op::Or)) {
    const APInt *Known = X ? X : Y;
    bool Decides = Known && Known->isOne() == (O == Op::Or);
    return Decides ? ConstantRange(*Known) : ConstantRange::getFull(1);
  }
  switch (O) {
  case Op::And:
    return A.binaryAnd(B);
  case Op::Or:
    return A.binaryOr(B);
  case Op::Xor:
    return A.binaryXor(B);
  case Op::Add:
  case Op::Offset:
    return A.add(B);
  case Op::Sub:
    return A.sub(B);
  case Op::Mul:
    return A.multiply(B);
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
    return divisionRange(O, A, B);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return shiftRange(O, A, B);
  case Op::Eq:
  case Op::Ult:
  case Op::Slt:
    return truthRange(A.icmp(predicateOf(T, true), B),
                      A.icmp(predicateOf(T, false), B));
  case Op::AddOverflows:
  case Op::SubOverflows:
  case Op::MulOverflows:
    return overflowRange(O, A, B);
  case Op::Concat:
    return concatRange(A, B);
  default:
    return ConstantRange::getFull(T->width());
  }
}

static ConstantRange lookupRange(const LookupTable &Table,
                                 const ConstantRange &Index) {
  constexpr uint64_t MaxEntriesRead = 64;
  uint64_t Size = Table.Entries.size(),
           First = Index.getUnsignedMin().getLimitedValue(Size),
           Last = Index.getUnsignedMax().getLimitedValue(Size);
  unsigned Width = Table.Range.getBitWidth();
  ConstantRange Result = Table.Range;
  if (Last - First < MaxEntriesRead) {
    Result = ConstantRange::getEmpty(Width);
    for (uint64_t I = First; I <= Last && I < Size; ++I)
      Result = Result.unionWith(Table.Entries[I]);
    Result = Result.intersectWith(Table.Range);
  }
  return Last == Size ? Result.unionWith(APInt::getZero(Width)) : Result;
}

static ConstantRange unaryRange(Term T, const ConstantRange &A) {
  unsigned Width = T->width();
  if (A.isEmptySet())
    return ConstantRange::getEmpty(Width);
  if (const APInt *X = onlyMember(A))
    return fold(T, *X, *X, *X);
  switch (T->op()) {
  case Op::Not:
    return A.binaryNot();
  case Op::Popcount:
    return A.ctpop();
  case Op::LeadingZeros:
    return A.ctlz();
  case Op::TrailingZeros:
    return A.cttz();
  case Op::ZExt:
    return A.zeroExtend(Width);
  case Op::SExt:
    return A.signExtend(Width);
  case Op::Extract:
    return (T->lowBit() ? A.lshr(APInt(A.getBitWidth(), T->lowBit())) : A)
        .truncate(Width);
  case Op::Lookup:
    return lookupRange(T->table(), A);
  default:
    return ConstantRange::getFull(Width);
  }
}

namespace {

/// Finds the range of an Ite, with each arm narrowed by the comparisons that
/// lead to it. This is what bounds a clamp, a minimum or a maximum.
class ArmRanges {
public:
  explicit ArmRanges(RangeSource RangeOf) : RangeOf(RangeOf) {}

  ConstantRange ofIte(Term T, unsigned Depth) {
    Term Condition = T->operand(0);
    ConstantRange Result = ConstantRange::getEmpty(T->width());
    for (bool Truth : {true, false}) {
      if (!RangeOf(Condition).contains(APInt(1, Truth)))
        continue;
      size_t Outer = Guards.size();
      assume(Condition, Truth, MaxDepth);
      Result = Result.unionWith(of(T->operand(Truth ? 1 : 2), Depth));
      Guards.truncate(Outer);
    }
    return Result;
  }

  /// How far it looks into an arm, and into a condition.
  static constexpr unsigned MaxDepth = 3;

private:
  void assume(Term Condition, bool Truth, unsigned Depth) {
    if (isComparison(Condition))
      Guards.push_back({Condition, Truth});
    else if (Depth && Condition->op() == Op::Not)
      assume(Condition->operand(0), !Truth, Depth - 1);
    else if (Depth && Condition->op() == (Truth ? Op::And : Op::Or))
      for (Term Operand : Condition->operands())
        assume(Operand, Truth, Depth - 1);
  }

  ConstantRange of(Term T, unsigned Depth) {
    ConstantRange Result = RangeOf(T);
    bool Related = false;
    for (auto [Guard, Truth] : Guards) {
      if (!(Guard->variableMask() & T->variableMask()))
        continue;
      Related = true;
      for (unsigned Side : {0, 1}) {
        Term Compared = Guard->operand(Side);
        bool Shifted = Compared->op() == Op::Add && Compared->operand(0) == T;
        if (Compared != T && !Shifted)
          continue;
        ConstantRange Allowed = allowedByComparison(
            Guard, Truth, Side, RangeOf(Guard->operand(1 - Side)));
        Result = Result.intersectWith(
            Shifted ? Allowed.sub(RangeOf(Compared->operand(1))) : Allowed);
      }
    }
    if (!Related || !Depth || T->isVariable())
      return Result;
    if (T->op() == Op::Ite)
      return Result.intersectWith(ofIte(T, Depth - 1));
    ConstantRange First = of(T->operand(0), Depth - 1);
    if (T->operands().size() == 1)
      return Result.intersectWith(unaryRange(T, First));
    return Result.intersectWith(
        binaryRange(T, First, of(T->operand(1), Depth - 1)));
  }

  RangeSource RangeOf;
  SmallVector<std::pair<Term, bool>, 8> Guards;
};

} // namespace

ConstantRange refute::rangeFromSubterms(Term T, RangeSource RangeOf) {
  switch (T->op()) {
  case Op::Constant:
    return T->value();
  case Op::Variable:
    return T->domain();
  case Op::Ite:
    return ArmRanges(RangeOf).ofIte(T, ArmRanges::MaxDepth);
  default:
    if (T->operands().size() == 1)
      return unaryRange(T, RangeOf(T->operand(0)));
    return binaryRange(T, RangeOf(T->operand(0)), RangeOf(T->operand(1)));
  }
}

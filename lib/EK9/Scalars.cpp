//===- Scalars.cpp - The operators of Integer, Float and Boolean ----------===//

#include "Scalars.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace refute::ek9 {

static bool isFloat(const Value *V) { return V->getType()->isDoubleTy(); }

llvm::Type *ScalarBuilder::typeOf(TypeKind Kind) {
  if (Kind == TypeKind::Float)
    return getDoubleTy();
  return Kind == TypeKind::Boolean ? getInt1Ty() : getInt64Ty();
}

Scalar ScalarBuilder::literal(TypeKind Kind, uint64_t Bits) {
  if (Kind == TypeKind::Float)
    return known(ConstantFP::get(getDoubleTy(), bit_cast<double>(Bits)));
  return known(ConstantInt::get(typeOf(Kind), Bits));
}

Scalar ScalarBuilder::toFloat(Scalar S) {
  return isFloat(S.Value)
             ? S
             : Scalar{CreateSIToFP(S.Value, getDoubleTy()), S.IsUnset};
}

void ScalarBuilder::promote(Scalar &Left, Scalar &Right) {
  if (isFloat(Left.Value) || isFloat(Right.Value)) {
    Left = toFloat(Left);
    Right = toFloat(Right);
  }
}

Value *ScalarBuilder::isFinite(Value *Number) {
  if (!isFloat(Number))
    return getTrue();
  Value *Above = CreateFCmpOGT(
      Number, ConstantFP::getInfinity(getDoubleTy(), /*Negative=*/true));
  return CreateAnd(
      Above, CreateFCmpOLT(Number, ConstantFP::getInfinity(getDoubleTy())));
}

Scalar ScalarBuilder::select(Value *Condition, Scalar Then, Scalar Else) {
  return {CreateSelect(Condition, Then.Value, Else.Value),
          CreateSelect(Condition, Then.IsUnset, Else.IsUnset)};
}

/// Whether \p V adds a number so small that a finite sum can only round back to
/// the largest float. Tests for overflow are costly to solve.
static bool isSafeSum(Value *V) {
  using namespace PatternMatch;
  auto IsSmall = [](Value *Term) {
    const APFloat *Number = nullptr;
    return isa<SIToFPInst>(Term) ||
           (match(Term, m_APFloat(Number)) && abs(*Number) < APFloat(1e290));
  };
  return match(V, m_CombineOr(m_FAdd(m_Value(), m_Value()),
                              m_FSub(m_Value(), m_Value()))) &&
         any_of(cast<Instruction>(V)->operands(), IsSmall);
}

Scalar ScalarBuilder::result(Value *V, Scalar Left, Scalar Right) {
  Value *Inherited = CreateOr(Left.IsUnset, Right.IsUnset);
  if (isSafeSum(V))
    return {V, Inherited};
  return {V, CreateOr(Inherited, CreateNot(isFinite(V)))};
}

Scalar ScalarBuilder::unary(Operator Op, Scalar S) {
  Value *Zero = Constant::getNullValue(S.Value->getType());
  auto Negated = [&] {
    return isFloat(S.Value) ? CreateFNeg(S.Value) : CreateNeg(S.Value);
  };
  switch (Op) {
  case Operator::IsSet:
    return known(CreateNot(S.IsUnset));
  case Operator::Not:
    return {CreateNot(S.Value), S.IsUnset};
  case Operator::Negate:
    return {Negated(), S.IsUnset};
  case Operator::Abs: {
    Value *IsNegative = compare(Operator::Lt, S.Value, Zero);
    return {CreateSelect(IsNegative, Negated(), S.Value), S.IsUnset};
  }
  case Operator::IsEmpty:
    return binary(Operator::Eq, S, known(Zero));
  case Operator::Promote:
    return toFloat(S);
  case Operator::Increment:
    return binary(Operator::Add, S, known(getInt64(1)));
  case Operator::Decrement:
    return binary(Operator::Sub, S, known(getInt64(1)));
  default:
    llvm_unreachable("not a unary operator");
  }
}

Value *ScalarBuilder::compare(Operator Op, Value *Left, Value *Right) {
  using P = CmpInst::Predicate;
  // In the order of the operators.
  static constexpr std::pair<P, P> Predicates[] = {
      {P::ICMP_EQ, P::FCMP_OEQ},  {P::ICMP_NE, P::FCMP_UNE},
      {P::ICMP_SLT, P::FCMP_OLT}, {P::ICMP_SLE, P::FCMP_OLE},
      {P::ICMP_SGT, P::FCMP_OGT}, {P::ICMP_SGE, P::FCMP_OGE}};
  auto [OnIntegers, OnFloats] =
      Predicates[to_underlying(Op) - to_underlying(Operator::Eq)];
  return CreateCmp(isFloat(Left) ? OnFloats : OnIntegers, Left, Right);
}

Value *ScalarBuilder::compute(Operator Op, Value *Left, Value *Right) {
  switch (Op) {
  case Operator::Add:
    return isFloat(Left) ? CreateFAdd(Left, Right) : CreateAdd(Left, Right);
  case Operator::Sub:
    return isFloat(Left) ? CreateFSub(Left, Right) : CreateSub(Left, Right);
  case Operator::Mul:
    return isFloat(Left) ? CreateFMul(Left, Right) : CreateMul(Left, Right);
  case Operator::And:
    return CreateAnd(Left, Right);
  case Operator::Or:
    return CreateOr(Left, Right);
  case Operator::Xor:
    return CreateXor(Left, Right);
  case Operator::Compare: {
    Value *Above = CreateZExt(compare(Operator::Gt, Left, Right), getInt64Ty());
    return CreateSelect(compare(Operator::Lt, Left, Right),
                        Constant::getAllOnesValue(getInt64Ty()), Above);
  }
  default:
    return compare(Op, Left, Right);
  }
}

Scalar ScalarBuilder::binary(Operator Op, Scalar Left, Scalar Right) {
  promote(Left, Right);
  if (Op != Operator::Least && Op != Operator::Greatest)
    return result(compute(Op, Left.Value, Right.Value), Left, Right);
  // These prefer an operand that is set.
  Value *Wins = compare(Op == Operator::Least ? Operator::Lt : Operator::Gt,
                        Left.Value, Right.Value);
  return select(isTrue({CreateOr(Right.IsUnset, Wins), Left.IsUnset}), Left,
                Right);
}

Scalar ScalarBuilder::logical(Operator Op, Scalar Left, Scalar Right) {
  Value *RightCounts = Op == Operator::And ? Left.Value : CreateNot(Left.Value);
  return {compute(Op, Left.Value, Right.Value),
          CreateOr(Left.IsUnset, CreateAnd(RightCounts, Right.IsUnset))};
}

std::pair<Scalar, Instruction *> ScalarBuilder::divide(Operator Op, Scalar Left,
                                                       Scalar Right) {
  Scalar One = literal(TypeKind::Integer, 1);
  promote(Right, One);
  Right.Value = CreateSelect(Right.IsUnset, One.Value, Right.Value);
  promote(Left, Right);
  Value *Divisor = Right.Value;
  // The division is not left to the folder, which would make poison of `1 / 0`.
  if (isFloat(Divisor)) {
    Instruction *Site = Insert(BinaryOperator::CreateFDiv(Left.Value, Divisor));
    return {result(Site, Left, Right), Site};
  }

  // MIN / -1 wraps in EK9, but is undefined in LLVM.
  Value *Negates =
      CreateICmpEQ(Divisor, Constant::getAllOnesValue(getInt64Ty()));
  Value *Zero = getInt64(0);
  Instruction *Site = Insert(BinaryOperator::Create(
      Op == Operator::Div ? Instruction::SDiv : Instruction::SRem,
      CreateSelect(Negates, Zero, Left.Value), Divisor));
  Value *V = Site;
  if (Op == Operator::Div && Negates != getFalse())
    V = CreateSelect(Negates, CreateNeg(Left.Value), Site);
  if (Op == Operator::Mod) {
    // The result takes the sign of the divisor.
    Value *Below = CreateICmpSLT(Site, Zero),
          *Above = CreateICmpSGT(Site, Zero);
    Value *Differs = CreateSelect(CreateICmpSLT(Divisor, Zero), Above, Below);
    V = CreateSelect(Differs, CreateAdd(Site, Divisor), Site);
  }
  return {result(V, Left, Right), Site};
}

} // namespace refute::ek9

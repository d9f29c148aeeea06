//===- IntrinsicValues.cpp - Intrinsics without effects -------------------===//

#include "refute/Census/Intrinsics.h"
#include "refute/Symbolic/ValueEncoder.h"

using namespace llvm;
using namespace refute;

Term ValueEncoder::intrinsic(const IntrinsicInst &Call,
                             ArrayRef<Term> Operands) {
  if (Operands.empty() || !isModelled(Call.getType()) ||
      !isModelled(Call.getArgOperand(0)->getType()))
    return nullptr;
  if (const auto *Checked = dyn_cast<WithOverflowInst>(&Call)) {
    if (Checked->getLHS()->getType()->isVectorTy())
      return nullptr;
    Term Overflows = checkedArithmetic(*Checked, Operands[0], Operands[1]);
    Op O = Checked->getBinaryOp() == Instruction::Add   ? Op::Add
           : Checked->getBinaryOp() == Instruction::Sub ? Op::Sub
                                                        : Op::Mul;
    Type *Pair = Call.getType();
    Term Result =
        insert(Arena.constant(widthOf(Pair), 0),
               Arena.binary(O, Operands[0], Operands[1]), lowBitOf(Pair, 0U));
    return insert(Result, Overflows, lowBitOf(Pair, 1U));
  }
  if (lanesOf(Call.getType()) != lanesOf(Call.getArgOperand(0)->getType()) ||
      (Call.getType()->isVectorTy() &&
       Call.getCalledFunction()->isTargetIntrinsic()))
    return nullptr;
  return byLanes(Call, Operands, [&](ArrayRef<Term> Parts) {
    return scalarIntrinsic(Call, Parts);
  });
}

/// Whether the operation of \p Call overflows.
Term ValueEncoder::checkedArithmetic(const BinaryOpIntrinsic &Call, Term A,
                                     Term B) {
  switch (Call.getBinaryOp()) {
  case Instruction::Add:
    return Call.isSigned() ? Arena.binary(Op::AddOverflows, A, B)
                           : Arena.binary(Op::Ult, Arena.add(A, B), A);
  case Instruction::Sub:
    return Arena.binary(Call.isSigned() ? Op::SubOverflows : Op::Ult, A, B);
  default:
    if (Call.isSigned())
      return Arena.binary(Op::MulOverflows, A, B);
    unsigned Width = A->width();
    Term Product = Arena.binary(Op::Mul, Arena.resize(A, 2 * Width, false),
                                Arena.resize(B, 2 * Width, false));
    return Arena.makeNot(Arena.isZero(Arena.extract(Product, Width, Width)));
  }
}

/// \p A with its pieces of \p Bits bits in reverse order.
Term ValueEncoder::reversed(Term A, unsigned Bits) {
  Term Result = Arena.extract(A, 0, Bits);
  for (unsigned Low = Bits; Low != A->width(); Low += Bits)
    Result = Arena.binary(Op::Concat, Result, Arena.extract(A, Low, Bits));
  return Result;
}

Term ValueEncoder::magnitude(Term A) {
  Term Zero = Arena.constant(A->width(), 0);
  return Arena.ite(Arena.binary(Op::Slt, A, Zero), Arena.sub(Zero, A), A);
}

static Term funnelShift(TermArena &Arena, bool Left, ArrayRef<Term> Operands) {
  unsigned Width = Operands[0]->width();
  Term Count =
      Arena.binary(Op::URem, Operands[2], Arena.constant(Width, Width));
  Term Shifted =
      Arena.binary(Left ? Op::Shl : Op::LShr,
                   Arena.binary(Op::Concat, Operands[0], Operands[1]),
                   Arena.resize(Count, 2 * Width, false));
  return Arena.extract(Shifted, Left ? Width : 0, Width);
}

Term ValueEncoder::scalarIntrinsic(const IntrinsicInst &Call,
                                   ArrayRef<Term> Operands) {
  Term A = Operands[0], Zero = Arena.constant(A->width(), 0);
  if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Call))
    return Arena.ite(Arena.compare(Extreme->getPredicate(), A, Operands[1]), A,
                     Operands[1]);
  if (returnsFirstArgument(Call))
    return A;
  switch (Intrinsic::ID Id = Call.getIntrinsicID()) {
  case Intrinsic::abs:
    return magnitude(A);
  case Intrinsic::fabs:
    return Arena.binary(Op::And, A,
                        Arena.constant(APInt::getSignedMaxValue(A->width())));
  case Intrinsic::fmuladd: {
    // The target may round only once. A replay checks that it does not matter.
    Term Product = Arena.binary(Op::FMul, A, Operands[1]);
    Term Sum = Arena.binary(Op::FAdd, Product, Operands[2]);
    Term Fused = Run.Variables.opaque(A->width(), &Call);
    return Arena.ite(Run.Variables.opaque(1, &Call), Fused, Sum);
  }
  case Intrinsic::ctpop:
    return Arena.unary(Op::Popcount, A);
  case Intrinsic::ctlz:
    return Arena.unary(Op::LeadingZeros, A);
  case Intrinsic::cttz:
    return Arena.unary(Op::TrailingZeros, A);
  case Intrinsic::bswap:
    return reversed(A, 8);
  case Intrinsic::bitreverse:
    return reversed(A, 1);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(Arena, Id == Intrinsic::fshl, Operands);
  case Intrinsic::uadd_sat:
  case Intrinsic::usub_sat: {
    Term Overflows =
        checkedArithmetic(cast<BinaryOpIntrinsic>(Call), A, Operands[1]);
    return Id == Intrinsic::usub_sat
               ? Arena.ite(Overflows, Zero, Arena.sub(A, Operands[1]))
               : Arena.ite(Overflows, Arena.makeNot(Zero),
                           Arena.add(A, Operands[1]));
  }
  default:
    return nullptr;
  }
}

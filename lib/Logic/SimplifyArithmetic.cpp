//===- SimplifyArithmetic.cpp - Rules of sums and products ----------------===//

#include "Simplifier.h"

using namespace llvm;
using namespace refute;

Term Simplifier::offset(Term Base, Term Distance) {
  if (Base->op() == Op::Offset) {
    Distance = spend() ? binary(Op::Add, Base->operand(1), Distance)
                       : Table.operation(Op::Add, Base->width(),
                                         {Base->operand(1), Distance});
    Base = Base->operand(0);
  }
  if (Distance->isZero())
    return Base;
  if (Base->isConstant() && Distance->isConstant())
    return constant(Base->value() + Distance->value());
  return Table.operation(Op::Offset, Base->width(), {Base, Distance});
}

Term Simplifier::simplifyAdd(Term A, Term B) {
  if (B->isZero())
    return A;
  if (A->op() == Op::Offset)
    return offset(A, B);
  if (B->op() == Op::Offset)
    return offset(B, A);
  if (B->isConstant())
    return hasConstant(A, Op::Add)
               ? binary(Op::Add, A->operand(0), constantOf(A) + B->value())
               : nullptr;
  for (auto [X, Y] : {std::pair(A, B), std::pair(B, A)}) {
    if (hasConstant(X, Op::Add))
      return binary(Op::Add, binary(Op::Add, X->operand(0), Y), X->operand(1));
    if (isNegation(X))
      return binary(Op::Sub, Y, X->operand(1));
    if (X->op() == Op::Sub && X->operand(1) == Y)
      return X->operand(0);
  }
  return nullptr;
}

/// Simplifies A - B where the two have an addend in common.
Term Simplifier::cancel(Term A, Term B) {
  if (Term Rest = otherOperand(A, Op::Add, B))
    return Rest;
  if (Term Rest = otherOperand(B, Op::Add, A))
    return negate(Rest);
  if (A->op() == Op::Sub && A->operand(0) == B)
    return negate(A->operand(1));
  if (B->op() == Op::Sub && B->operand(0) == A)
    return B->operand(1);
  if (A->op() == Op::Add)
    for (unsigned I : {0, 1})
      if (Term Rest = otherOperand(B, Op::Add, A->operand(I)))
        return binary(Op::Sub, A->operand(1 - I), Rest);
  return nullptr;
}

Term Simplifier::simplifySub(Term A, Term B) {
  if (A == B)
    return zero(A->width());
  if (B->isZero())
    return A;
  if (baseOf(A) == baseOf(B)) {
    Term Distance = distanceOf(A);
    return binary(Op::Sub, Distance, distanceOf(B));
  }
  if (A->op() == Op::Offset)
    return offset(A->operand(0), binary(Op::Sub, A->operand(1), B));
  if (B->isConstant())
    return binary(Op::Add, A, -B->value());
  if (hasConstant(A, Op::Add))
    return binary(Op::Add, binary(Op::Sub, A->operand(0), B), A->operand(1));
  if (hasConstant(B, Op::Add)) {
    Term Difference = binary(Op::Sub, A, B->operand(0));
    return binary(Op::Add, Difference, -constantOf(B));
  }
  if (A->isConstant() && !A->isZero())
    return binary(Op::Add, negate(B), A);
  if (isNegation(B))
    return binary(Op::Add, A, B->operand(1));
  return cancel(A, B);
}

Term Simplifier::simplifyMul(Term A, Term B) {
  if (!B->isConstant())
    return nullptr;
  const APInt &C = B->value();
  if (C.isZero())
    return B;
  if (C.isOne())
    return A;
  if (C.isAllOnes())
    return negate(A);
  if (hasConstant(A, Op::Mul))
    return binary(Op::Mul, A->operand(0), constantOf(A) * C);
  if (hasConstant(A, Op::Add))
    return binary(Op::Add, binary(Op::Mul, A->operand(0), B),
                  constantOf(A) * C);
  return nullptr;
}

Term Simplifier::simplifyDivision(Op O, Term A, Term B) {
  bool IsRemainder = O == Op::URem || O == Op::SRem;
  if (IsRemainder && (A == B || A->isZero()))
    return zero(A->width());
  if (!B->isConstant())
    return nullptr;
  const APInt &C = B->value();
  if (C.isOne())
    return IsRemainder ? zero(A->width()) : A;
  if (!C.isPowerOf2())
    return nullptr;
  if (IsRemainder && TermTable::lowZeros(A) >= C.logBase2())
    return zero(A->width());
  if (O == Op::URem)
    return binary(Op::And, A, C - 1);
  if (O == Op::UDiv)
    return binary(Op::LShr, A, APInt(A->width(), C.logBase2()));
  return nullptr;
}

Term Simplifier::simplifyShift(Op O, Term A, Term B) {
  if (A->isZero() || B->isZero())
    return A;
  if (!B->isConstant())
    return nullptr;
  unsigned Width = A->width();
  const APInt &Amount = B->value();
  if (Amount.uge(Width))
    return O == Op::AShr ? binary(O, A, APInt(Width, Width - 1)) : zero(Width);
  if (hasConstant(A, O))
    return binary(O, A->operand(0), Amount.uadd_sat(constantOf(A)));
  APInt All = APInt::getAllOnes(Width);
  if (Term Trimmed = trim(A, O == Op::Shl ? All.lshr(Amount) : All.shl(Amount));
      Trimmed != A)
    return binary(O, Trimmed, B);
  if (O == Op::Shl && hasConstant(A, Op::Add))
    return binary(Op::Add, binary(O, A->operand(0), B),
                  constantOf(A).shl(Amount));
  return nullptr;
}

/// A bound on the bits that \p T needs as a signed number.
static unsigned significantBits(Term T) {
  if (T->isConstant())
    return T->value().getSignificantBits();
  if (isExtension(T))
    return T->operand(0)->width() + (T->op() == Op::ZExt);
  return T->width();
}

Term Simplifier::simplifyOverflow(Op O, Term A, Term B) {
  unsigned BitsA = significantBits(A), BitsB = significantBits(B);
  unsigned Needed =
      O == Op::MulOverflows ? BitsA + BitsB : std::max(BitsA, BitsB) + 1;
  if (Needed <= A->width() || B->isZero() || (O == Op::SubOverflows && A == B))
    return Table.truth(false);
  return nullptr;
}

//===- SimplifyComparison.cpp - Rules of comparisons ----------------------===//

#include "Simplifier.h"

using namespace llvm;
using namespace refute;

/// Compares two extensions of one kind at the wider of their original widths.
Term Simplifier::narrowComparison(Op O, Term A, Term B) {
  if (!isExtension(A) || A->op() != B->op())
    return nullptr;
  Op Extension = A->op();
  unsigned Width = std::max(A->operand(0)->width(), B->operand(0)->width());
  A = convert(Extension, A->operand(0), Width);
  B = convert(Extension, B->operand(0), Width);
  return binary(O == Op::Slt && Extension == Op::ZExt ? Op::Ult : O, A, B);
}

/// Whether \p C is a value that the extension \p T has for some operand.
static bool isInImage(Term T, const APInt &C) {
  unsigned Width = T->operand(0)->width();
  return T->op() == Op::ZExt ? C.isIntN(Width) : C.isSignedIntN(Width);
}

Term Simplifier::equalsConstant(Term A, const APInt &C) {
  if (A->width() == 1)
    return C.isOne() ? A : makeNot(A);
  if (C.countr_zero() < TermTable::lowZeros(A))
    return Table.truth(false);
  if (A->isVariable())
    return nullptr;

  Term X = A->operand(0);
  switch (A->op()) {
  case Op::Not:
    return binary(Op::Eq, X, ~C);
  case Op::Add:
    return hasConstant(A, Op::Add) ? binary(Op::Eq, X, C - constantOf(A))
                                   : nullptr;
  case Op::Offset:
    return X->isConstant() ? binary(Op::Eq, A->operand(1), C - X->value())
                           : nullptr;
  case Op::Sub:
    if (isNegation(A))
      return binary(Op::Eq, A->operand(1), -C);
    return C.isZero() ? binary(Op::Eq, X, A->operand(1)) : nullptr;
  case Op::Xor:
    if (hasConstant(A, Op::Xor))
      return binary(Op::Eq, X, C ^ constantOf(A));
    return C.isZero() ? binary(Op::Eq, X, A->operand(1)) : nullptr;
  case Op::And:
    if (!hasConstant(A, Op::And))
      return nullptr;
    if (!C.isSubsetOf(constantOf(A)))
      return Table.truth(false);
    // The two ways to test a flag are one term.
    return C.isPowerOf2() && C == constantOf(A)
               ? makeNot(binary(Op::Eq, A, zero(A->width())))
               : nullptr;
  case Op::Or:
    return hasConstant(A, Op::Or) && !constantOf(A).isSubsetOf(C)
               ? Table.truth(false)
               : nullptr;
  case Op::ZExt:
  case Op::SExt:
    return isInImage(A, C) ? binary(Op::Eq, X, C.trunc(X->width()))
                           : Table.truth(false);
  case Op::Ite:
    return mapChoices(A,
                      [&](Term Arm) { return Table.truth(Arm->value() == C); });
  default:
    return nullptr;
  }
}

Term Simplifier::simplifyEq(Term A, Term B) {
  if (A == B)
    return Table.truth(true);
  if (B->isConstant())
    return equalsConstant(A, B->value());
  if (areOpposite(A, B))
    return Table.truth(false);
  if (baseOf(A) == baseOf(B)) {
    Term Distance = distanceOf(A);
    return binary(Op::Eq, Distance, distanceOf(B));
  }
  if (hasConstant(A, Op::Add) && hasConstant(B, Op::Add)) {
    if (A->operand(0)->id() > B->operand(0)->id())
      std::swap(A, B);
    return binary(Op::Eq,
                  binary(Op::Add, A->operand(0), constantOf(A) - constantOf(B)),
                  B->operand(0));
  }
  // B is the later term, so only it can contain the other.
  if (Term Rest = otherOperand(B, Op::Add, A))
    return binary(Op::Eq, Rest, zero(A->width()));
  return narrowComparison(Op::Eq, A, B);
}

static APInt minimum(Op Less, unsigned Width) {
  return Less == Op::Slt ? APInt::getSignedMinValue(Width)
                         : APInt::getZero(Width);
}

Term Simplifier::lessThanConstant(Op O, Term A, const APInt &C) {
  APInt Min = minimum(O, A->width());
  if (C == Min)
    return Table.truth(false);
  if (C == Min + 1)
    return binary(Op::Eq, A, Min);
  if (C == ~Min)
    return makeNot(binary(Op::Eq, A, C));
  if (!isExtension(A))
    return mapChoices(A, [&](Term Arm) { return binary(O, Arm, C); });

  Term X = A->operand(0);
  if (isInImage(A, C))
    return binary(A->op() == Op::ZExt ? Op::Ult : O, X, C.trunc(X->width()));
  if (O == Op::Slt)
    return Table.truth(C.isNonNegative());
  if (A->op() == Op::ZExt)
    return Table.truth(true);
  // C lies between the images of the positive and of the negative values.
  return makeNot(binary(Op::Slt, X, zero(X->width())));
}

Term Simplifier::simplifyLess(Op O, Term A, Term B) {
  if (A == B)
    return Table.truth(false);
  if (B->isConstant())
    return lessThanConstant(O, A, B->value());
  if (!A->isConstant())
    return narrowComparison(O, A, B);
  APInt Next = A->value() + 1;
  if (Next == minimum(O, A->width()))
    return Table.truth(false);
  // Not a step of its own: c < x must have the same fuel as x < c + 1.
  ++Fuel;
  return makeNot(binary(O, B, Next));
}

Term Simplifier::simplifyFloatEq(Term A, Term B) {
  if (!B->isZero())
    return nullptr;
  // Only zero converts to zero.
  if (A->op() == Op::SIToFP || A->op() == Op::UIToFP)
    return binary(Op::Eq, A->operand(0),
                  constant(APInt::getZero(A->operand(0)->width())));
  if (A->op() == Op::Ite &&
      (A->operand(1)->isConstant() || A->operand(2)->isConstant()))
    return ite(A->operand(0), binary(Op::FEq, A->operand(1), B),
               binary(Op::FEq, A->operand(2), B));
  return nullptr;
}

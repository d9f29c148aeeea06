//===- Simplifier.cpp - Dispatch, and rules of logic ----------------------===//

#include "Simplifier.h"
#include "refute/Logic/Fold.h"

using namespace llvm;
using namespace refute;

static bool isCommutative(Op O) {
  switch (O) {
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::Add:
  case Op::Mul:
  case Op::Eq:
  case Op::AddOverflows:
  case Op::MulOverflows:
  case Op::FEq:
    return true;
  default:
    return false;
  }
}

static unsigned resultWidth(Op O, Term A, Term B) {
  if (O == Op::Concat)
    return A->width() + B->width();
  assert(A->width() == B->width() && "operands differ in width");
  bool IsTest =
      (O >= Op::Eq && O <= Op::MulOverflows) || O == Op::FEq || O == Op::FLt;
  return IsTest ? 1 : A->width();
}

Term Simplifier::unary(Op O, Term A) {
  if (A->isConstant())
    return constant(foldUnary(O, A->value(), A->width()));
  if (O == Op::Not && A->op() == Op::Not)
    return A->operand(0);
  return Table.operation(O, A->width(), A);
}

Term Simplifier::binary(Op O, Term A, Term B) {
  unsigned Width = resultWidth(O, A, B);
  if (A->isConstant() && B->isConstant())
    return constant(foldBinary(O, A->value(), B->value()));
  if (O == Op::Offset || (O == Op::Add && A->op() == Op::Offset))
    return offset(A, B);
  if (isCommutative(O) &&
      (A->isConstant() || (!B->isConstant() && A->id() > B->id())))
    std::swap(A, B);
  if (spend())
    if (Term Simpler = simplifyBinary(O, A, B))
      return Simpler;
  return Table.operation(O, Width, {A, B});
}

Term Simplifier::simplifyBinary(Op O, Term A, Term B) {
  switch (O) {
  case Op::And:
  case Op::Or:
    return simplifyAndOr(O, A, B);
  case Op::Xor:
    return simplifyXor(A, B);
  case Op::Add:
    return simplifyAdd(A, B);
  case Op::Sub:
    return simplifySub(A, B);
  case Op::Mul:
    return simplifyMul(A, B);
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
    return simplifyDivision(O, A, B);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return simplifyShift(O, A, B);
  case Op::Eq:
    return simplifyEq(A, B);
  case Op::Ult:
  case Op::Slt:
    return simplifyLess(O, A, B);
  case Op::AddOverflows:
  case Op::SubOverflows:
  case Op::MulOverflows:
    return simplifyOverflow(O, A, B);
  case Op::Concat:
    return simplifyConcat(A, B);
  case Op::FEq:
    return simplifyFloatEq(A, B);
  case Op::FLt:
    return A == B ? Table.truth(false) : nullptr;
  default:
    return nullptr;
  }
}

static Op dualOf(Op O) { return O == Op::And ? Op::Or : Op::And; }

/// Simplifies And or Or where \p A, or its opposite, is an operand of \p B.
/// The comments show the rules for And.
Term Simplifier::absorb(Op O, Term A, Term B) {
  bool Negated = B->op() == Op::Not;
  Term Inner = Negated ? B->operand(0) : B;
  if (Inner->op() != Op::And && Inner->op() != Op::Or)
    return nullptr;
  bool SameOperation = (Inner->op() == O) != Negated;
  for (unsigned I : {0, 1}) {
    Term X = Inner->operand(I), Y = Inner->operand(1 - I);
    if (X != A && !areOpposite(X, A))
      continue;
    // a & (a & y), and a & (a | y).
    if ((X == A) != Negated)
      return SameOperation ? B : A;
    // a & (~a & y).
    if (SameOperation)
      return O == Op::And ? zero(A->width()) : ones(A->width());
    // a & (~a | y) is a & y, but that would hide from the client which
    // condition it added to a path. Only disjunctions are reduced.
    if (O == Op::Or)
      return binary(O, A, Negated ? makeNot(Y) : Y);
  }
  return nullptr;
}

/// (p & x) | (p & y) is p & (x | y): where paths join, what held before they
/// parted is a conjunct again.
Term Simplifier::factor(Term A, Term B) {
  if (A->op() != Op::And)
    return nullptr;
  for (unsigned I : {0, 1})
    if (Term Rest = otherOperand(B, Op::And, A->operand(I)))
      return binary(Op::And, A->operand(I),
                    binary(Op::Or, A->operand(1 - I), Rest));
  return nullptr;
}

Term Simplifier::simplifyAndOr(Op O, Term A, Term B) {
  bool IsAnd = O == Op::And;
  if (B->isConstant()) {
    const APInt &C = B->value();
    if (C.isZero() || C.isAllOnes())
      return C.isZero() == IsAnd ? B : A;
    if (hasConstant(A, O))
      return binary(O, A->operand(0), foldBinary(O, constantOf(A), C));
    if (hasConstant(A, dualOf(O)) &&
        (IsAnd ? C.isSubsetOf(constantOf(A)) : constantOf(A).isSubsetOf(C)))
      return B;
    if (!IsAnd)
      return nullptr;
    if (Term Trimmed = trim(A, C); Trimmed != A)
      return binary(O, Trimmed, B);
    unsigned Top = A->op() == Op::ZExt ? A->operand(0)->width() : A->width();
    APInt Possible = APInt::getBitsSet(
        A->width(), std::min(Top, TermTable::lowZeros(A)), Top);
    if (!Possible.intersects(C))
      return zero(A->width());
    return Possible.isSubsetOf(C) ? A : nullptr;
  }
  if (A == B)
    return A;
  if (areOpposite(A, B))
    return IsAnd ? zero(A->width()) : ones(A->width());
  if (Term Simpler = absorb(O, A, B))
    return Simpler;
  if (Term Simpler = absorb(O, B, A))
    return Simpler;
  // C computes `a & b` on truth values as ints.
  if (A->op() == Op::ZExt && B->op() == Op::ZExt &&
      A->operand(0)->width() == B->operand(0)->width())
    return convert(Op::ZExt, binary(O, A->operand(0), B->operand(0)),
                   A->width());
  return !IsAnd && A->width() == 1 ? factor(A, B) : nullptr;
}

Term Simplifier::simplifyXor(Term A, Term B) {
  if (B->isZero())
    return A;
  if (B->isTrue())
    return makeNot(A);
  if (A == B)
    return zero(A->width());
  if (areOpposite(A, B))
    return ones(A->width());
  if (B->isConstant() && hasConstant(A, Op::Xor))
    return binary(Op::Xor, A->operand(0), constantOf(A) ^ B->value());
  if (Term Rest = otherOperand(A, Op::Xor, B))
    return Rest;
  return otherOperand(B, Op::Xor, A);
}

Term Simplifier::ite(Term Condition, Term Then, Term Else) {
  assert(Condition->width() == 1 && Then->width() == Else->width() &&
         "operands have the wrong widths");
  if (Condition->isConstant())
    return Condition->isTrue() ? Then : Else;
  if (Condition->op() == Op::Not) {
    Condition = Condition->operand(0);
    std::swap(Then, Else);
  }
  if (Then->op() == Op::Ite && Then->operand(0) == Condition)
    Then = Then->operand(1);
  if (Else->op() == Op::Ite && Else->operand(0) == Condition)
    Else = Else->operand(2);
  if (Then == Else)
    return Then;
  if (spend())
    if (Term Simpler = simplifyIte(Condition, Then, Else))
      return Simpler;
  return Table.operation(Op::Ite, Then->width(), {Condition, Then, Else});
}

Term Simplifier::simplifyIte(Term Condition, Term Then, Term Else) {
  if (baseOf(Then) == baseOf(Else)) {
    Term Near = distanceOf(Then), Far = distanceOf(Else);
    return offset(baseOf(Then), ite(Condition, Near, Far));
  }
  if (Then->width() != 1)
    return nullptr;
  if (Then->isTrue() || Then == Condition)
    return binary(Op::Or, Condition, Else);
  if (Else->isFalse() || Else == Condition)
    return binary(Op::And, Condition, Then);
  if (Then->isFalse() || areOpposite(Then, Condition))
    return binary(Op::And, makeNot(Condition), Else);
  if (Else->isTrue() || areOpposite(Else, Condition))
    return binary(Op::Or, makeNot(Condition), Then);
  return nullptr;
}

/// Whether \p T is a constant, or at most \p Ites nested Ites over constants.
static bool isChoiceOfConstants(Term T, unsigned &Ites) {
  if (T->op() != Op::Ite || Ites == 0)
    return T->isConstant();
  --Ites;
  return isChoiceOfConstants(T->operand(1), Ites) &&
         isChoiceOfConstants(T->operand(2), Ites);
}

Term Simplifier::mapChoices(Term T, function_ref<Term(Term)> Map) {
  unsigned MaxItes = 12;
  if (!isChoiceOfConstants(T, MaxItes))
    return nullptr;
  if (T->isConstant())
    return Map(T);
  Term Then = mapChoices(T->operand(1), Map);
  return ite(T->operand(0), Then, mapChoices(T->operand(2), Map));
}

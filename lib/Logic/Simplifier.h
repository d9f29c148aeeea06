//===- Simplifier.h - Builds terms in normal form ---------------*- C++ -*-===//
//
// The normal form: a constant is the last operand of a commutative operation
// and of a comparison, and the outermost addend of a sum; other commutative
// operands are ordered by id; Not never moves inward, so that negating a truth
// value twice gives the same term again.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_LOGIC_SIMPLIFIER_H
#define REFUTE_LIB_LOGIC_SIMPLIFIER_H

#include "TermTable.h"

namespace refute {

/// Builds one term. Rules build their results with the same simplifier, and
/// each step uses up fuel; without fuel, only constants are folded. That bounds
/// both the time and the depth of the recursion.
///
/// No call here has two arguments that build terms: their order of evaluation,
/// and so the ids, would depend on the compiler.
class Simplifier {
public:
  explicit Simplifier(TermTable &Table) : Table(Table) {}

  Term unary(Op O, Term A);
  Term binary(Op O, Term A, Term B);
  Term convert(Op O, Term A, unsigned Width);
  Term ite(Term Condition, Term Then, Term Else);
  Term extract(Term A, unsigned LowBit, unsigned Width);

private:
  // Each rule set returns null if nothing applies.
  Term simplifyBinary(Op O, Term A, Term B);
  Term simplifyIte(Term Condition, Term Then, Term Else);
  Term simplifyAndOr(Op O, Term A, Term B);
  Term absorb(Op O, Term A, Term B);
  Term factor(Term A, Term B);
  Term simplifyXor(Term A, Term B);

  Term simplifyAdd(Term A, Term B);
  Term simplifySub(Term A, Term B);
  Term cancel(Term A, Term B);
  Term simplifyMul(Term A, Term B);
  Term simplifyDivision(Op O, Term A, Term B);
  Term simplifyShift(Op O, Term A, Term B);
  Term simplifyOverflow(Op O, Term A, Term B);
  Term offset(Term Base, Term Distance);

  Term simplifyEq(Term A, Term B);
  Term simplifyFloatEq(Term A, Term B);
  Term equalsConstant(Term A, const llvm::APInt &C);
  Term simplifyLess(Op O, Term A, Term B);
  Term lessThanConstant(Op O, Term A, const llvm::APInt &C);
  Term narrowComparison(Op O, Term A, Term B);

  Term simplifyExtract(Term A, unsigned LowBit, unsigned Width);
  Term simplifyConcat(Term High, Term Low);
  Term join(Term High, Term Low);
  /// \p T without what only decides bits other than the \p Used ones, as the
  /// neighbours of a bit-field do.
  Term trim(Term T, const llvm::APInt &Used);

  /// If \p T is a short nest of Ites over constants, the same nest over what
  /// \p Map makes of them.
  Term mapChoices(Term T, llvm::function_ref<Term(Term)> Map);

  Term constant(const llvm::APInt &Value) { return Table.constant(Value); }
  Term zero(unsigned Width) { return constant(llvm::APInt::getZero(Width)); }
  Term ones(unsigned Width) { return constant(llvm::APInt::getAllOnes(Width)); }
  Term binary(Op O, Term A, const llvm::APInt &B) {
    return binary(O, A, constant(B));
  }
  Term makeNot(Term A) { return unary(Op::Not, A); }
  Term negate(Term A) { return binary(Op::Sub, zero(A->width()), A); }
  /// What \p Address adds to baseOf() it.
  Term distanceOf(Term Address) {
    return Address->op() == Op::Offset ? Address->operand(1)
                                       : zero(Address->width());
  }

  bool spend() { return Fuel && Fuel--; }

  TermTable &Table;
  unsigned Fuel = 200;
};

/// Whether \p T is \p O with a constant second operand.
inline bool hasConstant(Term T, Op O) {
  return T->op() == O && T->operand(1)->isConstant();
}
inline const llvm::APInt &constantOf(Term T) { return T->operand(1)->value(); }

inline bool isNegation(Term T) {
  return T->op() == Op::Sub && T->operand(0)->isZero();
}
inline bool isExtension(Term T) {
  return T->op() == Op::ZExt || T->op() == Op::SExt;
}
inline bool areOpposite(Term A, Term B) {
  return (A->op() == Op::Not && A->operand(0) == B) ||
         (B->op() == Op::Not && B->operand(0) == A);
}

/// If \p T is \p O of \p Operand and another term, in either order, that term.
inline Term otherOperand(Term T, Op O, Term Operand) {
  if (T->op() != O)
    return nullptr;
  if (T->operand(0) == Operand)
    return T->operand(1);
  return T->operand(1) == Operand ? T->operand(0) : nullptr;
}

} // namespace refute

#endif

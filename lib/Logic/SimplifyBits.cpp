//===- SimplifyBits.cpp - Rules that split and join bits ------------------===//

#include "Simplifier.h"
#include "refute/Logic/Fold.h"

using namespace llvm;
using namespace refute;

Term Simplifier::convert(Op O, Term A, unsigned Width) {
  bool Extends = O == Op::ZExt || O == Op::SExt;
  assert((!Extends || Width >= A->width()) && "an extension cannot narrow");
  if (Width == A->width() && (Extends || O == Op::FConvert))
    return A;
  if (A->isConstant())
    return constant(foldUnary(O, A->value(), Width));
  if (Extends && (A->op() == O || A->op() == Op::ZExt))
    return Table.operation(A->op(), Width, A->operand(0));
  if (Extends && spend())
    if (Term Choice =
            mapChoices(A, [&](Term Arm) { return convert(O, Arm, Width); }))
      return Choice;
  return Table.operation(O, Width, A);
}

Term Simplifier::extract(Term A, unsigned LowBit, unsigned Width) {
  assert(Width && LowBit + Width <= A->width() && "no such bits");
  // A loop, and free of fuel, so that any element of a long vector is found.
  for (;;) {
    if (A->op() == Op::Extract) {
      LowBit += A->lowBit();
      A = A->operand(0);
    }
    if (A->op() != Op::Concat)
      break;
    unsigned Split = A->operand(1)->width();
    if (LowBit + Width <= Split) {
      A = A->operand(1);
    } else if (LowBit >= Split) {
      LowBit -= Split;
      A = A->operand(0);
    } else {
      break;
    }
  }
  if (Width == A->width())
    return A;
  if (A->isConstant())
    return constant(A->value().extractBits(Width, LowBit));
  if (spend())
    if (Term Simpler = simplifyExtract(A, LowBit, Width))
      return Simpler;
  return Table.operation(Op::Extract, Width, A, LowBit);
}

Term Simplifier::simplifyExtract(Term A, unsigned LowBit, unsigned Width) {
  unsigned End = LowBit + Width;
  if (End <= TermTable::lowZeros(A))
    return zero(Width);
  switch (A->op()) {
  case Op::Concat: {
    unsigned Split = A->operand(1)->width();
    Term High = extract(A->operand(0), 0, End - Split);
    return binary(Op::Concat, High,
                  extract(A->operand(1), LowBit, Split - LowBit));
  }
  case Op::ZExt:
  case Op::SExt: {
    Term X = A->operand(0);
    if (LowBit >= X->width() && A->op() == Op::ZExt)
      return zero(Width);
    // The sign's copies stay as they are, so that the pieces can be rejoined.
    if (LowBit && End > X->width() && A->op() == Op::SExt)
      return nullptr;
    return convert(
        A->op(), extract(X, LowBit, std::min(End, X->width()) - LowBit), Width);
  }
  case Op::LShr:
  case Op::AShr:
    // How an ABI takes the second field out of a register.
    if (A->operand(1)->isConstant() && constantOf(A).ule(A->width() - End) &&
        A->operand(0)->op() == Op::Concat)
      return extract(A->operand(0), LowBit + constantOf(A).getZExtValue(),
                     Width);
    return nullptr;
  case Op::Ite:
    // A small struct that is returned from two places.
    if (A->operand(1)->op() == Op::Concat ||
        A->operand(2)->op() == Op::Concat) {
      Term Then = extract(A->operand(1), LowBit, Width);
      return ite(A->operand(0), Then, extract(A->operand(2), LowBit, Width));
    }
    return mapChoices(A, [&](Term Arm) { return extract(Arm, LowBit, Width); });
  default:
    return nullptr;
  }
}

/// A superset of the bits that \p T may have set, from its top operations.
static APInt possibleOnes(Term T, unsigned Depth = 3) {
  if (T->isConstant())
    return T->value();
  if (hasConstant(T, Op::And))
    return constantOf(T);
  if (Depth && hasConstant(T, Op::Shl))
    return possibleOnes(T->operand(0), Depth - 1).shl(constantOf(T));
  if (Depth && T->op() == Op::Or)
    return possibleOnes(T->operand(0), Depth - 1) |
           possibleOnes(T->operand(1), Depth - 1);
  return APInt::getLowBitsSet(
      T->width(), T->op() == Op::ZExt ? T->operand(0)->width() : T->width());
}

Term Simplifier::trim(Term T, const APInt &Used) {
  if (T->width() == 1 || !spend())
    return T;
  if (T->op() == Op::Or)
    for (unsigned Side : {0, 1})
      if (!possibleOnes(T->operand(Side)).intersects(Used))
        return trim(T->operand(1 - Side), Used);
  if (hasConstant(T, Op::And) && Used.isSubsetOf(constantOf(T)))
    if (Term Inner = trim(T->operand(0), Used); Inner != T->operand(0))
      return binary(Op::And, Inner, T->operand(1));
  if (hasConstant(T, Op::Shl) || hasConstant(T, Op::LShr)) {
    APInt Before =
        T->op() == Op::Shl ? Used.lshr(constantOf(T)) : Used.shl(constantOf(T));
    if (Term Inner = trim(T->operand(0), Before); Inner != T->operand(0))
      return binary(T->op(), Inner, T->operand(1));
  }
  return T;
}

/// \p High and \p Low as one term that is no Concat, if there is one.
Term Simplifier::join(Term High, Term Low) {
  if (High->isConstant() && Low->isConstant())
    return constant(High->value().concat(Low->value()));
  if (High->op() != Op::Extract || High->lowBit() < Low->width())
    return nullptr;
  Term Whole = High->operand(0);
  unsigned LowBit = High->lowBit() - Low->width();
  // The low piece may have been simplified to something that is no Extract.
  bool Adjacent =
      Low->op() == Op::Extract && Low->operand(0) == Whole
          ? Low->lowBit() == LowBit
          : !Whole->isVariable() && extract(Whole, LowBit, Low->width()) == Low;
  return Adjacent ? extract(Whole, LowBit, High->width() + Low->width())
                  : nullptr;
}

Term Simplifier::simplifyConcat(Term High, Term Low) {
  unsigned Width = High->width() + Low->width();
  if (High->isZero())
    return convert(Op::ZExt, Low, Width);
  if (Term Joined = join(High, Low))
    return Joined;
  if (High->op() == Op::ZExt)
    return convert(Op::ZExt, binary(Op::Concat, High->operand(0), Low), Width);
  if (High->op() == Op::Concat)
    if (Term Joined = join(High->operand(1), Low))
      return binary(Op::Concat, High->operand(0), Joined);
  if (Low->op() == Op::Concat)
    if (Term Joined = join(High, Low->operand(0)))
      return binary(Op::Concat, Joined, Low->operand(1));
  return nullptr;
}

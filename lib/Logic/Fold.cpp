//===- Fold.cpp - What operations mean ------------------------------------===//

#include "refute/Logic/Fold.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace refute;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

const fltSemantics &refute::floatSemantics(unsigned Width) {
  switch (Width) {
  case 16:
    return APFloat::IEEEhalf();
  case 32:
    return APFloat::IEEEsingle();
  case 64:
    return APFloat::IEEEdouble();
  case 80:
    return APFloat::x87DoubleExtended();
  default:
    assert(Width == 128 && "no floating format has this width");
    return APFloat::IEEEquad();
  }
}

static APInt truth(bool Value) { return APInt(1, Value); }

static APInt foldFloats(Op O, const APInt &ABits, const APInt &BBits) {
  APFloat A = asFloat(ABits), B = asFloat(BBits);
  switch (O) {
  case Op::FAdd:
    return (A + B).bitcastToAPInt();
  case Op::FSub:
    return (A - B).bitcastToAPInt();
  case Op::FMul:
    return (A * B).bitcastToAPInt();
  case Op::FDiv:
    return (A / B).bitcastToAPInt();
  case Op::FEq:
    return truth(A == B);
  case Op::FLt:
    return truth(A < B);
  default:
    llvm_unreachable("not an operation on two operands");
  }
}

APInt refute::foldBinary(Op O, const APInt &A, const APInt &B) {
  unsigned Width = A.getBitWidth();
  bool Overflows = false;
  switch (O) {
  case Op::And:
    return A & B;
  case Op::Or:
    return A | B;
  case Op::Xor:
    return A ^ B;
  case Op::Add:
  case Op::Offset:
    return A + B;
  case Op::Sub:
    return A - B;
  case Op::Mul:
    return A * B;
  case Op::UDiv:
    return B.isZero() ? APInt::getAllOnes(Width) : A.udiv(B);
  case Op::SDiv:
    if (B.isZero())
      return A.isNegative() ? APInt(Width, 1) : APInt::getAllOnes(Width);
    return A.sdiv(B);
  case Op::URem:
    return B.isZero() ? A : A.urem(B);
  case Op::SRem:
    return B.isZero() ? A : A.srem(B);
  case Op::Shl:
    return A.shl(B);
  case Op::LShr:
    return A.lshr(B);
  case Op::AShr:
    return A.ashr(B);
  case Op::Eq:
    return truth(A == B);
  case Op::Ult:
    return truth(A.ult(B));
  case Op::Slt:
    return truth(A.slt(B));
  case Op::AddOverflows:
    (void)A.sadd_ov(B, Overflows);
    return truth(Overflows);
  case Op::SubOverflows:
    (void)A.ssub_ov(B, Overflows);
    return truth(Overflows);
  case Op::MulOverflows:
    (void)A.smul_ov(B, Overflows);
    return truth(Overflows);
  case Op::Concat:
    return A.concat(B);
  default:
    return foldFloats(O, A, B);
  }
}

static APInt foldConversion(Op O, const APInt &A, unsigned Width) {
  bool Ignored = false;
  switch (O) {
  case Op::FConvert: {
    APFloat Value = asFloat(A);
    Value.convert(floatSemantics(Width), Nearest, &Ignored);
    return Value.bitcastToAPInt();
  }
  case Op::SIToFP:
  case Op::UIToFP: {
    APFloat Value(floatSemantics(Width));
    Value.convertFromAPInt(A, O == Op::SIToFP, Nearest);
    return Value.bitcastToAPInt();
  }
  case Op::FPToSI:
  case Op::FPToUI: {
    APSInt Value(Width, O == Op::FPToUI);
    if (asFloat(A).convertToInteger(Value, RoundingMode::TowardZero, &Ignored) &
        APFloat::opInvalidOp)
      return APInt::getZero(Width);
    return Value;
  }
  default:
    llvm_unreachable("not an operation on one operand");
  }
}

APInt refute::foldUnary(Op O, const APInt &A, unsigned Width) {
  switch (O) {
  case Op::Not:
    return ~A;
  case Op::Popcount:
    return APInt(Width, A.popcount());
  case Op::LeadingZeros:
    return APInt(Width, A.countl_zero());
  case Op::TrailingZeros:
    return APInt(Width, A.countr_zero());
  case Op::ZExt:
    return A.zext(Width);
  case Op::SExt:
    return A.sext(Width);
  default:
    return foldConversion(O, A, Width);
  }
}

APInt refute::foldLookup(const LookupTable &Table, const APInt &Index) {
  return Index.ult(Table.Entries.size())
             ? Table.Entries[Index.getZExtValue()]
             : APInt::getZero(Table.Range.getBitWidth());
}

APInt refute::fold(Term T, const APInt &A, const APInt &B, const APInt &C) {
  switch (T->op()) {
  case Op::Constant:
    return T->value();
  case Op::Ite:
    return A.isOne() ? B : C;
  case Op::Extract:
    return A.extractBits(T->width(), T->lowBit());
  case Op::Lookup:
    return foldLookup(T->table(), A);
  default:
    return T->operands().size() == 2 ? foldBinary(T->op(), A, B)
                                     : foldUnary(T->op(), A, T->width());
  }
}

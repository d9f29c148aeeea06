//===- Z3Encoder.cpp - A query in Z3's terms ------------------------------===//

#include "Z3Encoder.h"
#include "refute/Logic/Fold.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;

Z3Encoder::Z3Encoder(Z3_context C, const Query &Q)
    : C(C), Q(Q), Alive(C, Z3_mk_ast_vector(C)), Encoded(Q.size()) {
  for (Node N = 0; N != Q.size(); ++N) {
    Z3_ast Value = encode(N);
    Z3_sort_kind Kind = Z3_get_sort_kind(C, Z3_get_sort(C, Value));
    (Kind == Z3_BOOL_SORT ? Encoded[N].Truth
     : Kind == Z3_BV_SORT ? Encoded[N].Bits
                          : Encoded[N].Number) = Value;
  }
  for (Node N : Q.conjuncts())
    Assertions.push_back(truth(N));
}

Z3_sort Z3Encoder::bitsSort(unsigned Width) {
  Z3_sort Sort = Z3_mk_bv_sort(C, Width);
  make(Z3_sort_to_ast, Sort);
  return Sort;
}

Z3_sort Z3Encoder::floatSort(unsigned Width) {
  UsesFloats = true;
  unsigned Precision = APFloat::semanticsPrecision(floatSemantics(Width));
  Z3_sort Sort = Z3_mk_fpa_sort(C, Width - Precision, Precision);
  make(Z3_sort_to_ast, Sort);
  return Sort;
}

Z3_ast Z3Encoder::constant(const APInt &Value) {
  Z3_sort Sort = bitsSort(Value.getBitWidth());
  if (Value.isIntN(64))
    return make(Z3_mk_unsigned_int64, Value.getZExtValue(), Sort);
  return make(Z3_mk_numeral, toString(Value, 10, false).c_str(), Sort);
}

Z3_ast Z3Encoder::unknown(const ConstantRange &Range) {
  Z3_sort Sort = bitsSort(Range.getBitWidth());
  Z3_ast Value = make(Z3_mk_const, Z3_mk_int_symbol(C, NumUnknowns++), Sort);
  if (!Range.isFullSet()) {
    Z3_ast Distance = make(Z3_mk_bvsub, Value, constant(Range.getLower()));
    Assertions.push_back(make(Z3_mk_bvult, Distance,
                              constant(Range.getUpper() - Range.getLower())));
  }
  return Value;
}

Z3_ast Z3Encoder::bit(Z3_ast A, unsigned Position) {
  Z3_ast Bit = make(Z3_mk_extract, Position, Position, A);
  return make(Z3_mk_eq, Bit, constant(APInt(1, 1)));
}

Z3_ast Z3Encoder::truth(Node N) {
  Forms &F = Encoded[N];
  if (!F.Truth)
    F.Truth = bit(F.Bits, 0);
  return F.Truth;
}

Z3_ast Z3Encoder::bits(Node N) {
  Forms &F = Encoded[N];
  if (F.Bits)
    return F.Bits;
  if (F.Truth) {
    Z3_ast One = constant(APInt(1, 1));
    return F.Bits = make(Z3_mk_ite, F.Truth, One, constant(APInt(1, 0)));
  }
  // Z3 has one NaN, which every pattern of a NaN equals.
  unsigned Width = Q.term(N)->width();
  F.Bits = unknown(ConstantRange::getFull(Width));
  Assertions.push_back(make(
      Z3_mk_eq, make(Z3_mk_fpa_to_fp_bv, F.Bits, floatSort(Width)), F.Number));
  return F.Bits;
}

Z3_ast Z3Encoder::number(Node N) {
  Forms &F = Encoded[N];
  if (!F.Number)
    F.Number = make(Z3_mk_fpa_to_fp_bv, F.Bits, floatSort(Q.term(N)->width()));
  return F.Number;
}

Z3_ast Z3Encoder::encode(Node N) {
  Term T = Q.term(N);
  if (T->isConstant())
    return constant(T->value());
  if (T->isVariable())
    return unknown(T->domain());
  if (T->op() >= Op::FAdd)
    return encodeFloat(N);
  Z3_ast Formula = T->width() == 1 ? encodeLogic(N) : nullptr;
  return Formula ? Formula : encodeBits(N);
}

/// Null if \p N, a truth value, is no connective.
Z3_ast Z3Encoder::encodeLogic(Node N) {
  Op O = Q.term(N)->op();
  if (!is_contained({Op::Not, Op::And, Op::Or, Op::Xor, Op::Ite}, O))
    return nullptr;
  Z3_ast Operands[] = {truth(Q.operand(N, 0)), truth(Q.operand(N, 1)),
                       truth(Q.operand(N, 2))};
  switch (O) {
  case Op::Not:
    return make(Z3_mk_not, Operands[0]);
  case Op::Xor:
    return make(Z3_mk_xor, Operands[0], Operands[1]);
  case Op::Ite:
    return make(Z3_mk_ite, Operands[0], Operands[1], Operands[2]);
  default:
    return make(O == Op::And ? Z3_mk_and : Z3_mk_or, 2, Operands);
  }
}

using BinaryMaker = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast);

static BinaryMaker makerOf(Op O) {
  switch (O) {
  case Op::And:
    return Z3_mk_bvand;
  case Op::Or:
    return Z3_mk_bvor;
  case Op::Xor:
    return Z3_mk_bvxor;
  case Op::Add:
  case Op::Offset:
  case Op::AddOverflows:
    return Z3_mk_bvadd;
  case Op::Sub:
  case Op::SubOverflows:
    return Z3_mk_bvsub;
  case Op::Mul:
  case Op::MulOverflows:
    return Z3_mk_bvmul;
  case Op::UDiv:
    return Z3_mk_bvudiv;
  case Op::SDiv:
    return Z3_mk_bvsdiv;
  case Op::URem:
    return Z3_mk_bvurem;
  case Op::SRem:
    return Z3_mk_bvsrem;
  case Op::Shl:
    return Z3_mk_bvshl;
  case Op::LShr:
    return Z3_mk_bvlshr;
  case Op::AShr:
    return Z3_mk_bvashr;
  case Op::Eq:
    return Z3_mk_eq;
  case Op::Ult:
    return Z3_mk_bvult;
  case Op::Slt:
    return Z3_mk_bvslt;
  case Op::Concat:
    return Z3_mk_concat;
  default:
    llvm_unreachable("not an operation on two bit-vectors");
  }
}

Z3_ast Z3Encoder::encodeBits(Node N) {
  Term T = Q.term(N);
  Op O = T->op();
  Z3_ast A = O == Op::Ite ? truth(Q.operand(N, 0)) : bits(Q.operand(N, 0));
  Z3_ast B = bits(Q.operand(N, 1));
  unsigned From = T->operand(0)->width();
  switch (O) {
  case Op::Not:
    return make(Z3_mk_bvnot, A);
  case Op::Popcount:
  case Op::LeadingZeros:
  case Op::TrailingZeros:
    return countBits(O, A, From);
  case Op::AddOverflows:
  case Op::SubOverflows:
  case Op::MulOverflows:
    return overflows(O, A, B, From);
  case Op::Ite:
    return make(Z3_mk_ite, A, B, bits(Q.operand(N, 2)));
  case Op::ZExt:
    return make(Z3_mk_zero_ext, T->width() - From, A);
  case Op::SExt:
    return make(Z3_mk_sign_ext, T->width() - From, A);
  case Op::Extract:
    return make(Z3_mk_extract, T->lowBit() + T->width() - 1, T->lowBit(), A);
  case Op::Lookup:
    return lookup(T->table(), A, From);
  default:
    return make(makerOf(O), A, B);
  }
}

/// Whether the exact result differs from the wrapped one.
Z3_ast Z3Encoder::overflows(Op O, Z3_ast A, Z3_ast B, unsigned Width) {
  unsigned Extra = O == Op::MulOverflows ? Width : 1;
  Z3_ast WideA = make(Z3_mk_sign_ext, Extra, A);
  Z3_ast Exact = make(makerOf(O), WideA, make(Z3_mk_sign_ext, Extra, B));
  Z3_ast Wrapped = make(Z3_mk_sign_ext, Extra, make(makerOf(O), A, B));
  return make(Z3_mk_not, make(Z3_mk_eq, Exact, Wrapped));
}

Z3_ast Z3Encoder::countBits(Op O, Z3_ast A, unsigned Width) {
  if (O == Op::Popcount) {
    unsigned Narrow = bit_width(Width);
    Z3_ast Sum = constant(APInt(Narrow, 0));
    for (unsigned I = 0; I != Width; ++I)
      Sum =
          make(Z3_mk_bvadd, Sum,
               make(Z3_mk_zero_ext, Narrow - 1, make(Z3_mk_extract, I, I, A)));
    return make(Z3_mk_zero_ext, Width - Narrow, Sum);
  }
  Z3_ast Count = constant(APInt(Width, Width));
  for (unsigned Zeros = Width; Zeros--;) {
    Z3_ast IsSet = bit(A, O == Op::TrailingZeros ? Zeros : Width - 1 - Zeros);
    Count = make(Z3_mk_ite, IsSet, constant(APInt(Width, Zeros)), Count);
  }
  return Count;
}

Z3_ast Z3Encoder::lookup(const LookupTable &Table, Z3_ast Index,
                         unsigned IndexWidth) {
  constexpr unsigned MaxEntries = 1024;
  APInt Zero = APInt::getZero(Table.Range.getBitWidth());
  if (Table.Entries.size() > MaxEntries)
    return unknown(Table.Range.unionWith(Zero));

  // A balanced tree, which tests one bit of the index on each level.
  unsigned Levels =
      std::min<unsigned>(IndexWidth, bit_width(Table.Entries.size()));
  SmallVector<Z3_ast> Choices;
  for (unsigned I = 0; I != 1U << Levels; ++I)
    Choices.push_back(constant(foldLookup(Table, APInt(IndexWidth, I))));
  for (unsigned Level = 0; Level != Levels; ++Level) {
    Z3_ast IsOdd = bit(Index, Level);
    for (unsigned I = 0; I != Choices.size() / 2; ++I)
      Choices[I] = make(Z3_mk_ite, IsOdd, Choices[2 * I + 1], Choices[2 * I]);
    Choices.truncate(Choices.size() / 2);
  }
  Z3_ast InTree = make(Z3_mk_bvule, Index,
                       constant(APInt::getLowBitsSet(IndexWidth, Levels)));
  return make(Z3_mk_ite, InTree, Choices.front(), constant(Zero));
}

Z3_ast Z3Encoder::toInteger(Term T, Z3_ast Number) {
  bool IsSigned = T->op() == Op::FPToSI;
  unsigned From = T->operand(0)->width(), Width = T->width();
  auto Bound = [&](const APFloat &Value) {
    Z3_ast Bits = constant(Value.bitcastToAPInt());
    return make(Z3_mk_fpa_to_fp_bv, Bits, floatSort(From));
  };
  // A power of two, or infinity if the format is too narrow for it.
  APFloat Limit = scalbn(APFloat::getOne(floatSemantics(From)),
                         Width - IsSigned, RoundingMode::NearestTiesToEven);
  APFloat Least =
      IsSigned ? maxnum(-Limit, APFloat::getLargest(floatSemantics(From), true))
               : APFloat::getZero(floatSemantics(From));
  Z3_ast TowardZero = make(Z3_mk_fpa_rtz);
  Z3_ast Whole = make(Z3_mk_fpa_round_to_integral, TowardZero, Number);
  Z3_ast Limits[] = {make(Z3_mk_fpa_geq, Whole, Bound(Least)),
                     make(Z3_mk_fpa_lt, Whole, Bound(Limit))};
  Z3_ast Fits = make(Z3_mk_and, 2, Limits);
  Z3_ast Value = make(IsSigned ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv,
                      TowardZero, Number, Width);
  return make(Z3_mk_ite, Fits, Value, constant(APInt::getZero(Width)));
}

Z3_ast Z3Encoder::encodeFloat(Node N) {
  constexpr unsigned X87Width = 80;
  Term T = Q.term(N);
  Op O = T->op();
  if (T->width() == X87Width || T->operand(0)->width() == X87Width)
    return unknown(ConstantRange::getFull(T->width()));
  Z3_ast A = readsFloats(O) ? number(Q.operand(N, 0)) : bits(Q.operand(N, 0));
  Z3_ast B = readsFloats(O) ? number(Q.operand(N, 1)) : nullptr;
  Z3_ast Nearest = make(Z3_mk_fpa_rne);
  switch (O) {
  case Op::FAdd:
    return make(Z3_mk_fpa_add, Nearest, A, B);
  case Op::FSub:
    return make(Z3_mk_fpa_sub, Nearest, A, B);
  case Op::FMul:
    return make(Z3_mk_fpa_mul, Nearest, A, B);
  case Op::FDiv:
    return make(Z3_mk_fpa_div, Nearest, A, B);
  case Op::FEq:
    return make(Z3_mk_fpa_eq, A, B);
  case Op::FLt:
    return make(Z3_mk_fpa_lt, A, B);
  case Op::FConvert:
    return make(Z3_mk_fpa_to_fp_float, Nearest, A, floatSort(T->width()));
  case Op::SIToFP:
    return make(Z3_mk_fpa_to_fp_signed, Nearest, A, floatSort(T->width()));
  case Op::UIToFP:
    return make(Z3_mk_fpa_to_fp_unsigned, Nearest, A, floatSort(T->width()));
  default:
    return toInteger(T, A);
  }
}

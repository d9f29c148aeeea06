//===- DemandedBits.cpp - The bits that matter ----------------------------===//

#include "DemandedBits.h"

using namespace llvm;
using namespace refute;

static constexpr uint64_t All = UINT64_MAX;

/// Whether a truth value among the operands of \p T makes operand \p Side moot.
static bool isBypassed(Term T, unsigned Side, TruthSource TruthOf) {
  if (T->op() == Op::Ite)
    return Side && TruthOf(T->operand(0)) == (Side == 2);
  return Side && T->width() == 1 && (T->op() == Op::And || T->op() == Op::Or) &&
         TruthOf(T->operand(0)) == (T->op() == Op::Or);
}

/// The bits of operand \p Side that decide the bits \p Wanted of \p T.
static uint64_t demandOf(Term T, unsigned Side, uint64_t Wanted) {
  Term Last = T->operands().back();
  uint64_t Constant = Last->isConstant() ? Last->value().getZExtValue() : All;
  switch (T->op()) {
  case Op::And:
    return Wanted & Constant;
  case Op::Not:
  case Op::Or:
  case Op::Xor:
  case Op::ZExt:
    return Wanted;
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Offset:
    return maskTrailingOnes<uint64_t>(bit_width(Wanted));
  case Op::Shl:
    return Constant < T->width() ? Wanted >> Constant : All;
  case Op::LShr:
    return Constant < T->width() ? Wanted << Constant : All;
  case Op::SExt:
    return Wanted |
           (Wanted >> Last->width() ? uint64_t(1) << (Last->width() - 1) : 0);
  case Op::Extract:
    return Wanted << T->lowBit();
  case Op::Ite:
    return Side ? Wanted : All;
  default:
    return All;
  }
}

std::vector<uint64_t> refute::demandedBits(const Query &Q,
                                           TruthSource TruthOf) {
  std::vector<uint64_t> Demanded(Q.size());
  for (Node N : Q.conjuncts())
    Demanded[N] = 1;
  for (Node N = Q.size(); N--;) {
    Term T = Q.term(N);
    Demanded[N] &= maskTrailingOnes<uint64_t>(T->width());
    for (auto [Side, Operand] : enumerate(Q.operands(N)))
      if (Demanded[N] && !isBypassed(T, Side, TruthOf))
        Demanded[Operand] |= demandOf(T, Side, Demanded[N]);
  }
  return Demanded;
}

//===- BatchEvaluator.cpp - Evaluates many assignments at once ------------===//

#include "BatchEvaluator.h"
#include "refute/Logic/Fold.h"

using namespace llvm;
using namespace refute;

static uint64_t costOf(Term T) {
  if (T->operands().empty())
    return 0;
  if (T->op() >= Op::FAdd)
    return BatchEvaluator::NumLanes;
  return T->op() >= Op::UDiv && T->op() <= Op::SRem ? 6 : 1;
}

std::optional<uint64_t> BatchEvaluator::cost(const Query &Q) {
  uint64_t Units = 1;
  for (Node N = 0; N != Q.size(); ++N) {
    if (Q.term(N)->width() > 64)
      return std::nullopt;
    Units += costOf(Q.term(N));
  }
  return Units;
}

BatchEvaluator::BatchEvaluator(const Query &Q) : Q(Q), Values(Q.size()) {
  for (Node N = 0; N != Q.size(); ++N)
    if (Term T = Q.term(N); T->isConstant())
      Values[N].fill(T->value().getZExtValue());
}

std::optional<unsigned> BatchEvaluator::findModel(Budget &Work) {
  Lanes Alive;
  Alive.fill(1);
  uint64_t Units = 1, AnyAlive = 1;
  Node Next = 0;
  // Nodes are numbered in the order of the conjuncts that first use them.
  for (Node Conjunct : Q.conjuncts()) {
    for (; Next <= Conjunct; ++Next) {
      Units += costOf(Q.term(Next));
      if (!Q.operands(Next).empty())
        compute(Next);
    }
    AnyAlive = 0;
    for (unsigned I = 0; I != NumLanes; ++I)
      AnyAlive |= Alive[I] &= Values[Conjunct][I];
    if (!AnyAlive)
      break;
  }
  Work.spend(Units);
  if (!AnyAlive)
    return std::nullopt;
  return find(Alive, 1) - Alive.begin();
}

void BatchEvaluator::compute(Node N) {
  Term T = Q.term(N);
  const Lanes &As = Values[Q.operand(N, 0)], &Bs = Values[Q.operand(N, 1)],
              &Cs = Values[Q.operand(N, 2)];
  unsigned Width = T->operand(0)->width(),
           LastWidth = T->operands().back()->width();
  uint64_t Mask = maskTrailingOnes<uint64_t>(T->width());
  auto Signed = [Width](uint64_t X) { return SignExtend64(X, Width); };
  auto Wraps = [&](int64_t X) { return Signed(X) != X; };
  uint64_t *__restrict Results = Values[N].data();

#define EACH_LANE(OPERATION, RESULT)                                           \
  case Op::OPERATION:                                                          \
    for (unsigned I = 0; I != NumLanes; ++I) {                                 \
      [[maybe_unused]] uint64_t A = As[I], B = Bs[I];                          \
      [[maybe_unused]] int64_t Exact = 0;                                      \
      Results[I] = uint64_t(RESULT) & Mask;                                    \
    }                                                                          \
    return;

  switch (T->op()) {
    EACH_LANE(Not, ~A)
    EACH_LANE(Popcount, popcount(A))
    EACH_LANE(LeadingZeros, Width - bit_width(A))
    EACH_LANE(TrailingZeros, A ? countr_zero(A) : Width)
    EACH_LANE(And, A & B)
    EACH_LANE(Or, A | B)
    EACH_LANE(Xor, A ^ B)
    EACH_LANE(Add, A + B)
    EACH_LANE(Offset, A + B)
    EACH_LANE(Sub, A - B)
    EACH_LANE(Mul, A * B)
    EACH_LANE(UDiv, B ? A / B : Mask)
    EACH_LANE(URem, B ? A % B : A)
    EACH_LANE(SDiv, B == Mask       ? -A
                    : B             ? Signed(A) / Signed(B)
                    : Signed(A) < 0 ? 1
                                    : -1)
    EACH_LANE(SRem, B == Mask ? 0 : B ? Signed(A) % Signed(B) : A)
    EACH_LANE(Shl, B < Width ? A << B : 0)
    EACH_LANE(LShr, B < Width ? A >> B : 0)
    EACH_LANE(AShr, Signed(A) >> std::min<uint64_t>(B, 63))
    EACH_LANE(Eq, A == B)
    EACH_LANE(Ult, A < B)
    EACH_LANE(Slt, Signed(A) < Signed(B))
    EACH_LANE(AddOverflows,
              AddOverflow(Signed(A), Signed(B), Exact) || Wraps(Exact))
    EACH_LANE(SubOverflows,
              SubOverflow(Signed(A), Signed(B), Exact) || Wraps(Exact))
    EACH_LANE(MulOverflows,
              MulOverflow(Signed(A), Signed(B), Exact) || Wraps(Exact))
    EACH_LANE(Ite, (B & -A) | (Cs[I] & (A - 1)))
    EACH_LANE(ZExt, A)
    EACH_LANE(SExt, Signed(A))
    EACH_LANE(Extract, A >> T->lowBit())
    EACH_LANE(Concat, A << LastWidth | B)
    EACH_LANE(Lookup, A < T->table().Entries.size()
                          ? T->table().Entries[A].getZExtValue()
                          : 0)
  default:
    for (unsigned I = 0; I != NumLanes; ++I) {
      APInt B(LastWidth, Bs[I]);
      Results[I] = fold(T, APInt(Width, As[I]), B, B).getZExtValue();
    }
  }
#undef EACH_LANE
}

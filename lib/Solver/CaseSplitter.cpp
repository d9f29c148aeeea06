//===- CaseSplitter.cpp - Proofs by cases ---------------------------------===//

#include "Facts.h"
#include "Tiers.h"

using namespace llvm;
using namespace refute;

namespace {

/// Where paths have merged, ranges mix them. This takes them apart again, and
/// gives up at the first case that it can neither refute nor split.
class CaseSplitter final : public Solver {
public:
  Answer check(Query &Q, Budget &Work) override;
};

constexpr unsigned MaxDepth = 8;
constexpr uint64_t BaseUnits = 1000, UnitsPerNode = 20;

} // namespace

/// An open choice that matters to a conjunct, the later ones first.
static std::optional<Node> findChoice(const Query &Q, const Facts &Known) {
  SmallVector<Node, 32> Pending(Q.conjuncts());
  BitVector Seen(Q.size());
  while (!Pending.empty()) {
    Node N = Pending.pop_back_val();
    if (Seen[N])
      continue;
    Seen.set(N);
    Term T = Q.term(N);
    Node A = Q.operand(N, 0), B = Q.operand(N, 1);
    bool IsOr = T->op() == Op::Or;
    if (T->op() == Op::Ite) {
      if (!Known.isKnown(A))
        return A;
      Pending.append({A, Known.is(A, true) ? B : Q.operand(N, 2)});
    } else if (T->width() == 1 && (IsOr || T->op() == Op::And) &&
               Known.is(N, IsOr)) {
      if (!Known.is(A, IsOr) && !Known.is(B, IsOr))
        return Known.isKnown(A) ? B : A;
      Pending.push_back(Known.is(A, IsOr) ? A : B);
    } else {
      append_range(Pending, Q.operands(N));
    }
  }
  return std::nullopt;
}

static bool refutes(const Query &Q, Facts &Known, unsigned Depth,
                    Budget &Work) {
  if (Known.isContradictory())
    return true;
  if (Depth == MaxDepth || !Work.spend(Q.size() / 8))
    return false;
  std::optional<Node> Choice = findChoice(Q, Known);
  return Choice && all_of(std::array{true, false}, [&](bool Truth) {
           size_t Saved = Known.save();
           Known.assume(*Choice, APInt(1, Truth));
           Known.propagate(Work);
           bool Refuted = refutes(Q, Known, Depth + 1, Work);
           Known.restore(Saved);
           return Refuted;
         });
}

Answer CaseSplitter::check(Query &Q, Budget &Work) {
  Facts &Known = Q.facts(Work);
  Budget Share(BaseUnits + UnitsPerNode * Q.size(), Work);
  return refutes(Q, Known, 0, Share) ? Answer::unsatisfiable()
                                     : Answer::unknown();
}

std::unique_ptr<Solver> refute::createCaseSplitter() {
  return std::make_unique<CaseSplitter>();
}

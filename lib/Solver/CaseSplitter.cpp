//===- CaseSplitter.cpp - Solving by cases --------------------------------===//
//
// Where paths have merged, ranges mix them. This takes them apart again, one
// choice at a time, and hands each case that remains to other solvers. A choice
// that a contradiction does not rest on is not tried the other way.
//
//===----------------------------------------------------------------------===//

#include "Facts.h"
#include "Tiers.h"

using namespace llvm;
using namespace refute;

namespace {

class CaseSplitter final : public Solver {
public:
  CaseSplitter(const Model &Start, unsigned Scale)
      : Leaves{createRepairSearch(Start), createLinearSolver()}, Scale(Scale) {}

  Answer check(Query &Q, Budget &Work) override;

private:
  Answer split(Query &Q, unsigned Depth, Budget &Work);
  Answer solveCase(Query &Q, Budget &Work);

  std::unique_ptr<Solver> Leaves[2];
  unsigned Scale;
  /// The conjuncts of the current query, the hardest first.
  SmallVector<Node> Ranking;
  /// After an unsatisfiable case: the choices that made it so.
  Facts::Causes Blamed = 0;
};

struct Choice {
  Node N;
  bool Truth;
};

constexpr uint64_t BaseUnits = 3000, UnitsPerNode = 30;

} // namespace

/// An open choice that matters to one of \p Conjuncts, the earliest possible.
static std::optional<Choice> findChoice(const Query &Q, const Facts &Known,
                                        ArrayRef<Node> Conjuncts,
                                        Budget &Work) {
  constexpr unsigned StepsPerUnit = 4;
  SmallVector<Node, 32> Pending(reverse(Conjuncts));
  BitVector Seen(Q.size());
  for (unsigned Steps = 0; !Pending.empty();
       Work.spend(++Steps % StepsPerUnit == 0)) {
    Node N = Pending.pop_back_val();
    if (Seen[N])
      continue;
    Seen.set(N);
    Term T = Q.term(N);
    Node A = Q.operand(N, 0), B = Q.operand(N, 1);
    bool IsOr = T->op() == Op::Or;
    if (T->op() == Op::Ite ||
        (T->op() == Op::ZExt && T->operand(0)->width() == 1)) {
      if (!Known.isKnown(A))
        return Choice{A, true};
      Pending.append({A, Known.is(A, true) ? B : Q.operand(N, 2)});
    } else if (T->width() == 1 && (IsOr || T->op() == Op::And) &&
               Known.is(N, IsOr)) {
      if (!Known.is(A, IsOr) && !Known.is(B, IsOr))
        return Choice{Known.isKnown(A) ? B : A, IsOr};
      Pending.push_back(Known.is(A, IsOr) ? A : B);
    } else {
      append_range(Pending, Q.operands(N));
    }
  }
  return std::nullopt;
}

Answer CaseSplitter::solveCase(Query &Q, Budget &Work) {
  Facts &Known = Q.facts(Work);
  for (std::unique_ptr<Solver> &Leaf : reverse(Leaves)) {
    Known.takeCauses();
    Answer A = Leaf->check(Q, Work);
    Blamed = Known.takeCauses();
    if (!A.isUnknown())
      return A;
  }
  return Answer::unknown();
}

/// Leaves its choices in the facts, for the caller to take back.
Answer CaseSplitter::split(Query &Q, unsigned Depth, Budget &Work) {
  Facts &Known = Q.facts(Work);
  while (!Known.isContradictory()) {
    std::optional<Choice> Next = findChoice(Q, Known, Ranking, Work);
    if (Work.isExhausted())
      return Answer::unknown();
    if (!Next || Depth == Facts::MaxChoices)
      return solveCase(Q, Work);

    Facts::Causes Own = Facts::Causes(1) << Depth;
    size_t Saved = Known.save();
    Known.choose(Next->N, Next->Truth, Own, Work);
    Answer A = split(Q, Depth + 1, Work);
    if (!A.isUnsatisfiable() || !(Blamed & Own))
      return A;
    Known.restore(Saved);
    Known.choose(Next->N, !Next->Truth, Blamed & ~Own, Work);
  }
  Blamed = Known.causesOfContradiction();
  return Answer::unsatisfiable();
}

Answer CaseSplitter::check(Query &Q, Budget &Work) {
  Facts &Known = Q.facts(Work);
  if (Known.isContradictory())
    return Answer::unsatisfiable();
  Budget Share(
      std::min(Scale * (BaseUnits + UnitsPerNode * Q.size()), Work.left() / 2),
      Work);
  Ranking = Q.hardestFirst();
  if (!findChoice(Q, Known, Ranking, Share))
    return Answer::unknown();
  size_t Saved = Known.save();
  Answer A = split(Q, 0, Share);
  Known.restore(Saved);
  return A;
}

std::unique_ptr<Solver> refute::createCaseSplitter(const Model &Start) {
  return std::make_unique<CaseSplitter>(Start, 1);
}

std::unique_ptr<Solver> refute::createLongCaseSplitter(const Model &Start) {
  constexpr unsigned Scale = 10;
  return std::make_unique<CaseSplitter>(Start, Scale);
}

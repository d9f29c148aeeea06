//===- Excerpt.cpp - The top of a large query -----------------------------===//

#include "Excerpt.h"
#include "Facts.h"
#include "refute/Logic/Traversal.h"

using namespace llvm;
using namespace refute;

/// The first \p Limit operations of \p Roots, breadth first.
static SmallVector<Term, 128> topOperations(ArrayRef<Term> Roots,
                                            unsigned Limit) {
  TermSet Seen;
  SmallVector<Term, 128> Found;
  auto Add = [&](ArrayRef<Term> Terms) {
    for (Term T : Terms)
      if (!T->operands().empty() && Found.size() != Limit && Seen.insert(T))
        Found.push_back(T);
  };
  Add(Roots);
  for (unsigned I = 0; I != Found.size() && Found.size() != Limit; ++I)
    Add(Found[I]->operands());
  return Found;
}

std::unique_ptr<Excerpt>
refute::takeExcerpt(TermArena &Arena, ArrayRef<Term> Conjuncts, Budget &Work) {
  constexpr unsigned OperationsOfFirst = 100, OperationsPerConjunct = 6,
                     UnitsPerCopy = 3;
  unsigned Limit = OperationsOfFirst + OperationsPerConjunct * Conjuncts.size();
  // An excerpt that is nearly the whole would save nothing.
  unsigned Large = 3 * Limit;
  if (Arena.size() < Large)
    return nullptr;
  auto Top = topOperations(Conjuncts, Large);
  if (Top.size() < Large)
    return nullptr;
  Top.truncate(Limit);
  Top.append(topOperations(Conjuncts.front(), OperationsOfFirst));
  TermSet Kept;
  for (Term T : Top)
    Kept.insert(T);
  Work.spend(Large + UnitsPerCopy * Limit);

  auto Result = std::make_unique<Excerpt>();
  Rewriter Copy(Result->Arena, [&](Term T) -> Term {
    if (T->isConstant() || Kept.contains(T))
      return nullptr;
    return Result->Arena.variable(Arena.range(T));
  });
  for (Term T : Conjuncts)
    Result->Conjuncts.push_back(Copy(T));
  return Result;
}

bool refute::isRefutedNearGoal(TermArena &Arena, ArrayRef<Term> Conjuncts,
                               Budget &Work) {
  constexpr unsigned MinConjuncts = 24, MaxUnits = 600;
  if (Conjuncts.size() < MinConjuncts)
    return false;
  uint64_t Foreign = ~Conjuncts.front()->variableMask();
  auto Near = to_vector<16>(make_filter_range(
      Conjuncts, [&](Term T) { return !(T->variableMask() & Foreign); }));
  if (Near.size() > Conjuncts.size() / 2)
    return false;
  Budget Share(MaxUnits, Work);
  std::unique_ptr<Query> Q = Query::create(Arena, Near, Share);
  return Q && Q->facts(Share).isContradictory();
}

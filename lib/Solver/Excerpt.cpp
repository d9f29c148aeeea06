//===- Excerpt.cpp - The top of a large query -----------------------------===//

#include "Excerpt.h"
#include "Facts.h"
#include "refute/Logic/Traversal.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace refute;

using TermList =
    SetVector<Term, SmallVector<Term, 128>, SmallDenseSet<Term, 256>>;

/// The first \p Limit operations of \p Roots, breadth first.
static TermList topOperations(ArrayRef<Term> Roots, unsigned Limit) {
  TermList Found;
  auto Add = [&](ArrayRef<Term> Terms) {
    for (Term T : Terms)
      if (!T->operands().empty() && Found.size() != Limit)
        Found.insert(T);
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
  if (Arena.size() < 3 * Limit ||
      topOperations(Conjuncts, 3 * Limit).size() < 3 * Limit)
    return nullptr;
  TermList Kept = topOperations(Conjuncts, Limit);
  Kept.insert_range(topOperations(Conjuncts.front(), OperationsOfFirst));
  Work.spend(Limit + UnitsPerCopy * Kept.size());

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

//===- Query.cpp - Conjuncts laid out for solving -------------------------===//

#include "Query.h"
#include "Facts.h"
#include "refute/Logic/Traversal.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace refute;

Query::Query(TermArena &Arena, ArrayRef<Term> Conjuncts)
    : Arena(Arena), Blame(Conjuncts.size()) {
  for (Term Conjunct : Conjuncts) {
    walkPostOrder(
        Conjunct, [&](Term T) { return !Numbers.contains(T); },
        [&](Term T) { add(T); });
    Roots.push_back(nodeOf(Conjunct));
  }
  linkUsers();
}

Query::~Query() = default;

std::optional<Node> Query::find(Term T) const {
  auto Found = Numbers.find(T);
  return Found == Numbers.end() ? std::nullopt : std::optional(Found->second);
}

void Query::add(Term T) {
  Entry New = {T};
  for (auto [I, Operand] : enumerate(T->operands())) {
    Node N = nodeOf(Operand);
    std::fill(New.Operands.begin() + I, New.Operands.end(), N);
    Nodes[N].NumUsers += !Operand->isConstant();
  }
  if (T->isVariable())
    Variables.push_back(size());
  Numbers.try_emplace(T, size());
  Nodes.push_back(New);
}

void Query::linkUsers() {
  unsigned End = 0;
  for (Entry &E : Nodes)
    E.FirstUser = End += E.NumUsers;
  Users.resize_for_overwrite(End);
  for (Node N = size(); N--;)
    for (Node Operand : operands(N))
      if (Nodes[Operand].NumUsers)
        Users[--Nodes[Operand].FirstUser] = N;
}

SmallVector<Node> Query::hardestFirst() const {
  auto Order = to_vector(seq<unsigned>(Roots.size()));
  sort(Order, [&](unsigned A, unsigned B) {
    return std::pair(Blame[B], A) < std::pair(Blame[A], B);
  });
  for (unsigned &Index : Order)
    Index = Roots[Index];
  return Order;
}

Facts &Query::facts(Budget &Work) {
  if (!Known)
    Known = std::make_unique<Facts>(*this, Work);
  return *Known;
}

//===- Query.cpp - Conjuncts laid out for solving -------------------------===//

#include "Query.h"
#include "Facts.h"
#include "refute/Logic/Traversal.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace refute;

Query::Query(TermArena &Arena, ArrayRef<Term> Conjuncts, uint64_t MaxNodes)
    : Arena(Arena), Blame(Conjuncts.size()) {
  constexpr unsigned UsualNodesPerConjunct = 8;
  Numbers.reserve(UsualNodesPerConjunct * (Conjuncts.size() + 2));
  // Roots is a stack, on which operands wait for their user.
  auto Enter = [&](Term T) {
    auto Found = Numbers.find(T->id());
    if (Found == Numbers.end())
      return size() < MaxNodes;
    Roots.push_back(Found->second);
    return false;
  };
  auto Visit = [&](Term T) {
    if (size() == MaxNodes)
      return;
    Node New = add(T, ArrayRef(Roots).take_back(T->operands().size()));
    Roots.pop_back_n(T->operands().size());
    Roots.push_back(New);
  };
  for (Term Conjunct : Conjuncts)
    walkPostOrder(Conjunct, Enter, Visit);
  linkUsers();
}

std::unique_ptr<Query> Query::create(TermArena &Arena, ArrayRef<Term> Conjuncts,
                                     Budget &Work) {
  // With less work than this, not even the facts could be computed.
  constexpr uint64_t UnitsPerNode = 4;
  uint64_t MaxNodes = Work.left() / UnitsPerNode;
  std::unique_ptr<Query> Q(new Query(Arena, Conjuncts, MaxNodes));
  Work.spend(Q->size());
  return Q->size() < MaxNodes ? std::move(Q) : nullptr;
}

Query::~Query() = default;

std::optional<Node> Query::find(Term T) const {
  auto Found = Numbers.find(T->id());
  return Found == Numbers.end() ? std::nullopt : std::optional(Found->second);
}

Node Query::add(Term T, ArrayRef<Node> Operands) {
  Node N = size();
  Entry &New = Nodes.emplace_back(Entry{T});
  if (!Operands.empty())
    New.Operands = {Operands.front(), Operands[Operands.size() / 2],
                    Operands.back()};
  for (Node Operand : Operands)
    Nodes[Operand].NumUsers += !term(Operand)->isConstant();
  if (T->isVariable())
    Variables.push_back(N);
  Numbers.try_emplace(T->id(), N);
  return N;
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

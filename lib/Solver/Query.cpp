//===- Query.cpp - Conjuncts laid out for solving -------------------------===//

#include "Query.h"
#include "Facts.h"
#include "refute/Logic/Traversal.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace refute;

Query::Query(TermArena &Arena, ArrayRef<Term> Conjuncts, uint64_t MaxNodes)
    : Arena(Arena), Blame(Conjuncts.size()) {
  for (Term Conjunct : Conjuncts) {
    walkPostOrder(
        Conjunct,
        [&](Term T) { return size() < MaxNodes && !Numbers.contains(T); },
        [&](Term T) {
          if (size() < MaxNodes)
            add(T);
        });
    if (size() == MaxNodes)
      return;
    Roots.push_back(nodeOf(Conjunct));
  }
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

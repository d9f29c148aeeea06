//===- Query.h - Conjuncts laid out for solving -----------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_QUERY_H
#define REFUTE_LIB_SOLVER_QUERY_H

#include "refute/Basic/Budget.h"
#include "refute/Logic/TermArena.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <array>
#include <memory>
#include <optional>

namespace refute {

class Facts;

/// The number of a subterm in a query. An operand's is less than its user's.
using Node = unsigned;

/// Truth values that are to be true at once, with their subterms numbered so
/// that the tiers can keep what they know about them in arrays.
class Query {
public:
  Query(TermArena &Arena, llvm::ArrayRef<Term> Conjuncts)
      : Query(Arena, Conjuncts, UINT64_MAX) {}
  /// Null if \p Work does not pay for the layout.
  static std::unique_ptr<Query>
  create(TermArena &Arena, llvm::ArrayRef<Term> Conjuncts, Budget &Work);
  ~Query();

  TermArena &arena() const { return Arena; }
  unsigned size() const { return Nodes.size(); }
  Term term(Node N) const { return Nodes[N].Value; }
  Node nodeOf(Term Subterm) const { return Numbers.at(Subterm->id()); }
  std::optional<Node> find(Term T) const;

  /// Past the last operand, this repeats it.
  Node operand(Node N, unsigned I) const { return Nodes[N].Operands[I]; }
  llvm::ArrayRef<Node> operands(Node N) const {
    return {Nodes[N].Operands.data(), term(N)->operands().size()};
  }
  /// Constants have none, as nothing is ever learned about them.
  llvm::ArrayRef<Node> users(Node N) const {
    return {Users.data() + Nodes[N].FirstUser, Nodes[N].NumUsers};
  }

  llvm::ArrayRef<Node> conjuncts() const { return Roots; }
  llvm::ArrayRef<Node> variables() const { return Variables; }

  /// Notes that a search found conjunct number \p Index false.
  void blame(unsigned Index) { ++Blame[Index]; }
  /// The conjuncts, those that were blamed most first.
  llvm::SmallVector<Node> hardestFirst() const;

  /// What follows from the conjuncts. The first call pays for it.
  Facts &facts(Budget &Work);

private:
  /// Stops after \p MaxNodes nodes.
  Query(TermArena &Arena, llvm::ArrayRef<Term> Conjuncts, uint64_t MaxNodes);
  Node add(Term T, llvm::ArrayRef<Node> Operands);
  void linkUsers();

  struct Entry {
    Term Value;
    std::array<Node, 3> Operands = {};
    unsigned FirstUser = 0, NumUsers = 0;
  };

  TermArena &Arena;
  llvm::SmallVector<Entry, 32> Nodes;
  /// By id, which spreads better than an address does.
  llvm::DenseMap<unsigned, Node> Numbers;
  llvm::SmallVector<Node, 32> Users;
  llvm::SmallVector<Node, 8> Roots, Variables;
  llvm::SmallVector<unsigned, 8> Blame;
  std::unique_ptr<Facts> Known;
};

} // namespace refute

#endif // REFUTE_LIB_SOLVER_QUERY_H

//===- PathConditions.h - What holds on the way to a place ------*- C++ -*-===//
//
// Path conditions form a tree: each adds one literal to its parent. Paths are
// merged at joins and never enumerated, and a test whose outcomes all meet
// again leaves no trace.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_SYMBOLIC_PATHCONDITIONS_H
#define REFUTE_SYMBOLIC_PATHCONDITIONS_H

#include "refute/Logic/TermArena.h"
#include <deque>

namespace refute {

struct Frame;

struct PathNode {
  /// Null at the root, whose literal is `true`.
  const PathNode *Parent = nullptr;
  Term Literal = nullptr;
  /// The conjunction of the literals from the root.
  Term Condition = nullptr;
  unsigned Depth = 0;
  /// An ancestor, chosen so that any other is a logarithmic number of these and
  /// of parents away. Null at the root.
  const PathNode *Jump = nullptr;
  /// Shared by the outcomes of one test; zero for a merge.
  unsigned Test = 0;
  /// How many outcomes that test has.
  unsigned Outcomes = 0;

  /// The terminator or call that makes the test, or null.
  const llvm::Instruction *Branch = nullptr;
  unsigned Successor = 0;
  const Frame *In = nullptr;
  /// When the test was made.
  unsigned Time = 0;
  /// The paths that a merge stands for.
  llvm::SmallVector<const PathNode *, 0> Arms = {};
};

/// Null is the path that can't be taken.
using Path = const PathNode *;

/// Whether \p P is \p Start, or goes on from it.
bool extends(Path P, Path Start);

/// \p P, or if it is a merge, the test that its last arm ends with.
inline Path lastTest(Path P) {
  while (!P->Arms.empty())
    P = P->Arms.back();
  return P;
}

/// The longest path that both \p A and \p B go on from.
Path commonStart(Path A, Path B);

/// Builds the path conditions of one run as it walks through the blocks.
class SymbolicPathConditionWalker {
public:
  explicit SymbolicPathConditionWalker(TermArena &Arena);

  Path root() const { return &Nodes.front(); }

  struct Outcome {
    Term Literal;
    unsigned Successor;
  };

  /// The path for each of \p Outcomes, of which exactly one holds.
  llvm::SmallVector<Path, 2> split(Path From, llvm::ArrayRef<Outcome> Outcomes,
                                   const llvm::Instruction &Branch,
                                   const Frame &In, unsigned Time);

  /// The path that stands for all of \p Arms, which exclude each other. On it,
  /// \p Guards tells which of them was taken.
  Path merge(llvm::ArrayRef<Path> Arms, llvm::SmallVectorImpl<Term> &Guards);

  /// Whether one of the last tests on \p From is the negation of \p Literal.
  /// For a variable, as that an allocation fails, any test on it counts.
  bool contradicts(Path From, Term Literal);
  /// The literals that \p P adds to \p Start, as one formula.
  Term since(Path Start, Path P);

  /// Every node so far, in order. Outcomes that contradict an earlier literal
  /// are among them, though no path goes on from them.
  const std::deque<PathNode> &nodes() const { return Nodes; }

private:
  PathNode &extend(Path From, Term Literal);

  TermArena &Arena;
  std::deque<PathNode> Nodes;
  /// For each variable, the last node that finds it false.
  llvm::DenseMap<Term, Path> Denials;
  unsigned Tests = 0;
};

/// The one of \p Values whose guard holds. Null values are passed over.
Term selectByGuards(TermArena &Arena, llvm::ArrayRef<Term> Guards,
                    llvm::ArrayRef<Term> Values);

} // namespace refute

#endif // REFUTE_SYMBOLIC_PATHCONDITIONS_H

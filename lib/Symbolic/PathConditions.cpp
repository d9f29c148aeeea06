//===- PathConditions.cpp - What holds on the way to a place --------------===//

#include "refute/Symbolic/PathConditions.h"
#include "llvm/ADT/DenseMap.h"
#include <queue>

using namespace llvm;
using namespace refute;

bool refute::extends(Path P, Path Start) {
  while (P->Depth > Start->Depth)
    P = P->Jump->Depth >= Start->Depth ? P->Jump : P->Parent;
  return P == Start;
}

Path refute::commonStart(Path A, Path B) {
  while (A != B) {
    if (A->Depth < B->Depth)
      std::swap(A, B);
    A = A->Parent;
  }
  return A;
}

SymbolicPathConditionWalker::SymbolicPathConditionWalker(TermArena &Arena)
    : Arena(Arena) {
  Nodes.push_back({nullptr, Arena.truth(true), Arena.truth(true)});
}

PathNode &SymbolicPathConditionWalker::extend(Path From, Term Literal) {
  PathNode &Node = Nodes.emplace_back(PathNode{
      From, Literal, Arena.makeAnd(From->Condition, Literal), From->Depth + 1});
  // Two jumps of one length make a longer one, as in skew-binary numbers.
  Path Far = From->Jump;
  Node.Jump = Far && Far->Jump &&
                      From->Depth - Far->Depth == Far->Depth - Far->Jump->Depth
                  ? Far->Jump
                  : From;
  if (Literal->op() == Op::Not && Literal->operand(0)->isVariable())
    Denials[Literal->operand(0)] = &Node;
  return Node;
}

/// Catches a test that is simply repeated, so that its other arm is not run.
bool SymbolicPathConditionWalker::contradicts(Path From, Term Literal) {
  constexpr unsigned Reach = 32;
  if (Path Denial = Literal->isVariable() ? Denials.lookup(Literal) : nullptr;
      Denial && From && extends(From, Denial))
    return true;
  Term Negation = Arena.makeNot(Literal);
  for (unsigned I = 0; From && I != Reach; ++I, From = From->Parent)
    if (From->Literal == Negation)
      return true;
  return false;
}

SmallVector<Path, 2>
SymbolicPathConditionWalker::split(Path From, ArrayRef<Outcome> Outcomes,
                                   const Instruction &Branch, const Frame &In,
                                   unsigned Time) {
  SmallVector<Path, 2> Result(Outcomes.size());
  SmallVector<PathNode *, 2> Open;
  ++Tests;
  for (auto [Taken, O] : zip(Result, Outcomes)) {
    if (O.Literal->isConstant()) {
      Taken = O.Literal->isTrue() ? From : nullptr;
      continue;
    }
    PathNode &Node = extend(From, O.Literal);
    Node.Test = Tests;
    Node.Branch = &Branch;
    Node.Successor = O.Successor;
    Node.In = &In;
    Node.Time = Time;
    if (!contradicts(From, O.Literal))
      Taken = Open.emplace_back(&Node);
  }
  for (PathNode *Node : Open)
    Node->Outcomes = Open.size();
  return Result;
}

namespace {
/// What is known of a node between some arms and their common ancestor.
struct Junction {
  /// Given the node, the condition under which one of the arms is reached.
  Term Onward = nullptr;
  /// The literals from the ancestor down to the node.
  Term Guard = nullptr;
  /// How many outcomes of Test lead to an arm whatever happens after them.
  unsigned Test = 0, Covered = 0;
};
} // namespace

Path SymbolicPathConditionWalker::merge(ArrayRef<Path> Arms,
                                        SmallVectorImpl<Term> &Guards) {
  Term True = Arena.truth(true);
  SmallDenseMap<Path, Junction, 16> Junctions;
  SmallVector<Path, 16> Visited;
  // The deepest node first, and among those the one that was met first.
  std::priority_queue<std::pair<unsigned, int>,
                      SmallVector<std::pair<unsigned, int>, 8>>
      Pending;
  SmallVector<Path, 16> Met;
  auto Meet = [&](Path P) -> Junction & {
    auto [It, IsNew] = Junctions.try_emplace(P, Junction{Arena.truth(false)});
    if (IsNew) {
      Pending.emplace(P->Depth, -static_cast<int>(Met.size()));
      Met.push_back(P);
    }
    return It->second;
  };
  for (Path Arm : Arms)
    Meet(Arm).Onward = True;

  while (Pending.size() > 1) {
    Path P = Visited.emplace_back(Met[-Pending.top().second]);
    Pending.pop();
    Term Onward = Junctions[P].Onward;
    Junction &Above = Meet(P->Parent);
    if (Onward == True && P->Test) {
      Above.Covered = Above.Test == P->Test ? Above.Covered + 1 : 1;
      Above.Test = P->Test;
      if (Above.Covered == P->Outcomes)
        Above.Onward = True;
    }
    if (Above.Onward != True)
      Above.Onward =
          Arena.makeOr(Above.Onward, Arena.makeAnd(P->Literal, Onward));
  }

  Path Ancestor = Met[-Pending.top().second];
  Junctions[Ancestor].Guard = True;
  for (Path P : reverse(Visited))
    Junctions[P].Guard = Arena.makeAnd(Junctions[P->Parent].Guard, P->Literal);
  for (Path Arm : Arms)
    Guards.push_back(Junctions[Arm].Guard);

  Term Onward = Junctions[Ancestor].Onward;
  if (Onward == True)
    return Ancestor;
  PathNode &Merged = extend(Ancestor, Onward);
  Merged.Arms.assign(Arms.begin(), Arms.end());
  return &Merged;
}

Term SymbolicPathConditionWalker::since(Path Start, Path P) {
  Term Result = Arena.truth(true);
  for (; P->Depth > Start->Depth; P = P->Parent)
    Result = Arena.makeAnd(P->Literal, Result);
  return Result;
}

Term refute::selectByGuards(TermArena &Arena, ArrayRef<Term> Guards,
                            ArrayRef<Term> Values) {
  Term Result = nullptr;
  for (auto [Guard, Value] : zip(reverse(Guards), reverse(Values)))
    if (Value && Value != Result)
      Result = Result ? Arena.ite(Guard, Value, Result) : Value;
  return Result;
}

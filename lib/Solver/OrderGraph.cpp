//===- OrderGraph.cpp - Chains of inequalities ----------------------------===//
//
// A vertex is the integer that a node stands for when read as signed, or as
// unsigned. An edge from A to B of weight W says that B - A <= W, so the length
// of any path bounds the difference of its ends.
//
//===----------------------------------------------------------------------===//

#include "OrderGraph.h"
#include "Interval.h"
#include "refute/Logic/Ranges.h"

using namespace llvm;
using namespace refute;

namespace {

constexpr Integer Unreached = Integer(1) << 100;

/// A node, and how it is read.
struct Vertex {
  Node N;
  bool IsSigned;
};

class OrderGraph {
public:
  OrderGraph(const Query &Q, Facts &Known, Budget &Work)
      : Q(Q), Known(Known), Work(Work), FirstEdge(2 * Q.size(), NoEdge),
        Distances(2 * Q.size(), Unreached) {}

  void addComparison(Node N);
  void addOperation(Node N);
  void addDisequality(Node N);
  void decideComparison(Node N);

private:
  void addSum(Node Sum, Node Base, Node Step, bool Subtracts);
  void addDifference(Node N);
  void addExactResult(Node Test);
  void addQuotient(Node N);
  void addCast(Node N);
  void addEqual(Node A, Node B);
  /// Records that \p A - \p B is in \p Difference, or at most \p Limit.
  void relate(Vertex A, Vertex B, Interval Difference);
  void addAtMost(Vertex A, Vertex B, Integer Limit);

  /// Bounds on \p A - \p B.
  Integer atMost(Vertex A, Vertex B);
  Interval difference(Node A, Node B, bool IsSigned) {
    return {-atMost({B, IsSigned}, {A, IsSigned}),
            atMost({A, IsSigned}, {B, IsSigned})};
  }
  Interval bounds(Vertex V) const {
    return Interval::of(Known[V.N].range(), V.IsSigned);
  }
  Interval limits(Vertex V) const {
    return Interval::ofWidth(Q.term(V.N)->width(), V.IsSigned);
  }
  bool isNonNegative(Node N) const {
    return Known[N].range().isAllNonNegative();
  }
  unsigned indexOf(Vertex V) const {
    return 2 * V.N + (V.IsSigned && !isNonNegative(V.N));
  }

  static constexpr unsigned NoEdge = ~0U;
  struct Edge {
    Integer Weight;
    unsigned To, Next;
  };

  const Query &Q;
  Facts &Known;
  Budget &Work;
  SmallVector<Edge, 32> Edges;
  SmallVector<unsigned, 128> FirstEdge;
  /// All unreached, except during a search.
  SmallVector<Integer, 128> Distances;
};

} // namespace

void OrderGraph::addAtMost(Vertex A, Vertex B, Integer Limit) {
  if (Known.isKnown(A.N) || Known.isKnown(B.N))
    return;
  unsigned &First = FirstEdge[indexOf(B)];
  Edges.push_back({Limit, indexOf(A), First});
  First = Edges.size() - 1;
}

void OrderGraph::relate(Vertex A, Vertex B, Interval Difference) {
  addAtMost(A, B, Difference.High);
  addAtMost(B, A, -Difference.Low);
}

void OrderGraph::addEqual(Node A, Node B) {
  for (bool IsSigned : {false, true})
    relate({A, IsSigned}, {B, IsSigned}, {0, 0});
}

Integer OrderGraph::atMost(Vertex A, Vertex B) {
  constexpr unsigned MaxVisits = 128, EdgesPerUnit = 8;
  unsigned Source = indexOf(B), Steps = 0;
  SmallVector<unsigned, 32> Queue = {Source};
  Distances[Source] = 0;
  // Stopping early, as one must on a negative cycle, only weakens the bound.
  for (unsigned I = 0; I != Queue.size() && I != MaxVisits; ++I)
    for (unsigned E = FirstEdge[Queue[I]]; E != NoEdge; E = Edges[E].Next) {
      ++Steps;
      Integer Length = Distances[Queue[I]] + Edges[E].Weight;
      if (Length < Distances[Edges[E].To]) {
        Distances[Edges[E].To] = Length;
        Queue.push_back(Edges[E].To);
      }
    }
  Integer Length = Distances[indexOf(A)];
  for (unsigned Reached : Queue)
    Distances[Reached] = Unreached;
  Work.spend(1 + Steps / EdgesPerUnit);
  return std::min(Length, bounds(A).High - bounds(B).Low);
}

void OrderGraph::addComparison(Node N) {
  Node A = Q.operand(N, 0), B = Q.operand(N, 1);
  Op O = Q.term(N)->op();
  bool IsSigned = O == Op::Slt;
  if (O == Op::Eq && Known.is(N, true))
    addEqual(A, B);
  else if (O != Op::Eq && Known.is(N, true))
    addAtMost({A, IsSigned}, {B, IsSigned}, -1);
  else if (O != Op::Eq && Known.is(N, false))
    addAtMost({B, IsSigned}, {A, IsSigned}, 0);
}

/// Either reading of the step will do, if the sum stays within its limits.
void OrderGraph::addSum(Node Sum, Node Base, Node Step, bool Subtracts) {
  if (Known.isKnown(Base))
    return;
  Interval Signed = bounds({Step, true}), Unsigned = bounds({Step, false});
  for (bool IsSigned : {false, true})
    for (Interval Size : {Signed, Unsigned}) {
      Interval Change = Subtracts ? -Size : Size;
      if (limits({Sum, IsSigned}).contains(bounds({Base, IsSigned}) + Change)) {
        relate({Sum, IsSigned}, {Base, IsSigned}, Change);
        break;
      }
    }
}

void OrderGraph::addDifference(Node N) {
  Node A = Q.operand(N, 0), B = Q.operand(N, 1);
  unsigned Width = Q.term(N)->width();
  auto Wrap = [&](Integer Value) {
    return APInt(Width, uint64_t(Value), false, /*implicitTrunc=*/true);
  };
  for (bool IsSigned : {false, true}) {
    Interval Exact = difference(A, B, IsSigned);
    if (Exact.High < Exact.Low)
      return Known.assume(N, ValueSet::none(Width));
    if (limits({N, IsSigned}).contains(Exact))
      relate({N, IsSigned}, {A, IsSigned}, -bounds({B, IsSigned}));
    if (Exact.High - Exact.Low < Integer(1) << Width)
      Known.assume(
          N, ConstantRange::getNonEmpty(Wrap(Exact.Low), Wrap(Exact.High + 1)));
  }
  addSum(N, A, B, /*Subtracts=*/true);
}

void OrderGraph::addExactResult(Node Test) {
  std::optional<Node> Result = Known.exactResultOf(Test);
  if (!Result)
    return;
  Vertex A = {Q.operand(Test, 0), true}, B = {Q.operand(Test, 1), true};
  if (Q.term(Test)->op() == Op::SubOverflows)
    return relate({*Result, true}, A, -bounds(B));
  relate({*Result, true}, A, bounds(B));
  relate({*Result, true}, B, bounds(A));
}

/// Divisions, remainders and shifts to the right make nothing larger.
void OrderGraph::addQuotient(Node N) {
  Op O = Q.term(N)->op();
  Vertex A = {Q.operand(N, 0), false}, B = {Q.operand(N, 1), false};
  bool IsShift = O == Op::LShr || O == Op::AShr;
  if ((O == Op::SDiv || O == Op::SRem || O == Op::AShr) &&
      !(isNonNegative(A.N) && isNonNegative(B.N)))
    return;
  if (O == Op::URem || O == Op::SRem) {
    addAtMost({N, false}, A, 0);
    if (bounds(B).Low > 0)
      addAtMost({N, false}, B, -1);
  } else if (Integer Least = bounds(B).Low + IsShift; Least > 0) {
    addAtMost({N, false}, A, Least > 1 && bounds(A).Low > 0 ? -1 : 0);
  }
}

/// An extension or a truncation keeps each value that the result can hold.
void OrderGraph::addCast(Node N) {
  Term T = Q.term(N);
  Node A = Q.operand(N, 0);
  if (T->op() != Op::Extract)
    return relate({N, true}, {A, T->op() == Op::SExt}, {0, 0});
  if (T->lowBit())
    return;
  for (bool To : {false, true})
    for (bool From : {false, true})
      if (limits({N, To}).contains(bounds({A, From})))
        relate({N, To}, {A, From}, {0, 0});
}

void OrderGraph::addOperation(Node N) {
  Node A = Q.operand(N, 0), B = Q.operand(N, 1);
  switch (Q.term(N)->op()) {
  case Op::Add:
  case Op::Offset:
    addSum(N, A, B, /*Subtracts=*/false);
    return addSum(N, B, A, /*Subtracts=*/false);
  case Op::Sub:
    return addDifference(N);
  case Op::AddOverflows:
  case Op::SubOverflows:
    return addExactResult(N);
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
  case Op::LShr:
  case Op::AShr:
    return addQuotient(N);
  case Op::And:
    addAtMost({N, false}, {A, false}, 0);
    return addAtMost({N, false}, {B, false}, 0);
  case Op::ZExt:
  case Op::SExt:
  case Op::Extract:
    return addCast(N);
  case Op::Ite:
    if (Known.isKnown(A))
      addEqual(N, Known.is(A, true) ? B : Q.operand(N, 2));
    return;
  default:
    return;
  }
}

/// Makes `a <= b` strict if the two differ.
void OrderGraph::addDisequality(Node N) {
  if (Q.term(N)->op() != Op::Eq || !Known.is(N, false))
    return;
  for (bool IsSigned : {false, true})
    for (unsigned Side : {0, 1}) {
      Vertex A = {Q.operand(N, Side), IsSigned},
             B = {Q.operand(N, 1 - Side), IsSigned};
      if (atMost(A, B) == 0)
        addAtMost(A, B, -1);
    }
}

void OrderGraph::decideComparison(Node N) {
  Node A = Q.operand(N, 0), B = Q.operand(N, 1);
  Op O = Q.term(N)->op();
  if (O != Op::Eq) {
    Vertex X = {A, O == Op::Slt}, Y = {B, O == Op::Slt};
    if (!Known.is(N, true) && atMost(X, Y) < 0)
      Known.assume(N, APInt(1, 1));
    else if (!Known.is(N, false) && atMost(Y, X) <= 0)
      Known.assume(N, APInt(1, 0));
    return;
  }
  for (bool IsSigned : {false, true}) {
    Interval Difference = difference(A, B, IsSigned);
    if (Difference.Low >= 0 && Difference.High <= 0)
      Known.assume(N, APInt(1, 1));
    if (Difference.Low > 0 || Difference.High < 0)
      Known.assume(N, APInt(1, 0));
  }
}

void refute::assumeWhatOrderImplies(const Query &Q, Facts &Known,
                                    Budget &Work) {
  SmallVector<Node, 32> Comparisons, Operations;
  for (Node N = 0; N != Q.size(); ++N) {
    Term T = Q.term(N);
    if (T->operands().empty() || T->width() > MaxIntegerWidth ||
        T->operand(0)->width() > MaxIntegerWidth ||
        T->operands().back()->width() == 1)
      continue;
    if (!isComparison(T))
      Operations.push_back(N);
    else if (none_of(Q.operands(N), [&](Node A) { return Known.isKnown(A); }))
      Comparisons.push_back(N);
  }
  if (none_of(Comparisons, [&](Node N) { return Known.isKnown(N); }))
    return;

  // Nothing rests on how the nodes were selected.
  Known.takeCauses();
  OrderGraph Graph(Q, Known, Work);
  auto Apply = [&](ArrayRef<Node> Nodes, void (OrderGraph::*Step)(Node)) {
    for (Node N : Nodes)
      if (!Known.isContradictory() && Work.spend())
        (Graph.*Step)(N);
  };
  Apply(Comparisons, &OrderGraph::addComparison);
  Apply(Comparisons, &OrderGraph::addDisequality);
  Apply(Operations, &OrderGraph::addOperation);
  Apply(Comparisons, &OrderGraph::decideComparison);
}

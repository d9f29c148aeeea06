//===- EffectGraph.cpp - Effects along the call graph ---------------------===//

#include "refute/Summary/EffectGraph.h"
#include "refute/Summary/Components.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace refute;

struct EffectGraph::Node {
  Node(EffectGraph &Graph, uint32_t Number) : Graph(Graph), Number(Number) {}

  /// One for each call. A solved node has none, so no search passes it again.
  std::vector<Node *> &dependencies() {
    if (!std::exchange(IsLoaded, true)) {
      Local = Graph.Load(Number);
      for (const CallFlow &Call : Local.Calls)
        Callees.push_back(&Graph.node(Call.Callee));
    }
    return Callees;
  }

  EffectGraph &Graph;
  uint32_t Number;
  bool IsLoaded = false, IsSolved = false;
  /// `Own` grows into the result.
  LocalEffects Local;
  std::vector<Node *> Callees;
};

using Node = EffectGraph::Node;

/// Solves functions that call only each other and solved ones.
static void solveComponent(ArrayRef<Node *> Component) {
  DenseMap<Node *, SmallVector<std::pair<Node *, const CallFlow *>, 2>> Callers;
  for (Node *N : Component) {
    Effects &E = N->Local.Own;
    for (auto [Call, Callee] : zip_equal(N->Local.Calls, N->Callees)) {
      uint64_t Cost = Callee->Local.Own.Cost;
      if (!Callee->IsSolved) {
        Cost = Effects::MaxCost;
        E.HasLoops = true;
        // A pointer that moves on each time round has no constant extent.
        for (ValueFlow &Argument : Call.Arguments)
          if (Argument.Into.Offset != 0U)
            Argument.Into.Offset.reset();
        Callers[Callee].emplace_back(N, &Call);
      }
      E.Cost = std::min<uint64_t>(E.Cost + Cost, Effects::MaxCost);
      addCall(E, Call, Effects(Callee->Local.Own));
    }
  }

  SetVector<Node *> Changed(Component.begin(), Component.end());
  while (!Callers.empty() && !Changed.empty()) {
    Node *Callee = Changed.pop_back_val();
    Effects Current = Callee->Local.Own;
    for (auto [Caller, Call] : Callers[Callee]) {
      Effects Before = Caller->Local.Own;
      addCall(Caller->Local.Own, *Call, Current);
      if (Caller->Local.Own != Before)
        Changed.insert(Caller);
    }
  }

  for (Node *N : Component) {
    N->IsSolved = true;
    N->Local.Calls = std::vector<CallFlow>();
    N->Callees = std::vector<Node *>();
  }
}

EffectGraph::EffectGraph(Loader Load) : Load(std::move(Load)) {}
EffectGraph::~EffectGraph() = default;

Node &EffectGraph::node(uint32_t Function) {
  if (Function >= Nodes.size())
    Nodes.resize(Function + 1);
  if (!Nodes[Function])
    Nodes[Function] = std::make_unique<Node>(*this, Function);
  return *Nodes[Function];
}

const Effects &EffectGraph::of(uint32_t Function) {
  Node *Root = &node(Function);
  if (!Root->IsSolved)
    for (const auto &Component : componentsFrom(Root))
      if (!Component.front()->IsSolved)
        solveComponent(Component);
  return Root->Local.Own;
}

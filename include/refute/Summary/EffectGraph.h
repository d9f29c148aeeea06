//===- EffectGraph.h - Effects along the call graph -------------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_EFFECTGRAPH_H
#define REFUTE_SUMMARY_EFFECTGRAPH_H

#include "refute/Summary/LocalEffects.h"

namespace refute {

/// Propagates effects from callees to callers, over functions that are known by
/// number and loaded on demand. Each function and call is visited a bounded
/// number of times, and nothing recurses.
class EffectGraph {
public:
  struct Node;
  /// Gives the local effects of a function, once. A function without a body has
  /// no calls. Numbers are dense, and may be handed out while loading.
  using Loader = std::function<LocalEffects(uint32_t)>;

  explicit EffectGraph(Loader Load);
  ~EffectGraph();

  /// All that calling \p Function may do. It lives as long as the graph.
  const Effects &of(uint32_t Function);

private:
  Node &node(uint32_t Function);

  Loader Load;
  std::vector<std::unique_ptr<Node>> Nodes;
};

} // namespace refute

#endif // REFUTE_SUMMARY_EFFECTGRAPH_H

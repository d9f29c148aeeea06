//===- Components.h - Walks a graph bottom-up -------------------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_COMPONENTS_H
#define REFUTE_SUMMARY_COMPONENTS_H

#include "llvm/ADT/SCCIterator.h"

#include <vector>

namespace refute {

/// A node that lists the nodes it depends on, perhaps only when first asked.
template <typename Node>
concept Dependent = requires(Node &N) {
  { N.dependencies() } -> std::same_as<std::vector<Node *> &>;
};

} // namespace refute

template <refute::Dependent Node> struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = typename std::vector<Node *>::iterator;

  // NOLINTBEGIN(readability-identifier-naming)
  static Node *getEntryNode(Node *N) { return N; }
  static auto child_begin(Node *N) { return N->dependencies().begin(); }
  static auto child_end(Node *N) { return N->dependencies().end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace refute {

/// The strongly connected components that \p Root reaches, each after those
/// that it depends on. The search does not recurse.
template <Dependent Node> auto componentsFrom(Node *Root) {
  return llvm::make_range(llvm::scc_begin(Root), llvm::scc_end(Root));
}

} // namespace refute

#endif // REFUTE_SUMMARY_COMPONENTS_H

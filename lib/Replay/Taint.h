//===- Taint.h - Which inputs a value came from -----------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_TAINT_H
#define REFUTE_LIB_REPLAY_TAINT_H

#include "refute/Replay/Replay.h"
#include <vector>

namespace refute::concrete {

/// A set of bits of inputs. Zero is the empty set.
using Taint = uint32_t;

/// Keeps taints as a graph, so that joining two costs the same however many
/// inputs they hold.
class Taints {
public:
  /// All \p Width bits of input number \p Index.
  Taint of(unsigned Index, unsigned Width);
  Taint join(Taint A, Taint B);

  /// The taint of a value's bits from \p Low up to \p High, after they are
  /// shifted right by \p Shift. This tells apart the fields that share a word.
  Taint narrow(Taint T, int Low, int High, int Shift);

  /// The input that \p T, which was made by `of`, stands for.
  unsigned inputOf(Taint T) const { return Nodes[T].Index; }

  void markSteering(Taint T, std::vector<Input> &Inputs);
  void markCausing(Taint T, std::vector<Input> &Inputs);

private:
  /// The union of Left and Right, or without them a part of one input.
  struct Node {
    Taint Left = 0, Right = 0;
    unsigned Index = 0;
    /// The input's bits, and which of them is the value's lowest.
    int Low = 0, High = 0, Shift = 0;
    bool Steers = false, Causes = false;
  };

  Taint add(const Node &N);
  void mark(Taint T, bool Node::*Seen, std::vector<Input> &Inputs,
            bool Input::*Flag, llvm::APInt Input::*Bits);

  std::vector<Node> Nodes{1};
};

} // namespace refute::concrete

#endif // REFUTE_LIB_REPLAY_TAINT_H

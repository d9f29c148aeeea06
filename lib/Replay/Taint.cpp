//===- Taint.cpp - Which inputs a value came from -------------------------===//

#include "Taint.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

Taint Taints::add(const Node &N) {
  Nodes.push_back(N);
  return Nodes.size() - 1;
}

Taint Taints::of(unsigned Index, unsigned Width) {
  return add({.Index = Index, .High = static_cast<int>(Width)});
}

Taint Taints::join(Taint A, Taint B) {
  auto [Older, Newer] = std::minmax(A, B);
  const Node &Last = Nodes[Newer];
  if (!Older || Older == Newer || Last.Left == Older || Last.Right == Older)
    return Newer;
  return add({.Left = Older, .Right = Newer});
}

Taint Taints::narrow(Taint T, int Low, int High, int Shift) {
  Node Part = Nodes[T];
  if (!T || Part.Left)
    return T;
  Part.Low = std::max(Part.Low, Low + Part.Shift);
  Part.High = std::min(Part.High, High + Part.Shift);
  Part.Shift += Shift;
  bool IsSame =
      !Shift && Part.Low == Nodes[T].Low && Part.High == Nodes[T].High;
  return IsSame || Part.Low >= Part.High ? T : add(Part);
}

void Taints::mark(Taint T, bool Node::*Seen, std::vector<Input> &Inputs,
                  bool Input::*Flag, APInt Input::*Bits) {
  SmallVector<Taint, 8> Pending{T};
  while (!Pending.empty()) {
    Taint Next = Pending.pop_back_val();
    Node &N = Nodes[Next];
    if (!Next || std::exchange(N.*Seen, true))
      continue;
    if (N.Left) {
      Pending.append({N.Left, N.Right});
      continue;
    }
    Input &In = Inputs[N.Index];
    int Width = In.Value.getBitWidth();
    In.*Flag = true;
    In.*Bits = (In.*Bits).zextOrTrunc(Width);
    (In.*Bits).setBits(std::min(N.Low, Width), std::min(N.High, Width));
  }
}

void Taints::markSteering(Taint T, std::vector<Input> &Inputs) {
  mark(T, &Node::Steers, Inputs, &Input::Steers, &Input::SteeringBits);
}

void Taints::markCausing(Taint T, std::vector<Input> &Inputs) {
  mark(T, &Node::Causes, Inputs, &Input::Causes, &Input::CausingBits);
}

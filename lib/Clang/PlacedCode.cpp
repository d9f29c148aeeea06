//===- PlacedCode.cpp - Where control crosses a scope ---------------------===//

#include "PlacedCode.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

PlacedCode::PlacedCode(Function &F, const Stretch &Body)
    : File(Body.Begin.File), Numbers(F.getMaxBlockNumber()) {
  for (BasicBlock *B : ReversePostOrderTraversal<Function *>(&F)) {
    if (!B->isEHPad() || B->isLandingPad())
      for (BasicBlock *From : predecessors(B))
        Predecessors.push_back(From);
    SourcePoint Least = Body.End.Point, Most = Body.Begin.Point;
    for (Instruction &I : *B) {
      Place Where(I.getDebugLoc().get());
      if (isa<PHINode, AllocaInst>(I) || I.isEHPad() || !Body.contains(Where))
        continue;
      Code.emplace_back(Where.Point, &I);
      Least = std::min(Least, Where.Point);
      Most = std::max(Most, Where.Point);
    }
    Blocks.push_back({B->getNumber(), unsigned(Code.size()),
                      unsigned(Predecessors.size()), Least, Most,
                      B->isLandingPad()});
  }
}

Crossings PlacedCode::findCrossings(const Stretch &Scope, bool ByAnyWay) const {
  enum Side : uint8_t { Inside = 1, Outside = 2 };
  if (Scope.Begin.File != File)
    return {};
  Crossings Found;
  // Where control may be when it leaves each block.
  SmallVector<uint8_t> Sides(Numbers);
  unsigned Next = 0, NextPredecessor = 0;
  // The blocks that may jump back to a place outside the scope.
  SmallVector<BasicBlock *> Latches;
  for (const Block &B : Blocks) {
    unsigned Before = &B == &Blocks.front() ? Outside : 0;
    ArrayRef<BasicBlock *> Sources(Predecessors.data() + NextPredecessor,
                                   Predecessors.data() + B.PredecessorsEnd);
    NextPredecessor = B.PredecessorsEnd;
    for (const BasicBlock *From : Sources)
      Before |= Sides[From->getNumber()];
    if (ByAnyWay && Before == Outside)
      copy_if(Sources, std::back_inserter(Latches),
              [&](BasicBlock *From) { return !Sides[From->getNumber()]; });
    if (B.IsLandingPad && !ByAnyWay)
      Before = 0;
    if (!Before || (Before == Outside &&
                    (B.Most < Scope.Begin.Point || Scope.End.Point < B.Least)))
      Next = B.CodeEnd;
    for (; Next != B.CodeEnd; ++Next) {
      auto [Point, I] = Code[Next];
      Side Now = Scope.contains(Point) ? Inside : Outside;
      Found.IsExact &= Now == Outside || Before != (Inside | Outside);
      if (Before != Now)
        (Now == Inside ? Found.Starts : Found.Ends).push_back(I);
      Before = Now;
    }
    Sides[B.Number] = Before;
  }
  for (BasicBlock *Latch : Latches)
    if (Sides[Latch->getNumber()] & Inside)
      Found.Ends.push_back(Latch->getTerminator());
  // With more than one way in, one may be no real entry.
  Found.IsExact &= Found.Starts.size() == 1;
  return Found;
}

//===- FunctionPlan.cpp - The order in which blocks are run ---------------===//

#include "refute/Symbolic/FunctionPlan.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;
using namespace refute;

/// Reverse post-order of the search that CycleInfo makes, which tries the last
/// successor first. So a cycle's header comes before its other blocks, and the
/// arms of an `if` come as they are written.
static std::vector<const BasicBlock *> reversePostOrder(const Function &F) {
  std::vector<const BasicBlock *> Order;
  std::vector<bool> Seen(F.getMaxBlockNumber());
  SmallVector<std::pair<const BasicBlock *, unsigned>, 32> Stack;
  auto Enter = [&](const BasicBlock *Block) {
    if (!Seen[Block->getNumber()])
      Stack.emplace_back(Block, succ_size(Block));
    Seen[Block->getNumber()] = true;
  };
  for (Enter(&F.getEntryBlock()); !Stack.empty();) {
    auto &[Block, Left] = Stack.back();
    if (Left)
      Enter(Block->getTerminator()->getSuccessor(--Left));
    else
      Order.push_back(Stack.pop_back_val().first);
  }
  std::reverse(Order.begin(), Order.end());
  return Order;
}

unsigned refute::countInstructions(const Function &F) {
  unsigned Count = 0;
  for (const BasicBlock &Block : F)
    Count += Block.size();
  return Count;
}

FunctionPlan::FunctionPlan(const Function &F)
    : Order(reversePostOrder(F)), Positions(F.getMaxBlockNumber(), ~0U),
      Instructions(countInstructions(F)) {
  number();
  auto GoesBack = [&](const BasicBlock *From) {
    return any_of(successors(From), [&](const BasicBlock *To) {
      return position(*To) <= position(*From);
    });
  };
  if (any_of(Order, GoesBack))
    gatherCycles(F);
}

void FunctionPlan::number() {
  for (auto [Position, Block] : enumerate(Order))
    Positions[Block->getNumber()] = Position;
}

/// Moves the blocks of each cycle up to its header.
void FunctionPlan::gatherCycles(const Function &F) {
  CycleInfo Cycles;
  Cycles.compute(const_cast<Function &>(F));
  // The next free position in each cycle, and outside them all.
  DenseMap<const Cycle *, unsigned> Next;
  std::vector<const BasicBlock *> Gathered(Order.size());
  for (const BasicBlock *Block : Order) {
    const Cycle *Inner = Cycles.getCycle(Block);
    if (Inner && Inner->getHeader() == Block) {
      unsigned &InParent = Next[Inner->getParentCycle()];
      unsigned Begin =
          std::exchange(InParent, InParent + Inner->getNumBlocks());
      Loops.push_back(std::make_unique<LoopPlan>(
          LoopPlan{Begin, InParent, Inner->isReducible()}));
      Headers[Begin] = Loops.back().get();
      Next[Inner] = Begin;
    }
    Gathered[Next[Inner]++] = Block;
  }
  Order = std::move(Gathered);
  number();
}

bool FunctionPlan::contains(const LoopPlan &Loop, const Value &V) const {
  const auto *I = dyn_cast<Instruction>(&V);
  return I && position(*I->getParent()) - Loop.Begin < Loop.End - Loop.Begin;
}

bool FunctionPlan::leavesLoop(const Instruction &Branch,
                              unsigned Successor) const {
  return any_of(Loops, [&](const std::unique_ptr<LoopPlan> &Loop) {
    return contains(*Loop, Branch) &&
           !contains(*Loop, Branch.getSuccessor(Successor)->back());
  });
}

ArrayRef<const Value *> FunctionPlan::liveOut(LoopPlan &Loop) const {
  if (Loop.LiveOut)
    return *Loop.LiveOut;
  Loop.LiveOut.emplace();
  auto IsOutside = [&](const User *U) { return !contains(Loop, *U); };
  for (const BasicBlock *Block :
       order().slice(Loop.Begin, Loop.End - Loop.Begin))
    for (const Instruction &I : *Block)
      if (any_of(I.users(), IsOutside))
        Loop.LiveOut->push_back(&I);
  return *Loop.LiveOut;
}

//===- BranchOperands.cpp - The operands that branches test ---------------===//

#include "BranchOperands.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace refute;

/// Enough for `!` and `__builtin_expect` around a few nested connectives.
static constexpr unsigned MaxSteps = 16;

static const BranchInst *conditionalBranchOf(const BasicBlock &Block) {
  const auto *Branch = dyn_cast_or_null<BranchInst>(Block.getTerminator());
  return Branch && Branch->isConditional() ? Branch : nullptr;
}

bool refute::isLogicalJoin(const BasicBlock &Block) {
  return any_of(Block.phis(), [](const PHINode &Phi) {
    return Phi.getType()->isIntegerTy(1);
  });
}

static bool isNot(const Instruction &I) {
  const auto *Mask = I.getOpcode() == Instruction::Xor
                         ? dyn_cast<ConstantInt>(I.getOperand(1))
                         : nullptr;
  return Mask && Mask->getBitWidth() == 1 && Mask->isOne();
}

/// Whether \p I is true just when its first operand is.
static bool keepsTruth(const Instruction &I) {
  if (const auto *Compare = dyn_cast<CmpInst>(&I)) {
    const auto *Other = dyn_cast<Constant>(I.getOperand(1));
    return Other && Other->isNullValue() &&
           (Compare->getPredicate() == CmpInst::ICMP_NE ||
            Compare->getPredicate() == CmpInst::FCMP_UNE);
  }
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic->getIntrinsicID() == Intrinsic::expect;
  return isa<ZExtInst, SExtInst>(I) ||
         (isa<TruncInst>(I) && I.getType()->isIntegerTy(1));
}

void BranchOperands::follow(const Value *Condition) {
  bool Inverted = false;
  for (unsigned Taken = 0; Taken < MaxSteps; ++Taken) {
    const auto *I = dyn_cast<Instruction>(Condition);
    if (!I)
      return;
    const auto *Phi = dyn_cast<PHINode>(I);
    if (!Phi) {
      Steps.push_back({Step::Operand, Inverted, I->getDebugLoc().get()});
      if (!isNot(*I) && !keepsTruth(*I))
        return;
      Inverted ^= isNot(*I);
      Condition = I->getOperand(0);
      continue;
    }
    const BranchInst *Left =
        Phi->getNumIncomingValues() > 1
            ? conditionalBranchOf(*Phi->getIncomingBlock(0))
            : nullptr;
    if (!Left || !Phi->getType()->isIntegerTy(1))
      return;
    Condition = Phi->getIncomingValue(Phi->getNumIncomingValues() - 1);
    bool IsConstant = isa<Constant>(Condition);
    Steps.push_back({IsConstant ? Step::JoinOfLeft : Step::Join, Inverted, {}});
    if (IsConstant)
      Condition = Left->getCondition();
  }
}

void BranchOperands::record(const Function &F) {
  for (const BasicBlock &Block : F)
    if (const BranchInst *Branch = conditionalBranchOf(Block)) {
      unsigned First = Steps.size();
      follow(Branch->getCondition());
      Chains[Branch] = {Branch->getCondition(), Branch->getSuccessor(0), First,
                        unsigned(Steps.size()) - First};
    }
}

ArrayRef<BranchOperands::Step>
BranchOperands::of(const BranchInst &Branch) const {
  auto Found = Chains.find(&Branch);
  if (Found == Chains.end() || !Branch.isConditional() ||
      Found->second.Condition != Branch.getCondition() ||
      Found->second.WhenTrue != Branch.getSuccessor(0))
    return {};
  return ArrayRef(Steps).slice(Found->second.First, Found->second.Count);
}

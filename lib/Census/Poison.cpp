//===- Poison.cpp - Undefined results in optimised IR ---------------------===//

#include "refute/Census/Poison.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace refute;

static constexpr StringLiteral Unoptimized = "refute.unoptimized";
/// How many values one question looks at.
static constexpr unsigned MaxValues = 32;

void refute::markUnoptimized(Module &M) {
  M.getOrInsertNamedMetadata(Unoptimized);
}

/// Whether the user of \p U runs, with that operand, whenever the operand does.
static bool alwaysFollows(const Use &U) {
  const BasicBlock *From = cast<Instruction>(U)->getParent();
  if (const auto *Phi = dyn_cast<PHINode>(U.getUser()))
    return Phi->getIncomingBlock(U) == From && From->getSingleSuccessor();
  return cast<Instruction>(U.getUser())->getParent() == From;
}

bool refute::mayBeSpeculated(const Instruction &I) {
  if (I.getModule()->getNamedMetadata(Unoptimized))
    return false;
  SmallSetVector<const Value *, 8> Poisoned;
  Poisoned.insert(&I);
  for (unsigned N = 0; N != Poisoned.size() && N != MaxValues; ++N) {
    for (const Use &U : Poisoned[N]->uses()) {
      const auto &Reader = *cast<Instruction>(U.getUser());
      if (!alwaysFollows(U))
        continue;
      if (Reader.isTerminator() || Reader.mayReadOrWriteMemory() ||
          (Reader.isIntDivRem() && U.getOperandNo() == 1))
        return false;
      if (isa<PHINode>(Reader) || propagatesPoison(U))
        Poisoned.insert(&Reader);
    }
  }
  return true;
}

bool refute::mayBePoison(const Value &V) {
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(&V);
  for (unsigned N = 0; N != Sources.size(); ++N) {
    const auto *I = dyn_cast<Instruction>(Sources[N]);
    if (N == MaxValues || isa<UndefValue>(Sources[N]))
      return true;
    if (!I || isa<LoadInst, AllocaInst, FreezeInst>(I) ||
        (isa<CallBase>(I) && !isa<IntrinsicInst>(I)))
      continue;
    if (canCreatePoison(cast<Operator>(I)))
      return true;
    Sources.insert_range(I->operand_values());
  }
  return false;
}

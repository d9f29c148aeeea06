//===- Locals.cpp - What the source keeps in variables --------------------===//

#include "refute/Census/Locals.h"
#include "refute/Basic/Host.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace refute;

/// On a value that is assigned to a variable, and on the phi of a `?:`.
static constexpr StringLiteral Assigned = "refute.assigned",
                               Chosen = "refute.chosen";

static bool isCopy(const Instruction &I) {
  return isa<LoadInst, CastInst, GetElementPtrInst, AllocaInst>(I);
}

/// After a `longjmp`, such a variable may hold any value that it has had.
static void keepInMemory(AllocaInst &Local) {
  if (count_if(Local.users(), IsaPred<StoreInst>) < 2)
    return;
  for (User *U : Local.users())
    if (auto *Load = dyn_cast<LoadInst>(U))
      Load->setVolatile(true);
}

void refute::markLocals(Function &F) {
  // Only asserts ask about variables, and their handlers do not return.
  bool MayAssert = any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    return Call ? Call->doesNotReturn() : isa<UnreachableInst>(I);
  });
  bool ReturnsTwice = F.callsFunctionThatReturnsTwice();
  if (!MayAssert && !ReturnsTwice)
    return;

  MDNode *Mark = MDNode::get(F.getContext(), {});
  for (Instruction &I : instructions(F)) {
    if (auto *Local = dyn_cast<AllocaInst>(&I); Local && ReturnsTwice)
      keepInMemory(*Local);
    if (isa<PHINode>(I))
      I.setMetadata(Chosen, Mark);
    auto *Store = dyn_cast<StoreInst>(&I);
    if (!Store)
      continue;
    auto *Value = dyn_cast<Instruction>(Store->getValueOperand());
    while (isa_and_present<CastInst>(Value))
      Value = dyn_cast<Instruction>(Value->getOperand(0));
    if (Value && !isCopy(*Value))
      Value->setMetadata(Assigned, Mark);
  }
}

/// On the first value of a variable that has none.
static constexpr StringLiteral Unset = "refute.unset";

static bool isStoreTo(const User *U, const AllocaInst &Local) {
  return isa<StoreInst>(U) && U->getOperand(1) == &Local;
}

/// Whether mem2reg may promote \p Local, if only after the variables that hold
/// its address.
static bool mayGetPromoted(const AllocaInst &Local) {
  return isAllocaPromotable(&Local) ||
         all_of(Local.users(), [&](const User *U) {
           return isa<LoadInst, LifetimeIntrinsic, PHINode>(U) ||
                  (isa<StoreInst>(U) && isa<AllocaInst>(U->getOperand(1)));
         });
}

/// Whether the first store to \p Local comes before all else that uses it.
/// \p Tree is filled in when it is first needed.
static bool isSetFirst(const AllocaInst &Local,
                       std::optional<DominatorTree> &Tree) {
  // The newest users come first.
  const StoreInst *First = nullptr;
  for (const User *U : Local.users())
    if (isStoreTo(U, Local))
      First = cast<StoreInst>(U);
  return all_of(Local.users(), [&](const User *U) {
    if (isStoreTo(U, Local) || isa<LifetimeIntrinsic>(U))
      return true;
    if (!First)
      return false;
    const auto *Later = cast<Instruction>(U);
    if (First->getParent() == Later->getParent())
      return First->comesBefore(Later);
    if (First->getParent()->isEntryBlock())
      return true;
    if (!Tree)
      Tree.emplace(const_cast<Function &>(*Local.getFunction()));
    return Tree->dominates(First, Later);
  });
}

void refute::markUnsetLocals(Function &F) {
  std::optional<DominatorTree> Tree;
  SmallVector<AllocaInst *> Found;
  for (Instruction &I : F.getEntryBlock()) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    if (!Local)
      break;
    if (Local->getAllocatedType()->isSingleValueType() &&
        mayGetPromoted(*Local) && !isSetFirst(*Local, Tree))
      Found.push_back(Local);
  }
  Instruction *Entry = &*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  for (AllocaInst *Local : Found) {
    IRBuilder<> Builder(Entry);
    Builder.SetCurrentDebugLocation(Local->getDebugLoc());
    Instruction *None = Builder.Insert(
        new FreezeInst(UndefValue::get(Local->getAllocatedType())));
    None->setMetadata(Unset, MDNode::get(F.getContext(), {}));
    None->setMetadata(VariableMetadata, Local->getMetadata(VariableMetadata));
    // In a loop, it has none again each time that its scope begins.
    for (User *U : to_vector(Local->users()))
      if (auto *Start = dyn_cast<LifetimeIntrinsic>(U);
          Start && Start->getIntrinsicID() == Intrinsic::lifetime_start &&
          !Start->hasFnAttr(InexactAttribute))
        IRBuilder<>(Start->getNextNode()).CreateStore(None, Local);
    Builder.CreateStore(None, Local);
  }
}

bool refute::isUnsetValue(const Value &V) {
  if (const auto *Frozen = dyn_cast<FreezeInst>(&V))
    return Frozen->hasMetadata(Unset);
  return isa<UndefValue>(V) && !isa<PoisonValue>(V);
}

void refute::promoteShortLivedLocals(Function &F) {
  constexpr uint64_t MaxProduct = 1 << 22;
  if (F.getEntryBlock().size() * uint64_t(F.size()) < MaxProduct)
    return;
  for (Instruction &I : F.getEntryBlock()) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    if (!Local)
      break;
    // mem2reg is quick with a variable that is assigned once.
    if (Local->hasNUsesOrMore(64) ||
        count_if(Local->users(), IsaPred<StoreInst>) < 2 ||
        !isAllocaPromotable(Local) || !all_of(Local->users(), [&](User *U) {
          return isa<LoadInst, StoreInst>(U) &&
                 getLoadStoreType(U) == Local->getAllocatedType();
        }))
      continue;
    auto Accesses = map_to_vector(Local->users(), CastTo<Instruction>);
    SSAUpdater Values;
    LoadAndStorePromoter(Accesses, Values).run(Accesses);
  }
}

bool refute::isComputedLocal(const Instruction &I) {
  if (I.hasMetadata(Assigned))
    return true;
  if (isa<PHINode>(I) && !I.getType()->isIntegerTy(1) && !I.hasMetadata(Chosen))
    return true;
  // In IR that was promoted elsewhere, only debug information tells.
  const Instruction *Source = &I;
  while (isa_and_present<CastInst>(Source))
    Source = dyn_cast<Instruction>(Source->getOperand(0));
  if (!Source || isCopy(*Source))
    return false;
  SmallVector<DbgVariableRecord *> Records;
  findDbgValues(const_cast<Instruction *>(&I), Records);
  return !Records.empty();
}

StringRef refute::localName(const Instruction &Local) {
  const MDNode *Name = Local.getMetadata(VariableMetadata);
  return Name ? cast<MDString>(Name->getOperand(0))->getString() : "";
}

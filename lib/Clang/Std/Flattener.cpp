//===- Flattener.cpp - Inlines the library's small functions --------------===//

#include "Flattener.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace refute;

Flattener::Flattener(std::function<bool(const Function &)> MayChange)
    : MayChange(std::move(MayChange)) {
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return AssumptionAnalysis(); });
  Analyses.registerPass([] { return TargetIRAnalysis(); });
}

static bool canInline(const Function &F) {
  constexpr unsigned MaxInstructions = 80;
  return F.size() == 1 && F.front().size() <= MaxInstructions &&
         isa<ReturnInst>(F.front().back()) &&
         !isa<AllocaInst>(F.front().front()) &&
         !F.hasFnAttribute(Attribute::NoInline) && !F.isVarArg() &&
         none_of(F.args(), std::mem_fn(&Argument::hasByValAttr));
}

/// Drops what is left of the calls: conversions of flags, steps to a first
/// member, and the second computation of an address.
static void simplify(Function &F) {
  SimplifyQuery Query(F.getDataLayout());
  for (BasicBlock &Block : F) {
    SmallVector<Instruction *> Addresses;
    for (Instruction &I : Block) {
      Value *Same = nullptr;
      auto *Step = dyn_cast<GetElementPtrInst>(&I);
      if (Step && Step->hasAllConstantIndices()) {
        auto *Earlier = find_if(Addresses, [&](const Instruction *Other) {
          return Other->isIdenticalTo(Step);
        });
        // The census tells an array and a checked element by their addresses.
        if (Step->hasMetadataOtherThanDebugLoc() ||
            Step->getResultElementType()->isArrayTy() ||
            Step->getSourceElementType()->isArrayTy())
          continue;
        Same = Step->hasAllZeroIndices()    ? Step->getPointerOperand()
               : Earlier != Addresses.end() ? *Earlier
                                            : nullptr;
        if (!Same)
          Addresses.push_back(Step);
      } else if (isa<CastInst, CmpInst, SelectInst>(I)) {
        Same = simplifyInstruction(&I, Query);
      }
      if (Same && Same != &I)
        I.replaceAllUsesWith(Same);
    }
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (I.use_empty() &&
          isa<CastInst, CmpInst, SelectInst, GetElementPtrInst>(I))
        I.eraseFromParent();
  }
}

bool Flattener::flatten(Function &F) {
  // A function that is being flattened is not inlined into itself.
  if (auto [Known, IsNew] = IsFlat.try_emplace(&F, false); !IsNew)
    return Known->second;
  if (F.isDeclaration() || !MayChange(F))
    return false;
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I);
        Call && Call->getCalledFunction() &&
        flatten(*Call->getCalledFunction()))
      Calls.push_back(Call);
  for (CallBase *Call : Calls)
    inlineCall(*Call);
  if (F.size() > 1) {
    tidy(F);
    for (BasicBlock &Block : make_early_inc_range(F))
      MergeBlockIntoPredecessor(&Block);
  }
  if (isa<AllocaInst>(F.front().front())) {
    SROAPass(SROAOptions::PreserveCFG).run(F, Analyses);
    Analyses.clear();
  }
  simplify(F);
  return IsFlat[&F] = canInline(F);
}

void Flattener::inlineCall(CallBase &Call) {
  const Function &Callee = *Call.getCalledFunction();
  SmallDenseMap<const Value *, Value *, 32> Copies;
  for (const Argument &Parameter : Callee.args())
    Copies[&Parameter] = Call.getArgOperand(Parameter.getArgNo());
  auto CopyOf = [&](Value *V) { return Copies.lookup_or(V, V); };

  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  SmallVector<CallInst *, 2> Throwing;
  for (const Instruction &I : drop_end(Callee.front())) {
    Instruction *Copy = I.clone();
    Copy->insertBefore(Call.getIterator());
    Copy->setDebugLoc(Call.getDebugLoc());
    for (Use &Operand : Copy->operands())
      Operand = CopyOf(Operand);
    Copies[&I] = Copy;
    if (auto *Inner = dyn_cast<CallInst>(Copy); Inner && Call.doesNotThrow())
      Inner->setDoesNotThrow();
    else if (Inner && Invoke && !Inner->doesNotThrow())
      Throwing.push_back(Inner);
  }
  if (Value *Result = cast<ReturnInst>(Callee.front().back()).getReturnValue())
    Call.replaceAllUsesWith(CopyOf(Result));

  // Landing pads have no phis before the variables are promoted.
  for (CallInst *Inner : Throwing)
    changeToInvokeAndSplitBasicBlock(Inner, Invoke->getUnwindDest());
  if (Invoke)
    BranchInst::Create(Invoke->getNormalDest(), Call.getIterator())
        ->setDebugLoc(Call.getDebugLoc());
  Call.eraseFromParent();
}

void Flattener::tidy(Function &F) {
  if (any_of(F, [](const BasicBlock &Block) {
        return Block.isEHPad() && pred_empty(&Block);
      }))
    EliminateUnreachableBlocks(F);
}

void Flattener::unwrap(AllocaInst &Local) {
  Type *Pointer = PointerType::getUnqual(Local.getContext());
  SmallVector<Instruction *> Addresses = {&Local};
  SmallSetVector<MemCpyInst *, 2> Copies;
  for (unsigned I = 0; I != Addresses.size(); ++I)
    for (Use &U : Addresses[I]->uses()) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Member = dyn_cast<GetElementPtrInst>(User);
      auto *Copy = dyn_cast<MemCpyInst>(User);
      if (Member && Member->hasAllZeroIndices())
        Addresses.push_back(Member);
      else if (Copy && Copy->getLengthInBytes() ==
                           Local.getDataLayout().getPointerSize())
        Copies.insert(Copy);
      else if (!User->isLifetimeStartOrEnd() &&
               (getLoadStorePointerOperand(User) != U.get() ||
                getLoadStoreType(User) != Pointer))
        return;
    }
  for (Instruction *Member : drop_begin(Addresses)) {
    Member->replaceAllUsesWith(&Local);
    Member->eraseFromParent();
  }
  for (MemCpyInst *Copy : Copies) {
    IRBuilder<> Builder(Copy);
    Builder.CreateStore(Builder.CreateLoad(Pointer, Copy->getRawSource()),
                        Copy->getRawDest());
    Copy->eraseFromParent();
  }
  Local.setAllocatedType(Pointer);
}

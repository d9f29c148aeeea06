//===- ValueFlows.cpp - Where values come from ----------------------------===//

#include "ValueFlows.h"
#include "refute/Symbolic/FunctionPlan.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

bool ValueFlows::isDerivedPointer(const User &I) {
  return I.getType()->isPointerTy() &&
         isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst, BitCastInst,
             AddrSpaceCastInst>(I);
}

/// Whether the user of \p U may point where \p U does.
static bool forwardsPointer(const Use &U) {
  const User &I = *U.getUser();
  return ValueFlows::isDerivedPointer(I) ||
         (isa<CallBase>(I) && I.getType()->isPointerTy());
}

ValueFlows::ValueFlows(Program &P, const Function &F)
    : P(P), Flows(countInstructions(F)) {
  for (const Argument &A : F.args()) {
    ValueFlow Flow;
    Flow.From.Arguments.insert(A.getArgNo());
    if (A.getType()->isPointerTy())
      Flow.Into = {.Arguments = Flow.From.Arguments,
                   .Variable = A.hasByValAttr()};
    join(A, Flow);
  }
  for (const Instruction &I : instructions(F))
    seed(I);
  for (size_t Next = 0; Next < Changed.size(); ++Next)
    passOn(*Changed[Next]);
}

void ValueFlows::seed(const Instruction &I) {
  ValueFlow Flow;
  Flow.Into.Variable = isa<AllocaInst>(I) || P.allocates(I);
  Flow.Into.Elsewhere =
      I.getType()->isPointerTy() && !isa<AllocaInst>(I) && !isDerivedPointer(I);
  Flow.From.Memory = I.mayReadFromMemory();
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    if (const auto *Table = dyn_cast<GlobalVariable>(
            getUnderlyingObject(Load->getPointerOperand()))) {
      Flow.From.Memory = ofConstant(*Table).Into.Elsewhere;
      // A pointer that never changes is as good as the address that it holds.
      Flow.Into.Variable =
          !Flow.From.Memory && Table->getValueType()->isPointerTy();
    }
  if (!I.getType()->isVoidTy())
    join(I, Flow);
  for (const Use &U : I.operands())
    if (const auto *C = dyn_cast<Constant>(U))
      if (C->getType()->isPointerTy() && forwardsPointer(U))
        join(I, ofConstant(*C));
}

ValueFlow ValueFlows::ofConstant(const Constant &C) {
  ValueFlow Flow;
  if (!C.getType()->isPointerTy() || isa<ConstantData, Function>(C))
    return Flow;
  const auto *G = dyn_cast<GlobalVariable>(getUnderlyingObject(&C));
  Flow.Into.Variable = G != nullptr;
  Flow.Into.Elsewhere =
      !G || !(G->isConstant() || (G->hasLocalLinkage() && P.constantValue(*G)));
  return Flow;
}

void ValueFlows::join(const Value &V, const ValueFlow &Flow) {
  if (Flow == ValueFlow())
    return;
  ValueFlow &Known = Flows[&V];
  ValueFlow Before = Known;
  Known.From.Arguments.insert(Flow.From.Arguments);
  Known.From.Memory |= Flow.From.Memory;
  Known.Into.Arguments.insert(Flow.Into.Arguments);
  Known.Into.Elsewhere |= Flow.Into.Elsewhere;
  Known.Into.Variable |= Flow.Into.Variable;
  if (Known != Before)
    Changed.push_back(&V);
}

/// A block stands for the branches that lead to it, which also choose among the
/// values of its phis.
void ValueFlows::passOn(const Value &V) {
  ValueFlow Flow = Flows.lookup(&V);
  const auto *Block = dyn_cast<BasicBlock>(&V);
  if (!Block) {
    for (const Use &U : V.uses())
      passAlong(U, Flow);
    return;
  }
  for (const BasicBlock *Next : successors(Block))
    join(*Next, Flow);
  for (const PHINode &Phi : Block->phis())
    join(Phi, Flow);
}

void ValueFlows::passAlong(const Use &U, ValueFlow Flow) {
  const auto &I = *cast<Instruction>(U.getUser());
  if (!I.getType()->isVoidTy())
    join(I, forwardsPointer(U) ? Flow : ValueFlow{Flow.From, {}});
  if (I.isTerminator())
    for (const BasicBlock *Next : successors(&I))
      join(*Next, {Flow.From, {}});
}

/// The size of \p Object as its own module declares it, or zero.
static uint64_t declaredSize(Program &P, const Value &Object) {
  if (const auto *G = dyn_cast<GlobalVariable>(&Object))
    return G->getValueType()->isSized()
               ? P.layout().getTypeAllocSize(G->getValueType()).getFixedValue()
               : 0;
  return isa<AllocaInst, Argument>(Object) ? P.sizeOf(Object).value_or(0) : 0;
}

ValueFlow ValueFlows::of(const Value &V) {
  const auto *C = dyn_cast<Constant>(&V);
  ValueFlow Flow = C ? ofConstant(*C) : Flows.lookup(&V);
  if (!V.getType()->isPointerTy())
    return Flow;
  APInt Offset(P.layout().getIndexTypeSizeInBits(V.getType()), 0);
  const Value *Base = V.stripAndAccumulateConstantOffsets(
      P.layout(), Offset, /*AllowNonInbounds=*/true);
  if (Offset.isNegative() || !Offset.isIntN(32))
    return Flow;
  if (isa<Argument>(Base))
    Flow.Into.Offset = Offset.getZExtValue();
  uint64_t Size = std::min<uint64_t>(declaredSize(P, *Base), UINT32_MAX);
  Flow.Into.Room = Size - std::min(Size, Offset.getZExtValue());
  return Flow;
}

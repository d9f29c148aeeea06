//===- Counterexample.cpp - A run that failed -----------------------------===//

#include "refute/Replay/Counterexample.h"
#include "refute/Replay/InputNames.h"

using namespace llvm;
using namespace refute;

bool refute::inLibrary(Program &P, const Instruction &I) {
  return P.host(I).role(*I.getFunction()) == FunctionRole::Library;
}

/// The parameter that \p Pointer is, if its function is small; else null.
static const Argument *handedOn(const Value &Pointer) {
  constexpr unsigned MaxInstructions = 40;
  const auto *Parameter = dyn_cast<Argument>(&Pointer);
  return Parameter && Parameter->getParent()->getInstructionCount() <=
                          MaxInstructions
             ? Parameter
             : nullptr;
}

bool refute::accessesGivenMemory(Program &P, const Obligation &O) {
  return (O.IsOnParameter || isa_and_present<Argument>(O.Source.Start)) &&
         P.host(*O.At).role(*O.At->getFunction()) == FunctionRole::Entry;
}

size_t refute::reportedDepth(Program &P, const Obligation &O, Check Kind,
                             ArrayRef<const CallBase *> Calls) {
  size_t Depth = Calls.size();
  // Thin wrappers only hand their own pointer on to a library call.
  const Value *Pointer = (O.Shape == Obligation::Access || O.IsOnParameter) &&
                                 isa<CallBase>(O.At) && O.Operand &&
                                 O.Operand->getType()->isPointerTy()
                             ? O.Operand
                             : nullptr;
  while (const Argument *Parameter =
             Pointer && Depth ? handedOn(*Pointer) : nullptr)
    Pointer = Calls[--Depth]->getArgOperand(Parameter->getArgNo());
  if (Depth == Calls.size()) {
    if (Depth == 0 || (Kind == O.Kind && !inLibrary(P, *O.Site) &&
                       !accessesGivenMemory(P, O)))
      return Depth;
    --Depth;
  }
  while (Depth != 0 && inLibrary(P, *Calls[Depth]))
    --Depth;
  return Depth;
}

const Instruction &refute::reportedAt(Program &P, const Obligation &O,
                                      Check Kind,
                                      ArrayRef<const CallBase *> Calls) {
  size_t Depth = reportedDepth(P, O, Kind, Calls);
  if (Depth != Calls.size())
    return *Calls[Depth];
  // To form an address is no fault, if a later statement uses it.
  bool IsUsedLater =
      O.Shape == Obligation::Access && O.At->getDebugLoc() &&
      O.Site->getDebugLoc() &&
      O.At->getDebugLoc().getLine() > O.Site->getDebugLoc().getLine();
  return IsUsedLater ? *O.At : *O.Site;
}

const SourceType *refute::sourceTypeOf(Program &P, const Function &F,
                                       ArrayRef<Input> Inputs, unsigned Index) {
  InputNames Names(P, F, Inputs);
  Member First = Names.firstMember(Index);
  return Names.startsAt(First, Index) ? First.Type : nullptr;
}

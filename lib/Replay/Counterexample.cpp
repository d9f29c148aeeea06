//===- Counterexample.cpp - A run that failed -----------------------------===//

#include "refute/Replay/Counterexample.h"
#include "refute/Replay/InputNames.h"

using namespace llvm;
using namespace refute;

bool refute::inLibrary(Program &P, const Instruction &I) {
  return P.host(I).role(*I.getFunction()) == FunctionRole::Library;
}

/// Whether \p O is a library call to which a small function only hands on its
/// own pointer.
static bool isInThinWrapper(const Obligation &O) {
  constexpr unsigned MaxInstructions = 32;
  return O.Shape == Obligation::Access && isa<CallBase>(O.At) &&
         isa<Argument>(O.Operand) &&
         O.At->getFunction()->getInstructionCount() <= MaxInstructions;
}

size_t refute::reportedDepth(Program &P, const Obligation &O, Check Kind,
                             ArrayRef<const CallBase *> Calls) {
  size_t Depth = Calls.size();
  if (Depth == 0 ||
      (Kind != Check::Require && !inLibrary(P, *O.Site) && !isInThinWrapper(O)))
    return Depth;
  do
    --Depth;
  while (Depth != 0 && inLibrary(P, *Calls[Depth]));
  return Depth;
}

const Instruction &refute::reportedAt(Program &P, const Obligation &O,
                                      Check Kind,
                                      ArrayRef<const CallBase *> Calls) {
  size_t Depth = reportedDepth(P, O, Kind, Calls);
  return Depth == Calls.size() ? *O.Site : *Calls[Depth];
}

const SourceType *refute::sourceTypeOf(Program &P, const Function &F,
                                       ArrayRef<Input> Inputs, unsigned Index) {
  InputNames Names(P, F, Inputs);
  Member First = Names.firstMember(Index);
  return Names.startsAt(First, Index) ? First.Type : nullptr;
}

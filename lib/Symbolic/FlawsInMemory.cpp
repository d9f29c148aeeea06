//===- FlawsInMemory.cpp - What a callee may find in memory ---------------===//
//
// A callee's own proof takes what it reads from memory to be valid. So it only
// covers a call if the run has left nothing else where the callee can look.
//
//===----------------------------------------------------------------------===//

#include "refute/Basic/Containers.h"
#include "refute/Symbolic/Trace.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace refute;

/// Whether \p Base is among \p Given or a global, or was read through one.
static bool isReachable(Trace &Run, ArrayRef<Term> Given, Term Base) {
  for (; Base; Base = Run.Variables[Base].Where.Base) {
    if (!Base->isVariable() || is_contained(Given, Base))
      return true;
    if (Run.Variables.is(Base, Origin::Object))
      return !Run.Heap.isLocal(Base);
  }
  return false;
}

/// Whether \p Source, from which bytes are copied, is into a variable that may
/// hold more than numbers that are all set.
static bool mayHoldFlaw(Trace &Run, Term Source) {
  return any_of(Run.Heap.targets(Source), [&](const PointerTarget &T) {
    if (!Run.Variables.is(T.Base, Origin::Object))
      return false;
    const auto *G = dyn_cast<GlobalVariable>(Run.Variables[T.Base].Source);
    return !G || !isa_and_present<ConstantDataSequential>(
                     Run.program().constantValue(*G));
  });
}

/// Whether \p By, whose writes the run does not compute, may store a flawed
/// pointer or an address.
static bool mayStoreFlaw(const Overwriter &By) {
  if (By.Loop)
    return By.Loop->Does->AssignsNull ||
           any_of(By.Loop->Does->Captured, [](const Value *Kept) {
             return Kept->getType()->isPointerTy() && !isa<Argument>(Kept);
           });
  const Effects *Does = By.Call ? By.Call->Known : nullptr;
  if (!Does)
    return false;
  return Does->has(Check::Null) || Does->has(Check::Lifetime) ||
         any_of(enumerate(By.Call->Arguments), [&](const auto &Given) {
           return Does->Captures.contains(Given.index()) &&
                  (Given.value()->isZero() ||
                   Given.value()->traits() & trait::Address);
         });
}

bool Validity::mayFindFlaw(const CallRecord &Call) {
  const Effects &Does = *Call.Known;
  if (!Does.Reads || Call.Callee->hasFnAttribute(TrustedAttribute))
    return false;
  SmallVector<Term> Given;
  for (auto [ArgNo, Argument] : enumerate(Call.Arguments))
    if (Call.Call->getArgOperand(ArgNo)->getType()->isPointerTy() &&
        (Does.Loads.contains(ArgNo) || Does.Captures.contains(ArgNo)))
      for (const PointerTarget &T : Run.Heap.targets(Argument))
        Given.push_back(T.Base);

  auto HasUnsetByte = [&](Term Base) {
    if (!Run.Heap.isLocal(Base))
      return !Base->isVariable() && Base->traits() & trait::Address;
    std::optional<uint64_t> Size = Run.Heap.objectAt(Base)->fixedSize();
    return !Size || *Size > limit::ValueBits / 8 ||
           (*Size && !isUnset(Run.Heap.load(Call.Before, Base, 8 * *Size,
                                            /*IsPointer=*/false))
                          ->isFalse());
  };
  auto HoldsFlaw = [&](const Location &Where) {
    Term Held = Run.Heap.read(Call.Before, Where);
    return !isUnset(Held)->isFalse() ||
           (Where.IsPointer &&
            (Held->traits() & trait::Address || !isNull(Held)->isFalse() ||
             !isReleased(Call.Before, Held, Call.Time)->isFalse()));
  };
  auto LeavesFlaw = [&](const MemoryNode &N) {
    if (N.Kind == MemoryNode::Release) {
      if (!N.Base)
        return true;
      const Location &From = Run.Variables[N.Base].Where;
      return isReachable(Run, Given, From.Base) && HoldsFlaw(From);
    }
    if (N.Base && !isReachable(Run, Given, N.Base))
      return false;
    switch (N.Kind) {
    case MemoryNode::Store:
      return HoldsFlaw({N.Base, N.Offset, N.Value->width(), N.StoresPointer});
    case MemoryNode::Fill:
      return !N.Value->isConstant() || N.Value->isZero();
    case MemoryNode::Copy:
      return mayHoldFlaw(Run, N.Value);
    default:
      return mayStoreFlaw(N.By);
    }
  };
  if (any_of(Given, HasUnsetByte))
    return true;
  SmallSetVector<MemoryState, 16> History;
  History.insert(Call.Before);
  for (unsigned I = 0; I != History.size(); ++I) {
    MemoryState N = History[I];
    if (!N)
      continue;
    if (I > limit::Writes || LeavesFlaw(*N))
      return true;
    History.insert(N->Before);
    History.insert_range(N->Arms);
  }
  return false;
}

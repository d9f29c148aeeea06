//===- LocalEffects.cpp - What one body does ------------------------------===//

#include "refute/Summary/LocalEffects.h"
#include "ValueFlows.h"
#include "refute/Basic/Host.h"
#include "refute/Census/Locals.h"
#include "refute/Symbolic/Symbols.h"
#include "llvm/ADT/bit.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace refute;

static uint32_t bit(Check C) { return 1U << static_cast<unsigned>(C); }

static void addFeed(Effects &E, const ValueSources &From) {
  E.Feeds.insert(From.Arguments);
  E.IsFedByMemory |= From.Memory;
}

static void addWrite(Effects &E, const PointerTargets &Into) {
  E.Writes.insert(Into.Arguments);
  E.WritesElsewhere |= Into.Elsewhere;
}

/// Records an access of \p Bytes, or of an unknown extent. Returns whether it
/// may leave a variable.
static bool addAccess(Effects &E, const PointerTargets &Into,
                      std::optional<uint64_t> Bytes) {
  unsigned ArgNo = countr_zero(Into.Arguments.bits());
  uint64_t End = Bytes && Into.Offset
                     ? SaturatingAdd<uint64_t>(*Into.Offset, *Bytes)
                     : UINT64_MAX;
  if (ArgNo < E.Extents.size() && End <= UINT16_MAX)
    E.Extents[ArgNo] = std::max<uint16_t>(E.Extents[ArgNo], End);
  else
    E.Indexes.insert(Into.Arguments);
  return Into.Variable && (!Bytes || *Bytes > Into.Room);
}

/// Adds what may come back out of memory.
static void closeOverMemory(Effects &E) {
  if (E.WritesElsewhere)
    E.Writes.insert(E.Captures);
  if (E.IsFedByMemory)
    E.Feeds.insert(E.Spills);
  if (E.Allocates || (E.HandsOnArray && E.IndexesElsewhere))
    E.Checks |= bit(Check::Bounds);
  if (E.NamesFunction && E.CallsIndirectly)
    for (const CheckInfo &C : allChecks())
      E.Checks |= bit(C.Id);
}

/// Records the callee's accesses through its argument \p ArgNo.
static void addAccesses(Effects &Caller, const CallFlow &Call,
                        const Effects &Callee, unsigned ArgNo) {
  std::optional<uint64_t> Bytes;
  if (!Callee.Indexes.contains(ArgNo))
    Bytes = Callee.extent(ArgNo);
  Caller.IndexesElsewhere |= !Bytes && Call.Arguments[ArgNo].Into.Elsewhere;
  if (Bytes == 0U || !addAccess(Caller, Call.Arguments[ArgNo].Into, Bytes))
    return;
  Caller.Checks |= bit(Check::Bounds);
  for (const ValueFlow &Argument : Call.Arguments)
    addFeed(Caller, Argument.From);
}

void refute::addCall(Effects &Caller, const CallFlow &Call,
                     const Effects &Callee) {
  for (auto [ArgNo, Argument] : enumerate(Call.Arguments)) {
    if (Callee.Writes.contains(ArgNo))
      addWrite(Caller, Argument.Into);
    if (Callee.Loads.contains(ArgNo))
      Caller.Loads.insert(Argument.Into.Arguments);
    if (Callee.Releases.contains(ArgNo)) {
      Caller.Releases.insert(Argument.Into.Arguments);
      Caller.ReleasesElsewhere |= Argument.Into.Elsewhere;
      Caller.Checks |= bit(Check::Lifetime);
    }
    if (Callee.Captures.contains(ArgNo))
      Caller.Captures.insert(Argument.Into.Arguments);
    if (Callee.Feeds.contains(ArgNo))
      addFeed(Caller, Argument.From);
    if (Callee.Spills.contains(ArgNo))
      Caller.Spills.insert(Argument.From.Arguments);
    addAccesses(Caller, Call, Callee, ArgNo);
  }
  if (Callee.has(Check::Assert) || Callee.has(Check::Require))
    addFeed(Caller, Call.Steering);
  if (!Callee.Spills.empty() || Callee.WritesElsewhere)
    Caller.Spills.insert(Call.Steering.Arguments);
  Caller.Checks |= Callee.Checks;
  for (bool Effects::*Flag :
       {&Effects::WritesElsewhere, &Effects::ReleasesElsewhere, &Effects::Waits,
        &Effects::Allocates, &Effects::Reads, &Effects::IsFedByMemory,
        &Effects::ReadsOutside, &Effects::CallsUnknown, &Effects::Leaves,
        &Effects::HasLoops, &Effects::NamesFunction, &Effects::CallsIndirectly,
        &Effects::HandsOnArray, &Effects::IndexesElsewhere})
    Caller.*Flag |= Callee.*Flag;
  closeOverMemory(Caller);
}

namespace {
class BodyScanner {
public:
  BodyScanner(Program &P, const Function &Body,
              function_ref<uint32_t(const Function &)> Number)
      : P(P), Body(Body), Number(Number), Flows(P, Body) {}

  LocalEffects run();

private:
  void scan(const Instruction &I);
  void scanAddresses(const Instruction &I);
  void scanFlaws(const Instruction &I);
  void scanCall(const CallBase &Call);
  void scanMemory(const Instruction &I);
  void scanObligation(const Obligation &O);

  Program &P;
  const Function &Body;
  function_ref<uint32_t(const Function &)> Number;
  ValueFlows Flows;
  bool IsLibrary = P.host(Body).role(Body) == FunctionRole::Library;
  Effects E;
  std::vector<CallFlow> Calls;
};
} // namespace

LocalEffects BodyScanner::run() {
  // The rest of the arguments are read from memory.
  if (Body.isVarArg())
    E.Captures = E.Spills = E.Indexes = ArgumentSet::from(Body.arg_size());
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(Body, BackEdges);
  E.HasLoops = !BackEdges.empty();
  for (const Instruction &I : instructions(Body))
    scan(I);
  for (const Obligation &O : P.census(Body).all())
    scanObligation(O);
  closeOverMemory(E);
  return {E, std::move(Calls)};
}

void BodyScanner::scan(const Instruction &I) {
  if (I.isLifetimeStartOrEnd())
    E.Checks |= bit(Check::Lifetime);
  if (I.isDebugOrPseudoInst() || I.isLifetimeStartOrEnd())
    return;
  E.Cost = std::min(E.Cost + 1, Effects::MaxCost);
  E.Leaves |= isa<UnreachableInst>(I);
  E.Allocates |= P.allocates(I);
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    E.ReadsOutside |= readsDevice(*Load);
  scanAddresses(I);
  if (!IsLibrary)
    scanFlaws(I);
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return scanCall(*Call);
  if (I.mayReadOrWriteMemory())
    scanMemory(I);
  if (isa<LoadInst, ICmpInst>(I) || ValueFlows::isDerivedPointer(I))
    return;
  // A pointer that is used in any other way is lost from sight.
  for (const Use &U : I.operands()) {
    if (!U->getType()->isPointerTy() ||
        (isa<StoreInst>(I) &&
         U.getOperandNo() == StoreInst::getPointerOperandIndex()))
      continue;
    ArgumentSet Lost = Flows.of(*U).Into.Arguments;
    E.Captures.insert(Lost);
    if (!isa<ReturnInst>(I))
      E.Indexes.insert(Lost);
  }
}

/// Notes the functions and arrays that \p I may let other code reach.
void BodyScanner::scanAddresses(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  for (const Use &U : Call ? Call->args() : I.operands()) {
    const auto *Address = dyn_cast<Constant>(U);
    if (!Address || !Address->getType()->isPointerTy())
      continue;
    E.NamesFunction |= !P.functionsAt(*Address).empty();
    // `std::stoi` is `strtol` handed to a template.
    if (const auto *Named = dyn_cast<Function>(Address))
      E.ReadsOutside |= assumedEffects(P, *Named).ReadsOutside;
  }
  if (isa<StoreInst, ReturnInst>(I) && I.getNumOperands() &&
      I.getOperand(0)->getType()->isPointerTy())
    E.HandsOnArray |= isNamedArray(*getUnderlyingObject(I.getOperand(0)));
}

/// Notes whether a value may become null, dangle or stay unset by way of \p I.
/// Any later use of a value may then fail.
void BodyScanner::scanFlaws(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const LibraryModel *Model = Call && !I.use_empty() ? P.model(*Call) : nullptr;
  if (any_of(I.operand_values(), IsaPred<ConstantPointerNull>) ||
      (Model && I.getType()->isPointerTy() &&
       !Model->has(Primitive::NeverFails)))
    E.Checks |= bit(Check::Null);
  if (isa<AllocaInst>(I) || (isUnsetValue(I) && !I.use_empty()) ||
      (!isa<FreezeInst, InsertValueInst>(I) &&
       any_of(I.operand_values(),
              [](const Value *V) { return isUnsetValue(*V); })) ||
      (Model && Model->has(Primitive::Allocate)))
    E.Checks |= bit(Check::Uninit);
  auto IsLocal = [](const Value *V) {
    return V->getType()->isPointerTy() &&
           isa<AllocaInst>(getUnderlyingObject(V));
  };
  if (isa<StoreInst>(I)
          ? IsLocal(I.getOperand(0))
          : isa<ReturnInst, PHINode>(I) && any_of(I.operand_values(), IsLocal))
    E.Checks |= bit(Check::Lifetime);
}

void BodyScanner::scanCall(const CallBase &Call) {
  CallFlow Flow;
  Flow.Steering = Flows.steering(*Call.getParent());
  for (const Value *Argument : Call.args()) {
    PointerTargets &Into =
        Flow.Arguments.emplace_back(Flows.of(*Argument)).Into;
    // A member array bounds the callee as a variable does.
    if (PointerSource Member = isa<GEPOperator>(Argument)
                                   ? sourceOf(*Argument, P.layout())
                                   : PointerSource();
        Member.Size) {
      Into.Variable = true;
      Into.Room =
          Argument->stripPointerCasts() == Member.Start->stripPointerCasts()
              ? std::min<uint64_t>(Member.Size, UINT32_MAX)
              : 0;
    }
  }
  E.WritesElsewhere |= Call.hasFnAttr(Attribute::ReturnsTwice);
  const Function *Callee = Program::callee(Call);
  E.CallsIndirectly |= Call.isIndirectCall();
  if (!hasEffectsOfCallee(P, Call))
    return addCall(E, Flow, opaqueEffects(Call.getMemoryEffects(), true));
  if (Callee->isIntrinsic())
    return addCall(E, Flow, assumedEffects(P, *Callee));
  Flow.Callee = Number(*Callee);
  Calls.push_back(std::move(Flow));
}

void BodyScanner::scanMemory(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  // Through an atomic operation, the writes of other threads become visible.
  if (!Pointer || I.isAtomic())
    E.Reads = E.WritesElsewhere = true;
  if (!Pointer)
    return;
  PointerTargets Into = Flows.of(*Pointer).Into;
  if (isa<LoadInst>(I)) {
    E.Loads.insert(Into.Arguments);
    E.Reads |= Into.Elsewhere || !Into.Arguments.empty() || I.isVolatile();
    return;
  }
  addWrite(E, Into);
  E.Spills.insert(Flows.steering(*I.getParent()).Arguments);
  E.Spills.insert(Flows.of(*I.getOperand(0)).From.Arguments);
  if (!Into.Offset)
    E.Spills.insert(Flows.of(*Pointer).From.Arguments);
}

/// Whether the way its operand is computed makes \p O hold, as in `x << (n &
/// 7)`. No flag or metadata is relied on.
static bool holdsByConstruction(const Obligation &O, const DataLayout &Layout) {
  SimplifyQuery Query(Layout, nullptr, nullptr, nullptr, nullptr,
                      /*UseInstrInfo=*/false, /*CanUseUndef=*/false);
  if (O.Shape == Obligation::Divisor)
    return isKnownNonZero(O.Operand, Query);
  if (O.Shape != Obligation::ShiftCount &&
      (O.Shape != Obligation::Subscript || O.Extra))
    return false;
  KnownBits Bits = computeKnownBits(O.Operand, Query);
  return !Bits.hasConflict() && Bits.isNonNegative() &&
         Bits.getMaxValue().ult(O.Limit);
}

void BodyScanner::scanObligation(const Obligation &O) {
  if (O.isAboutValidity()) {
    if (O.IsTested || isa<ConstantData>(O.Operand))
      E.Checks |= bit(O.Kind);
    if (O.InModel && O.Shape == Obligation::Use)
      E.Loads.insert(Flows.of(*O.Operand).Into.Arguments);
    // A stream or a function is not accessed, but has to be there.
    if (O.Shape == Obligation::Dereference && isa<CallBase>(O.At))
      addAccess(E, {Flows.of(*O.Operand).Into.Arguments, false, false, 0}, 1);
    return;
  }
  if (O.Shape == Obligation::Access) {
    std::optional<uint64_t> Bytes = O.Limit;
    if (const auto *Length = dyn_cast_or_null<ConstantInt>(O.Extra))
      Bytes = Length->getLimitedValue();
    else if (O.Extra || (O.InModel && !O.Limit))
      Bytes.reset();
    PointerTargets Into = Flows.of(*O.Operand).Into;
    E.IndexesElsewhere |=
        Into.Elsewhere && (O.Site != O.At || isa<CallBase>(O.At));
    if (O.InModel && (Into.Variable || O.Source.Size))
      for (const Value *Given : cast<CallBase>(O.At)->args())
        addFeed(E, Flows.of(*Given).From);
    if (!addAccess(E, Into, Bytes) && !O.Source.Size)
      return;
  }
  if (O.IsTrivial || O.Shape == Obligation::Conversion ||
      holdsByConstruction(O, P.layout()))
    return;
  E.Checks |= bit(O.Kind);
  if (!info(O.Kind).Enabled)
    return;
  if (O.Shape == Obligation::Assertion)
    addFeed(E, Flows.steering(*O.At->getParent()));
  for (const Value *Operand : {O.Operand, O.Extra})
    if (Operand)
      addFeed(E, Flows.of(*Operand).From);
}

LocalEffects
refute::scanEffects(Program &P, const Function &Body,
                    function_ref<uint32_t(const Function &)> Number) {
  return BodyScanner(P, Body, Number).run();
}

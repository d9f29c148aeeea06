//===- ExecuteCalls.cpp - Calls, entered or not ---------------------------===//

#include "Executor.h"

using namespace llvm;
using namespace refute;

/// Whether \p Pad only ends the program, as at the edge of a `noexcept`.
static bool terminates(const BasicBlock &Pad) {
  const auto *Last = dyn_cast_or_null<CallInst>(Pad.back().getPrevNode());
  const Function *Callee = Last ? Program::callee(*Last) : nullptr;
  return Callee && Callee->getName() == "__clang_call_terminate";
}

/// Whether an exception from \p Call leads anywhere that the run wants to go.
bool Executor::followsUnwind(const CallBase &Call) const {
  const auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke)
    return Top->IsCaught && !Call.doesNotThrow();
  const LandingPadInst *Pad = Invoke->getUnwindDest()->getLandingPadInst();
  return !terminates(*Invoke->getUnwindDest()) &&
         (How.Unwinds || Top->IsCaught || !Pad || Pad->getNumClauses());
}

Term Executor::call(const CallBase &Call) {
  SmallVector<Term, 4> Arguments = values(Call.args());
  if (const auto *Builtin = dyn_cast<IntrinsicInst>(&Call))
    return intrinsic(*Builtin, Arguments);

  Edges Raises;
  const Function *Callee = Program::callee(Call);
  Term Result = Callee || Call.isInlineAsm()
                    ? callTarget(Call, Callee, Arguments, Raises)
                    : callThrough(Call, Arguments, Raises);
  for (Edge &Raised : Raises) {
    if (isa<InvokeInst>(Call))
      follow(Call, 1, std::move(Raised));
    else
      Top->Raises.push_back(std::move(Raised));
  }
  return Result;
}

Term Executor::intrinsic(const IntrinsicInst &Call, ArrayRef<Term> Arguments) {
  if (Term Value = Encoder.intrinsic(Call, Arguments))
    return Value;
  if (isa<MemTransferInst, MemSetInst>(Call)) {
    if (Call.isVolatile()) {
      Heap.escapeContents(Arguments[1]);
      overwrite(Arguments[0], Arguments[2], {});
    } else {
      transfer(isa<MemSetInst>(Call) ? MemoryNode::Fill : MemoryNode::Copy,
               Arguments[0], Arguments[1], Arguments[2]);
    }
    return nullptr;
  }
  if (Call.doesNotReturn()) {
    Here = nullptr;
    return nullptr;
  }
  if (isa<AssumeInst>(Call)) {
    if (Path Broken = splitOff(Call, Arena.makeNot(Arguments[0])))
      Run.Promises.push_back({{&Top->Info, Broken, Variables.tick()}, &Call});
    return nullptr;
  }
  if (Call.isLifetimeStartOrEnd()) {
    bool IsExact = !Call.hasFnAttr(InexactAttribute);
    if (!IsExact && !P.options().Verdicts)
      return nullptr;
    if (Call.getIntrinsicID() == Intrinsic::lifetime_end) {
      Contents =
          Run.Flaws.release(Contents, Arguments[0],
                            IsExact ? Arena.truth(true) : Variables.opaque(1));
      return nullptr;
    }
    Run.Flaws.HasStaleAddress =
        Run.Flaws.HasStaleAddress || isKeptFromEarlierIteration(Arguments[0]);
    Contents = Run.Flaws.revive(Contents, Arguments[0], /*Unsets=*/IsExact);
    return nullptr;
  }
  // This ends the variable-length arrays since the matching `stacksave`.
  if (Call.getIntrinsicID() == Intrinsic::stackrestore && P.options().Verdicts)
    for (Term Local : Top->Locals)
      if (Local->birth() > Arguments[0]->birth())
        Contents = Run.Flaws.release(Contents, Local, Variables.opaque(1));
  if (Call.isAssumeLikeIntrinsic() && Call.getType()->isVoidTy())
    return nullptr;

  Term Result = Encoder.opaque(Call, Arguments);
  if (Call.onlyReadsMemory() || Call.onlyAccessesInaccessibleMemory() ||
      is_contained({Intrinsic::stacksave, Intrinsic::stackrestore},
                   Call.getIntrinsicID()))
    return Result;
  if (!Call.onlyAccessesInaccessibleMemOrArgMem() && !isa<VAStartInst>(Call)) {
    Contents = Heap.clobber(Contents, {trait::Clobbered});
    return Result;
  }
  for (auto [Argument, Use] : zip(Arguments, Call.args()))
    if (Use->getType()->isPointerTy())
      overwrite(Argument, nullptr, {});
  return Result;
}

/// Calls each function that the pointer may be.
Term Executor::callThrough(const CallBase &Call, ArrayRef<Term> Arguments,
                           Edges &Raises) {
  auto Targets = Heap.targets(value(*Call.getCalledOperand()));
  SmallVector<SymbolicPathConditionWalker::Outcome, 2> Outcomes;
  for (const PointerTarget &Target : Targets)
    Outcomes.push_back({Target.Guard, 0});

  Edges Returns;
  MemoryState Before = Contents;
  for (auto [Taken, Target] :
       zip(Run.Paths.split(Here, Outcomes, Call, Top->Info, Variables.tick()),
           Targets)) {
    if (!Taken || Target.Base->isZero())
      continue;
    Here = Taken;
    Contents = Before;
    const Function *Callee = nullptr;
    if (Variables.is(Target.Base, Origin::Object) && Target.Offset->isZero())
      Callee = dyn_cast<Function>(Variables[Target.Base].Source);
    Term Result = callTarget(Call, Callee, Arguments, Raises);
    if (Here)
      Returns.push_back({Here, Contents, {Result}});
  }
  Edge Return = join(std::move(Returns));
  return Here ? Return.Values.front() : nullptr;
}

/// The body that the call runs, if the run is to enter it.
const Function *Executor::bodyToEnter(CallRecord &Record) {
  const Effects &Does = *Record.Known;
  // A container's model has to allocate, copy and release for one new element.
  unsigned Parts = Record.Callee->hasFnAttribute(TrustedAttribute) ? 2 : 1;
  bool IsSmall = Does.Cost <= Parts * Effects::SmallCost && !Does.HasLoops;
  Record.IsTooDeep = Nesting >= limit::Nesting;
  if (Record.IsTooDeep ||
      (!IsSmall && !(How.Enters && How.Enters(Run, Record))))
    return nullptr;
  const Function *Body = P.body(*Record.Callee);
  if (!Body || !Program::fits(*Record.Call, *Body)) {
    Record.Known = nullptr;
    return nullptr;
  }
  if (IsSmall)
    return Body;

  unsigned Running = 0;
  for (const Frame *F = &Top->Info; F; F = F->Caller)
    Running += F->Function == Body;
  Record.IsRecursive = Running > How.Reentries;
  uint64_t Work = Context.plan(*Body).instructionCount();
  if (Record.IsRecursive || Work > CalleeWork)
    return nullptr;
  CalleeWork -= Work;
  return Body;
}

Term Executor::callTarget(const CallBase &Call, const Function *Callee,
                          ArrayRef<Term> Arguments, Edges &Raises) {
  CallRecord Pending = {now(), &Call, Callee, SmallVector<Term, 4>(Arguments),
                        Contents};
  if (Callee && !(Pending.Model = P.model(Call, *Callee)) &&
      Call.getFunctionType() == Callee->getFunctionType() &&
      !is_contained(How.Hidden, &Call))
    Pending.Known = Context.callees().effectsOf(*Callee);
  if (Pending.Known)
    if (const Function *Body = bodyToEnter(Pending))
      return activate(*Body, &Call, Arguments, Raises);
  if (Pending.IsRecursive && How.Iterations) {
    giveUp(Gap::RecursionBound, Call);
    return nullptr;
  }

  CallRecord &Record = Run.Calls.emplace_back(std::move(Pending));
  Term Result = Record.Model   ? Library.encode(Record)
                : Record.Known ? skip(Record)
                               : callUnknown(Record);
  if (How.Watch)
    How.Watch->act({Record.In, Record.Reached, Variables.tick()}, Call, &Record,
                   Record.Before, Contents);
  if (Record.Model && Record.Model->leaves()) {
    if ((Record.Model->has(Primitive::Throw) ||
         Record.Model->has(Primitive::Rethrow)) &&
        followsUnwind(Call))
      Raises.push_back({Here, Contents});
    Here = nullptr;
  }
  if (Here && followsUnwind(Call))
    if (Path Thrown = splitOff(Call, mishap(Record)))
      Raises.push_back({Thrown, Contents});
  if (Call.doesNotReturn())
    Here = nullptr;
  return Result;
}

/// The callee may release what it is given, and the blocks that it can find.
void Executor::releaseFor(const CallRecord &Record) {
  const Effects &Does = *Record.Known;
  Term Perhaps = Variables.create(1, trait::Skipped,
                                  {.Kind = Origin::Result, .Call = &Record});
  for (auto [ArgNo, Given] : enumerate(Record.Arguments))
    if (Does.Releases.contains(ArgNo) &&
        Record.Call->getArgOperand(ArgNo)->getType()->isPointerTy())
      Contents =
          Run.Flaws.release(Contents, Given, Perhaps, /*OnlyBlocks=*/true);
  if (Does.ReleasesElsewhere)
    Contents = Run.Flaws.releaseEscaped(Contents, Perhaps);
}

/// Lets the call do whatever its effects allow.
Term Executor::skip(CallRecord &Record) {
  assert(Record.Known && !Record.Model && "the callee has a body");
  const Effects &Does = *Record.Known;
  const CallBase &Call = *Record.Call;
  for (auto [ArgNo, Argument] : enumerate(Record.Arguments)) {
    if (Does.Captures.contains(ArgNo) ||
        !Call.getArgOperand(ArgNo)->getType()->isPointerTy())
      Heap.lose(Argument);
    if (Does.Reads)
      Heap.escapeContents(Argument);
  }
  if (Does.ReleasesElsewhere || !Does.Releases.empty())
    releaseFor(Record);
  if ((Does.Allocates || Does.HandsOnArray) &&
      (Does.WritesElsewhere || !Does.Writes.empty()))
    Heap.allowForHiddenArray();
  if (Does.WritesElsewhere)
    Contents = Heap.clobber(Contents, {trait::Skipped, &Record});
  else if (Does.Waits)
    Contents = Heap.clobber(Contents, {trait::Aliased});
  else
    Contents = Heap.changeLibraryState(Contents, {});
  for (auto [ArgNo, Argument] : enumerate(Record.Arguments))
    if (Does.Writes.contains(ArgNo) && !Call.isByValArgument(ArgNo) &&
        Call.getArgOperand(ArgNo)->getType()->isPointerTy())
      overwrite(Argument, nullptr,
                {trait::Skipped, &Record, static_cast<unsigned>(ArgNo)});

  if (std::optional<ReturnedBlock> Block =
          Context.callees().blockFrom(Run, Record)) {
    Term Address = Record.Block =
        allocate(MemoryObject::Heap, Call, Block->Size, Block->Family);
    // The callee may have filled it, and kept its address.
    overwrite(Address, nullptr, {trait::Skipped, &Record});
    if (Does.WritesElsewhere || !Does.Writes.empty())
      Heap.escape(Address);
    return Block->MayBeNull ? orNull(Record, Address) : Address;
  }
  return result(Record, trait::Skipped,
                Context.callees().resultsOf(*Record.Callee));
}

Term Executor::callUnknown(CallRecord &Record) {
  const CallBase &Call = *Record.Call;
  for (Term Argument : Record.Arguments)
    Heap.escape(Argument);
  if (Record.Callee && Call.onlyReadsMemory())
    return pureResult(Record, trait::Unknown);

  // `setjmp` may return again, after any of the code that follows it.
  if (Call.hasFnAttr(Attribute::ReturnsTwice))
    for (const Instruction &I : Call.getFunction()->getEntryBlock())
      if (Term Address = isa<AllocaInst>(I) ? known(I) : nullptr)
        Heap.escape(Address);
  if (!Call.onlyReadsMemory())
    Contents = Heap.clobber(Contents, {trait::Clobbered, &Record});
  // It may cast a `const` away, but no witness may count on that.
  for (auto [ArgNo, Argument] : enumerate(Record.Arguments))
    if (Variables.is(Argument, Origin::Object) &&
        !Call.getAttributes().hasParamAttr(ArgNo, ConstTargetAttribute) &&
        !Call.isByValArgument(ArgNo) &&
        isa<AllocaInst>(Variables[Argument].Source))
      overwrite(Argument, nullptr,
                {trait::Unknown, &Record, static_cast<unsigned>(ArgNo)});
  return result(Record, Call.isInlineAsm() ? trait::Opaque : trait::Unknown);
}

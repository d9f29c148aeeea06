//===- Interpreter.cpp - Runs IR on concrete values -----------------------===//

#include "Interpreter.h"
#include "Containers.h"
#include "ModelCall.h"
#include "refute/Basic/Limits.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// A real stack may not hold more.
static constexpr size_t MaxFrames = 4096;
static constexpr unsigned MaxStarts = 8;
/// The length of a range that may not be empty: most sizes of elements divide
/// it.
static constexpr int64_t FilledRange = 480;

/// Changes the inputs of a run that went astray for want of a relation between
/// them. Returns whether it is worth another start.
static bool mend(Machine &M, const Obligation *Target) {
  ReplayResult &Outcome = M.Outcome;
  // The strings of `argv` that the run has used must be there.
  for (Input &In : Outcome.Inputs) {
    if (M.Objects.LastArgument && In.Kind == Input::Argument && In.ArgNo == 0 &&
        !In.IsPointer && In.Value.ule(*M.Objects.LastArgument)) {
      In.Value = *M.Objects.LastArgument + 1;
      M.IsStale = true;
    }
  }
  if (M.IsStale)
    return true;
  if (Outcome.End == ReplayResult::Failed &&
      (!Target || Outcome.Failure == Target))
    return false;
  if (Outcome.End == ReplayResult::Abandoned && M.Range) {
    Outcome.Inputs[M.Range->second].SameObject = M.Range->first;
    return true;
  }
  bool HasGrown = growContainers(Outcome);
  for (Input &In : Outcome.Inputs)
    if (In.SameObject >= 0)
      HasGrown |= std::exchange(In.Distance, FilledRange) == 0;
  return HasGrown;
}

static void noteCallees(ReplayResult &Outcome) {
  SmallDenseMap<const CallBase *, SmallVector<const ExternalCall *, 1>> Calls;
  for (const ExternalCall &Made : Outcome.External)
    Calls[Made.Call].push_back(&Made);
  for (Input &In : Outcome.Inputs) {
    ArrayRef<const ExternalCall *> Made = Calls[In.Call];
    In.Callee = Made.empty() ? nullptr : Made.back()->Callee;
    In.Named = {In.Call, In.ArgNo};
    if (In.Occurrence < Made.size() &&
        In.ArgNo < Made[In.Occurrence]->HandedFrom.size())
      In.Named = Made[In.Occurrence]->HandedFrom[In.ArgNo];
  }
}

ReplayResult refute::replay(Program &P, const Function &F,
                            std::vector<Input> Inputs, const Obligation *Target,
                            Budget &Work) {
  bool IsMain = F.getName() == "main" && !F.hasLocalLinkage();
  DenseSet<unsigned> Spelled;
  for (unsigned Starts = 1;; ++Starts) {
    ReplayResult Outcome;
    Outcome.Inputs = std::move(Inputs);
    Machine M(P, Outcome, Work, IsMain);
    M.Spelled = std::move(Spelled);
    Interpreter(M, Target).run(F, IsMain);
    if (!mend(M, Target) || Starts == MaxStarts || Work.isExhausted()) {
      if (M.IsStale)
        Outcome.End = ReplayResult::Abandoned;
      noteCallees(Outcome);
      return Outcome;
    }
    Inputs = std::move(Outcome.Inputs);
    Spelled = std::move(M.Spelled);
  }
}

ReplayResult refute::replay(Program &P, const CallSequence &Sequence,
                            const Obligation &Target, Budget &Work) {
  ReplayResult Outcome;
  Machine M(P, Outcome, Work, /*AtStart=*/false);
  M.Objects.HasFreshStatics = true;
  Interpreter(M, &Target).run(Sequence);
  if (M.IsStale)
    Outcome.End = ReplayResult::Abandoned;
  noteCallees(Outcome);
  return Outcome;
}

void Interpreter::run(const CallSequence &Sequence) {
  unsigned Width = M.P.layout().getPointerSizeInBits();
  Scalar Own = Scalar::pointer(M.Objects.allocate(Sequence.ObjectBytes), Width);
  Scalar Buffer =
      Scalar::pointer(M.Objects.allocate(CallSequence::BufferBytes), Width);
  M.Objects.put(Buffer, CallSequence::BufferBytes,
                Segment::Repeated{Scalar::number(8, 0)});
  bool IsFirst = true;
  for (const CallSequence::Call &Next : Sequence.Calls)
    for (unsigned Done = 0; Done != Next.Times; ++Done) {
      if (!IsFirst && !std::exchange(HasReturned, false)) {
        M.Outcome.End = ReplayResult::Abandoned;
        return;
      }
      M.IsRunning = true;
      push(*Next.Callee, nullptr);
      for (auto [A, Given] : zip(Next.Callee->args(), Next.Arguments)) {
        bool IsOwn = Sequence.ObjectBytes && A.getArgNo() == 0;
        Frames.back().Values[&A] = {!A.getType()->isPointerTy()
                                        ? Scalar::number(Given)
                                    : IsOwn ? Own
                                            : Buffer};
      }
      if (std::exchange(IsFirst, false))
        startConstructors(M.P.module());
      proceed();
    }
}

void Interpreter::run(const Function &F, bool IsMain) {
  start(F, IsMain);
  proceed();
}

void Interpreter::proceed() {
  while (M.IsRunning && M.expect(M.Work.spend())) {
    Frame &Top = Frames.back();
    const Instruction &I = *Top.Next;
    while (!Top.Pending.empty() && Top.Pending.front().At == &I)
      check(Top.Pending.consume_front());
    Top.Next = I.getNextNode();
    if (M.IsRunning && !isa<PHINode, LandingPadInst>(I))
      execute(I);
  }
}

/// Whether \p Given is a value that \p Promised allows for one of type \p T.
static bool keeps(const Datum &Given, Type *T, AttributeSet Promised) {
  Attribute Range = Promised.getAttribute(Attribute::Range);
  return none_of(Given, [&](const Scalar &Lane) {
    return isOfClass(Lane, T, Promised.getNoFPClass()) ||
           (Range.isValid() && Lane.isNumber() &&
            !Range.getRange().contains(Lane.Bits));
  });
}

void Interpreter::start(const Function &F, bool IsMain) {
  push(F, nullptr);
  for (const Argument &A : F.args()) {
    InputRegion &From = M.Around.argument(A.getArgNo());
    if (IsMain && A.getArgNo() == 0 && A.getType()->isIntegerTy()) {
      if (From.Inputs.empty())
        M.Around.add(From, 0, APInt(A.getType()->getIntegerBitWidth(), 1));
      M.Around.markOutside(From);
    }
    Datum Given;
    for (const Leaf &Part : leaves(A.getType()))
      Given.push_back(M.Objects.take(From, Part));
    M.expect(keeps(Given, A.getType(), A.getAttributes()));
    if (A.hasNonNullAttr() || A.hasByValAttr())
      M.expect(Given.front().Base);
    if (std::optional<uint64_t> Size = M.P.sizeOf(A); Size && M.IsRunning) {
      Object &Copy = M.Objects[Given.front().Base];
      Copy.Symbol = &A;
      Copy.HasSize = true;
      Copy.Begin = 0;
      Copy.End = *Size;
    }
    Frames.back().Values[&A] = std::move(Given);
  }
  for (Input &In : M.Outcome.Inputs)
    if (In.Buffer)
      In.BufferBytes = sizeBuffer(*In.Buffer, F);
  if (IsMain)
    startConstructors(*F.getParent());
}

/// Returns the size that the buffer gets, if it gets one.
std::optional<uint64_t> Interpreter::sizeBuffer(const BufferArgument &Buffer,
                                                const Function &F) {
  Scalar Count = Buffer.CountArgNo < 0 ? Scalar::number(64, 0)
                                       : scalar(F.getArg(Buffer.CountArgNo));
  Scalar Pointer = scalar(F.getArg(Buffer.ArgNo));
  if (!Pointer.Base || !Count.isNumber() ||
      Count.Bits.ugt(limit::BufferCount) ||
      (Buffer.IsCountSigned && Count.Bits.isNegative()))
    return std::nullopt;
  Object &Given = M.Objects[Pointer.Base];
  uint64_t Size =
      std::max(Count.Bits.getZExtValue() * Buffer.Unit, Buffer.Least);
  if (!M.expect(Size <= static_cast<uint64_t>(Given.End)))
    return std::nullopt;
  Given.Begin = 0;
  Given.End = static_cast<int64_t>(Size);
  Given.Maker = F.getArg(Buffer.ArgNo);
  Given.HasSize = true;
  Given.SizeFrom = Count.From;
  return Size;
}

/// Stacks the module's constructors on `main`, the first to run on top.
void Interpreter::startConstructors(const Module &Unit) {
  const GlobalVariable *List = Unit.getNamedGlobal("llvm.global_ctors");
  if (!List || !List->hasInitializer())
    return;
  std::multimap<uint64_t, const Value *> ByPriority;
  for (const Value *Entry : List->getInitializer()->operand_values())
    if (const auto *Fields = dyn_cast<ConstantStruct>(Entry))
      ByPriority.emplace(
          Fields->getOperand(0)->getUniqueInteger().getZExtValue(),
          Fields->getOperand(1));
  for (const Value *Constructor : reverse(make_second_range(ByPriority))) {
    const auto *F = dyn_cast<Function>(Constructor);
    if (M.expect(F && !F->isDeclaration() && F->arg_empty()))
      push(*F, nullptr);
  }
}

void Interpreter::push(const Function &F, const CallBase *Caller) {
  M.expect(Frames.size() < MaxFrames);
  M.Outcome.Reached.insert(&F);
  Frame &Top = Frames.emplace_back();
  Top.Caller = Caller;
  Top.Obligations = &M.P.census(F);
  Top.Next = &F.getEntryBlock().front();
  Top.Pending = Top.Obligations->in(F.getEntryBlock());
}

void Interpreter::pop() {
  for (ObjectId Local : Frames.back().Locals)
    end(Local, Frames.back().Caller);
  Frames.pop_back();
  if (Frames.empty())
    M.stop(ReplayResult::Finished);
}

void Interpreter::execute(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    call(*Call);
  } else if (I.isTerminator()) {
    terminate(I);
  } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    const Value *Stored = Store->getValueOperand();
    // What is written to a device register is not kept.
    if (Scalar To = scalar(Store->getPointerOperand());
        !Store->isVolatile() || !To.isNumber() ||
        !isa<Constant>(getUnderlyingObject(Store->getPointerOperand())) ||
        To.isNull())
      store(To, get(Stored), Stored->getType());
  } else if (!isa<FenceInst>(I)) {
    Datum Result = evaluate(I);
    Frames.back().Values[&I] = std::move(Result);
  }
}

void Interpreter::terminate(const Instruction &I) {
  if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
    Datum Result;
    if (Return->getReturnValue())
      Result = get(Return->getReturnValue());
    const CallBase *Caller = Frames.back().Caller;
    pop();
    HasReturned = Frames.empty();
    if (Caller)
      resume(*Caller, std::move(Result));
  } else if (isa<ResumeInst>(I)) {
    unwind(&I, scalar(I.getOperand(0)));
  } else if (const BasicBlock *To = successor(I); M.expect(To)) {
    jump(*I.getParent(), *To);
  }
}

/// Null if \p I has none, or it depends on something unknown.
const BasicBlock *Interpreter::successor(const Instruction &I) {
  if (!isa<BranchInst, SwitchInst, IndirectBrInst>(I))
    return nullptr;
  const auto *Branch = dyn_cast<BranchInst>(&I);
  if (Branch && Branch->isUnconditional())
    return Branch->getSuccessor(0);

  Scalar Condition = scalar(I.getOperand(0));
  M.steer(Condition.From);
  if (!isa<Constant>(I.getOperand(0)))
    LastBranch = Condition.From;
  if (isa<IndirectBrInst>(I)) {
    const auto *Label =
        dyn_cast_or_null<BlockAddress>(M.Objects[Condition.Base].Symbol);
    return Label && Condition.isDefined() && Condition.Bits.isZero() &&
                   Label->getFunction() == I.getFunction()
               ? Label->getBasicBlock()
               : nullptr;
  }
  if (!Condition.isNumber())
    return nullptr;
  if (Branch)
    return Branch->getSuccessor(Condition.Bits.isZero());

  const auto &Switch = cast<SwitchInst>(I);
  M.Work.spend(Switch.getNumCases() / 16);
  for (const auto &Case : Switch.cases())
    if (Case.getCaseValue()->getValue() == Condition.Bits)
      return Case.getCaseSuccessor();
  return Switch.getDefaultDest();
}

void Interpreter::jump(const BasicBlock &From, const BasicBlock &To) {
  SmallVector<Datum, 4> Incoming;
  for (const PHINode &Phi : To.phis()) {
    int Edge = Phi.getBasicBlockIndex(&From);
    if (!M.expect(Edge >= 0))
      return;
    Incoming.push_back(get(Phi.getIncomingValue(Edge)));
  }
  Frame &Top = Frames.back();
  for (auto [Phi, Chosen] : zip(To.phis(), Incoming))
    Top.Values[&Phi] = std::move(Chosen);
  Top.Next = &To.front();
  Top.Pending = Top.Obligations->in(To);
}

/// An empty statement without a result only holds the optimiser back.
static bool isBarrier(const CallBase &Call) {
  const auto *Assembly = cast<InlineAsm>(Call.getCalledOperand());
  return Assembly->getAsmString().empty() && Call.getType()->isVoidTy() &&
         isa<CallInst>(Call);
}

CallArgument Interpreter::handedFrom(CallArgument Given) {
  for (const Frame &F : reverse(Frames)) {
    const auto *Parameter =
        dyn_cast<Argument>(Given.Call->getArgOperand(Given.ArgNo));
    if (!Parameter || !F.Caller || Parameter->hasByValAttr())
      break;
    Given = {F.Caller, Parameter->getArgNo()};
  }
  return Given;
}

void Interpreter::call(const CallBase &Call) {
  if (const auto *Builtin = dyn_cast<IntrinsicInst>(&Call))
    return resume(Call, intrinsic(*Builtin));
  if (Call.isInlineAsm()) {
    M.expect(isBarrier(Call));
    return;
  }

  SmallVector<Datum, 4> Arguments;
  for (auto [ArgNo, Argument] : enumerate(Call.args())) {
    Arguments.push_back(get(Argument));
    M.expect(keeps(Arguments.back(), Argument->getType(),
                   Call.getParamAttributes(ArgNo)));
  }

  Scalar Address = scalar(Call.getCalledOperand());
  const Object &Code = M.Objects[Address.Base];
  const auto *Callee = dyn_cast_or_null<Function>(Code.Symbol);
  M.steer(Address.From);
  M.expect(Address.isDefined() && Address.Bits.isZero() &&
           (Callee ? !Callee->isIntrinsic() : Code.Identity != 0));
  if (!M.IsRunning)
    return;
  if (const Function *Body = Callee ? M.P.body(*Callee) : nullptr)
    return enter(Call, *Body, Arguments);

  const LibraryModel *Model = Callee ? M.P.model(Call, *Callee) : nullptr;
  if (Model && raises(Call, *Model, Arguments))
    return;
  Leaves Result = leaves(Call.getType());
  ExternalCall &Made = M.Outcome.External.emplace_back(ExternalCall{
      &Call, Callee, M.Occurrences[&Call]++, M.Flow.inputOf(Code.Identity)});
  if (!M.IsRunning)
    return;
  if (!Model)
    return resume(Call, OutsideCall(M, Made, Arguments, Result).runUnknown());
  if (Model->has(Primitive::Input))
    for (unsigned ArgNo : seq(Call.arg_size()))
      Made.HandedFrom.push_back(handedFrom({&Call, ArgNo}));
  auto Check = [&](const ModelStep &Step, const Scalar &Pointer,
                   const Scalar &Length) {
    for (const Obligation *O : Frames.back().Obligations->find(Call, Step)) {
      if (O->Shape == Obligation::Access)
        checkAccess(*O, Pointer, Length);
      else if (O->Shape == Obligation::Release)
        release(*O, Model->family());
      else if (!Length.isNull())
        checkValidity(*O);
    }
  };
  resume(Call, ModelCall(M, Made, Arguments, Result, *Model, Check).run());
}

void Interpreter::enter(const CallBase &Call, const Function &Body,
                        MutableArrayRef<Datum> Arguments) {
  if (!M.expect(Program::fits(Call, Body)))
    return;
  push(Body, &Call);
  if (Body.isVarArg())
    Frames.back().Variadics = stackArguments(Call, Body.arg_size(), Arguments);
  for (auto [Parameter, Given] : zip(Body.args(), Arguments)) {
    if (std::optional<uint64_t> Size = M.P.sizeOf(Parameter)) {
      Scalar Copy = Scalar::pointer(M.Objects.allocate(*Size, &Parameter),
                                    Given[0].width());
      M.expect(M.Objects.copy(Copy, Given[0], *Size));
      Frames.back().Locals.push_back(Copy.Base);
      Given[0] = Copy;
    }
    Frames.back().Values[&Parameter] = std::move(Given);
  }
}

/// Goes on after \p Call, which gave \p Result.
void Interpreter::resume(const CallBase &Call, Datum Result) {
  if (!M.IsRunning ||
      !M.expect(keeps(Result, Call.getType(), Call.getRetAttributes())))
    return;
  if (!Call.getType()->isVoidTy())
    Frames.back().Values[&Call] = std::move(Result);
  if (const auto *Invoke = dyn_cast<InvokeInst>(&Call))
    jump(*Invoke->getParent(), *Invoke->getNormalDest());
}

//===- Executor.cpp - Control flow of a symbolic run ----------------------===//

#include "Executor.h"
#include "refute/Basic/Limits.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

using Outcome = SymbolicPathConditionWalker::Outcome;

Executor::Executor(Trace &Run, RunContext &Context, const Strategy &How)
    : RunState(Run, Context, How), CalleeWork(How.CalleeWork) {}

void Executor::run(const Function &F) {
  SmallVector<Term, 4> Arguments;
  for (const Argument &Parameter : F.args())
    Arguments.push_back(argument(Parameter));
  Run.HasFullReads = How.FollowsInput;
  Heap.KnowsElements = How.KnowsBuffers;
  if (How.KnowsBuffers)
    Run.Buffers = Context.callees().buffersOf(F);
  for (const BufferArgument &Buffer : Run.Buffers)
    Heap.declareBuffer(Arguments[Buffer.ArgNo],
                       sizeOf(Arena, Buffer, Arguments));
  HasAssert = any_of(P.census(F).all(), [](const Obligation &O) {
    return O.Shape == Obligation::Assertion;
  });
  Here = Run.Paths.root();
  Heap.Watch = How.Watch;
  if (How.Watch)
    How.Watch->start(Run);
  Edges Raises;
  activate(F, nullptr, Arguments, Raises);
  if (!How.Watch)
    return;
  auto Leave = [&](bool Throws) {
    if (Here)
      How.Watch->leave({&Run.root(), Here, Variables.tick()}, Contents, Throws);
  };
  Leave(/*Throws=*/false);
  join(std::move(Raises));
  Leave(/*Throws=*/true);
}

Term Executor::argument(const Argument &Parameter) {
  if (!Encoder.isModelled(Parameter.getType()))
    return Encoder.opaque(Parameter);
  bool IsPointer = Parameter.getType()->isPointerTy();
  Origin From = {Origin::Argument, &Parameter, IsPointer};
  APInt Zero(Encoder.widthOf(Parameter.getType()), 0);
  if (IsPointer) {
    bool IsValid = Parameter.hasNonNullAttr() || Parameter.hasByValAttr() ||
                   Parameter.hasStructRetAttr();
    // No member of the object lies at null either.
    APInt End = Zero - (IsValid ? Parameter.getDereferenceableBytes() : 0);
    return Variables.create(ConstantRange::getNonEmpty(Zero + IsValid, End),
                            trait::State, From);
  }
  if (Parameter.getArgNo() != 0 || Parameter.getParent()->getName() != "main")
    return Variables.create(Parameter.getType()->isIntegerTy() &&
                                    Parameter.getRange()
                                ? *Parameter.getRange()
                                : ConstantRange::getFull(Zero.getBitWidth()),
                            trait::Argument, From);

  Term Count =
      Variables.create(ConstantRange::getNonEmpty(
                           Zero, APInt::getSignedMinValue(Zero.getBitWidth())),
                       trait::Outside, From);
  Variables[Count].Needs = Arena.makeNot(Arena.isZero(Count));
  return Count;
}

/// Runs \p F from the current path, and leaves the run where it returns.
Term Executor::activate(const Function &F, const CallBase *Call,
                        ArrayRef<Term> Arguments, Edges &Raises) {
  Frame &Info = Run.Frames.emplace_back(
      Frame{&F, Top ? &Top->Info : nullptr, Call, Here,
            Top ? Top->Info.Depth + 1 : 0, SmallVector<Term, 4>(Arguments)});
  const FunctionPlan &Plan = Context.plan(F);
  Activation Callee = {{Info, P.census(F), Top,
                        DenseMap<const Value *, Term>(Plan.instructionCount())},
                       Plan,
                       Call ? followsUnwind(*Call) : How.KeepsThrows,
                       std::vector<Edges>(Plan.order().size())};
  SaveAndRestore Running(Top, &Callee);
  SaveAndRestore<Scope *> InScope(Current, &Callee);
  SaveAndRestore Nested(Nesting, Nesting + 1);

  if (How.Watch)
    How.Watch->enter(now(), Contents);
  for (auto [Parameter, Given] : zip(F.args(), Arguments)) {
    Term &Value = Callee.Values[&Parameter] = Given;
    if (!Parameter.hasByValAttr())
      continue;
    Value = Encoder.object(Parameter);
    transfer(MemoryNode::Copy, Value, Given,
             bytes(Value, Heap.objectAt(Value)->fixedSize().value_or(0)));
  }
  for (Term Variadic : Arguments.drop_front(F.arg_size()))
    Heap.lose(Variadic);
  size_t Tests = Run.Flaws.testCount();
  runBlock(0);
  runBlocks(1, Plan.order().size());

  append_range(Raises, Callee.Raises);
  Edge Return = join(std::move(Callee.Returns));
  Info.Returned = Return.Taken;
  Info.Left = Return.Memory;
  if (Call)
    Run.Flaws.leave(Callee.Locals, Tests);
  return Info.Result = Return.Values.empty() ? nullptr : Return.Values.front();
}

void Executor::runBlocks(unsigned Begin, unsigned End) {
  for (unsigned Position = Begin; Position != End; ++Position) {
    if (LoopPlan *Loop = Top->Plan.loopAt(Position)) {
      runLoop(*Loop);
      Position = Loop->End - 1;
    } else if (arrive(Position)) {
      runBlock(Position);
    }
  }
}

/// Moves the run to where \p Arms meet.
Executor::Edge Executor::join(Edges Arms) {
  Edge Joined = {nullptr, nullptr};
  if (Arms.size() == 1) {
    Joined = std::move(Arms.front());
  } else if (!Arms.empty()) {
    SmallVector<Term, 4> Guards;
    Joined.Taken = Run.Paths.merge(
        map_to_vector<4>(Arms, std::mem_fn(&Edge::Taken)), Guards);
    Joined.Memory =
        Heap.merge(Guards, map_to_vector<4>(Arms, std::mem_fn(&Edge::Memory)));
    for (unsigned I = 0; I != Arms.front().Values.size(); ++I)
      Joined.Values.push_back(selectByGuards(
          Arena, Guards,
          map_to_vector<4>(Arms, [&](const Edge &E) { return E.Values[I]; })));
    Run.Work.spend(Arms.size() * (2 + Joined.Values.size()));
  }
  Here = Joined.Taken;
  Contents = Joined.Memory;
  return Joined;
}

/// Takes the edges into a block, if there are any.
bool Executor::arrive(unsigned Position) {
  Edge Joined = join(std::exchange(Top->Arriving[Position], {}));
  for (auto [Value, Phi] : zip(Joined.Values, *Top->Plan.order()[Position]))
    Top->Values[&Phi] = Value;
  return Here;
}

void Executor::giveUp(Gap::ReasonType Reason, const Instruction &At) {
  Run.Gaps.push_back({now(), Reason, &At});
  Here = nullptr;
}

void Executor::runBlock(unsigned Position) {
  assert(Here && "only a block that a path leads to is run");
  const BasicBlock &Block = *Top->Plan.order()[Position];
  ArrayRef<Obligation> Obligations = Top->Obligations.in(Block);
  for (const Instruction &I : Block) {
    // Most of the work goes into new terms.
    unsigned NewTerms = Arena.size() - TermsPaidFor;
    TermsPaidFor += NewTerms;
    if (Run.hasTooManyTerms())
      Run.Work.spend(Run.Work.left());
    if (!Run.Work.spend(2 + 3 * NewTerms))
      return giveUp(Gap::Budget, I);
    for (; !Obligations.empty() && Obligations.front().At == &I;
         Obligations = Obligations.drop_front())
      Checks.meet(Obligations.front());
    if (Term Value = How.Watch ? executeWatched(I) : execute(I))
      Top->Values[&I] = Value;
    if (!Here)
      return;
  }
  leave(*Block.getTerminator());
}

void Executor::leave(const Instruction &Terminator) {
  if (const auto *Return = dyn_cast<ReturnInst>(&Terminator)) {
    Top->Returns.push_back({Here, Contents});
    if (const Value *Result = Return->getReturnValue())
      Top->Returns.back().Values.push_back(value(*Result));
    return;
  }
  if (isa<ResumeInst>(Terminator) && Top->IsCaught)
    return Top->Raises.push_back({Here, Contents});
  if (isa<UnreachableInst>(Terminator))
    Run.Promises.push_back({now(), &Terminator});
  if (Terminator.getNumSuccessors() == 0)
    return;
  if (Terminator.getNumSuccessors() == 1 || isa<InvokeInst>(Terminator))
    return follow(Terminator, 0, {Here, Contents});

  if (const auto *Branch = dyn_cast<BranchInst>(&Terminator)) {
    Term Condition = value(*Branch->getCondition());
    // Ranges end many an unrolled loop, which is worth their cost.
    if ((How.Iterations || !How.Peeled.empty()) &&
        Arena.range(Condition).isSingleElement())
      Condition = Arena.constant(Arena.range(Condition).getLower());
    return branch(Terminator, {{Condition, 0}, {Arena.makeNot(Condition), 1}});
  }
  // A computed `goto` is a switch on something unknown.
  const auto *Switch = dyn_cast<SwitchInst>(&Terminator);
  Term Chosen = Switch ? value(*Switch->getCondition())
                       : Variables.opaque(32, &Terminator);
  SmallVector<Outcome> Outcomes;
  Term Default = Arena.truth(true);
  for (unsigned I = 1; I != Terminator.getNumSuccessors(); ++I) {
    Term Label =
        Switch ? value(*std::next(Switch->case_begin(), I - 1)->getCaseValue())
               : Arena.constant(32, I);
    Outcomes.push_back({Arena.equal(Chosen, Label), I});
    Default = Arena.makeAnd(Default, Arena.makeNot(Outcomes.back().Literal));
  }
  Outcomes.push_back({Default, 0});
  Run.Work.spend(Outcomes.size());
  branch(Terminator, Outcomes);
}

void Executor::branch(const Instruction &Terminator,
                      ArrayRef<Outcome> Outcomes) {
  for (auto [Taken, O] : zip(Run.Paths.split(Here, Outcomes, Terminator,
                                             Top->Info, Variables.tick()),
                             Outcomes))
    if (Taken)
      follow(Terminator, O.Successor, {Taken, Contents});
}

/// Goes on where \p Condition is false, and returns the path where it is true.
Path Executor::splitOff(const Instruction &At, Term Condition) {
  auto Taken =
      Run.Paths.split(Here, {{Arena.makeNot(Condition), 0}, {Condition, 1}}, At,
                      Top->Info, Variables.tick());
  Here = Taken[0];
  return Taken[1];
}

void Executor::follow(const Instruction &Terminator, unsigned Successor,
                      Edge Along) {
  const BasicBlock &Target = *Terminator.getSuccessor(Successor);
  unsigned Position = Top->Plan.position(Target);
  auto Leaves = [&](Unrolling *U) {
    return U && !Top->Plan.contains(U->Loop, Target.back());
  };
  for (Unrolling *U = Top->Unrolled; Leaves(U); U = U->Outer)
    if (U->IsClosed)
      return;
  for (Unrolling *U = Top->Unrolled; Leaves(U); U = U->Outer) {
    Edge &Exit = U->Exits.emplace_back(Edge{Along.Taken, nullptr});
    for (const Value *V : Top->Plan.liveOut(U->Loop))
      Exit.Values.push_back(Top->Values.lookup(V));
  }
  // Edges mostly arrive in the order of the phis' operands.
  unsigned Index = Top->Arriving[Position].size();
  for (const PHINode &Phi : Target.phis()) {
    if (Index >= Phi.getNumIncomingValues() ||
        Phi.getIncomingBlock(Index) != Terminator.getParent())
      Index = Phi.getBasicBlockIndex(Terminator.getParent());
    Along.Values.push_back(value(*Phi.getIncomingValue(Index)));
  }
  Top->Arriving[Position].push_back(std::move(Along));
}

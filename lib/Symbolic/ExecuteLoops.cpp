//===- ExecuteLoops.cpp - Loops, in general or unrolled -------------------===//

#include "Executor.h"
#include "refute/Basic/Limits.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

bool Executor::isPeeled(const LoopPlan &Loop) const {
  return is_contained(How.Peeled, Top->Plan.order()[Loop.Begin]);
}

void Executor::runLoop(LoopPlan &Loop) {
  MutableArrayRef<Edges> Entries =
      MutableArrayRef(Top->Arriving)
          .slice(Loop.Begin, Loop.IsReducible ? 1 : Loop.End - Loop.Begin);
  if (all_of(Entries, std::mem_fn(&Edges::empty)))
    return;
  SaveAndRestore Tangle(Tangled, Tangled + !Loop.IsReducible);
  if (Nesting >= limit::Nesting || Tangled > limit::TangledCycles ||
      Run.Work.isExhausted()) {
    for (Edges &Arms : Entries)
      if (join(std::exchange(Arms, {})).Taken)
        giveUp(Gap::Budget, Top->Plan.order()[Loop.Begin]->back());
    return;
  }

  SaveAndRestore Nested(Nesting, Nesting + 1);
  if (How.Iterations || !Loop.IsReducible || isPeeled(Loop) || isInModel())
    unroll(Loop);
  else if (arrive(Loop.Begin))
    generalize(Loop);
}

/// Runs the body once, from the header if the run is there.
void Executor::iterate(LoopPlan &Loop) {
  Run.Work.spend(Loop.End - Loop.Begin);
  if (Here)
    runBlock(Loop.Begin);
  runBlocks(Loop.Begin + 1, Loop.End);
}

/// After its first iteration, a cycle with several entries is a loop like any
/// other. So that one is unrolled even where loops are generalized.
void Executor::unroll(LoopPlan &Loop) {
  Run.HasRepeatedBlocks = true;
  Unrolling State = {Loop, Top->Unrolled};
  SaveAndRestore Unrolled(Top->Unrolled, &State);
  arrive(Loop.Begin);
  Path Last = Here;
  uint64_t WorkBefore = Run.Work.left();
  iterate(Loop);
  for (unsigned Open = 0, Done = 1; arrive(Loop.Begin); ++Done) {
    Open += std::exchange(Last, Here) != Here;
    bool Peels = Done <= limit::PeeledIterations &&
                 (isPeeled(Loop) || (isInModel() && Open < 2));
    if (How.FollowsInput)
      followInput(State, Open, WorkBefore - Run.Work.left());
    else if (!How.Iterations && !Peels)
      generalize(Loop);
    else if (Peels || Open < How.Iterations)
      iterate(Loop);
    else
      giveUp(Gap::LoopBound, Top->Plan.order()[Loop.Begin]->back());
  }

  ArrayRef<const Value *> LiveOut = Top->Plan.liveOut(Loop);
  if (!LiveOut.empty())
    for (auto [Final, V] : zip(join(std::move(State.Exits)).Values, LiveOut))
      Top->Values[V] = Final;
}

/// Goes on with a loop that has taken the work \p Spent. \p Open of its
/// iterations depended on the input; a short loop, as over a magic number, gets
/// more of those. The last stands for all that follow, to show their sites.
void Executor::followInput(Unrolling &State, unsigned Open, uint64_t Spent) {
  constexpr uint64_t ShortWork = 6000;
  bool IsLong = Spent > Run.Work.left() / 3;
  if (!IsLong && (!Open || (Open < How.Iterations && Spent < ShortWork)))
    return iterate(State.Loop);
  // What the last leaves behind is too vague for a witness, if others leave.
  State.IsClosed = !State.Exits.empty();
  Run.Gaps.push_back(
      {now(), Gap::LoopBound, &Top->Plan.order()[State.Loop.Begin]->back()});
  generalize(State.Loop);
}

/// The value of \p V if the run has passed its definition, else null.
Term Executor::known(const Value &V) {
  return isa<Constant>(V) ? value(V) : Top->Values.lookup(&V);
}

/// Whether an earlier iteration of a loop that is being unrolled may have left
/// the address of \p Variable to this one.
bool Executor::isKeptFromEarlierIteration(Term Variable) {
  if (!Top->Unrolled || !Run.Flaws.hasEnded(Variable))
    return false;
  SmallVector<Term> Carried;
  for (const Unrolling *State = Top->Unrolled; State; State = State->Outer) {
    // Only with one way in does every value come round through the header.
    if (!State->Loop.IsReducible)
      return true;
    for (const PHINode &Phi : Top->Plan.order()[State->Loop.Begin]->phis())
      Carried.push_back(known(Phi));
  }
  return Heap.isAddressKept(Variable, Carried);
}

void Executor::forgetMemory(const LoopEffects &Does, const LoopRecord &Record) {
  for (const Value *V : Does.Captured)
    if (Term Address = known(*V))
      Heap.lose(Address);
  if (Does.CapturesStored)
    Heap.escapeStored();
  if (Does.WritesElsewhere)
    Contents =
        Heap.clobber(Contents, {.Traits = Does.CallsUnknown ? trait::Clobbered
                                                            : trait::Aliased,
                                .Loop = &Record});
  for (const WrittenRange &Written : Does.Writes)
    if (Term Anchor = known(*Written.Anchor))
      Contents = Heap.write(Contents, Anchor,
                            {.Kind = MemoryNode::Overwrite,
                             .Within = Written.Range,
                             .By = {.Traits = trait::Looped, .Loop = &Record}},
                            Anchor);
  if (Does.CallsLibrary)
    Contents = Heap.changeLibraryState(
        Contents,
        map_to_vector(Does.Streams, [&](const Value *V) { return known(*V); }));
}

/// An earlier iteration may have moved the elements to which the pointers from
/// before \p Loop lead.
void Executor::allowForGrowth(const LoopPlan &Loop, const LoopRecord &Record) {
  SmallSetVector<Term, 4> Blocks;
  for (const BasicBlock *Block :
       Top->Plan.order().slice(Loop.Begin, Loop.End - Loop.Begin))
    for (const Instruction &I : *Block)
      for (const Value *Operand : I.operands())
        if (Term Pointer = Operand->getType()->isPointerTy() &&
                                   isa<Instruction>(Operand) &&
                                   !Top->Plan.contains(Loop, *Operand)
                               ? known(*Operand)
                               : nullptr)
          for (const PointerTarget &T : Heap.targets(Pointer))
            if (Heap.holdsElements(T.Base))
              Blocks.insert(T.Base);
  for (Term Block : Blocks)
    Contents = Run.Flaws.releaseEarlier(Contents, Block, Record);
}

/// Runs one iteration that stands for all, with a new variable for whatever the
/// loop may change.
void Executor::generalize(LoopPlan &Loop) {
  const BasicBlock &Header = *Top->Plan.order()[Loop.Begin];
  const LoopEffects &Does = Top->Plan.effects(Loop, P, Context.callees());
  LoopRecord &Record =
      Run.Loops.emplace_back(LoopRecord{now(), &Header, Contents});
  Record.Does = &Does;
  forgetMemory(Does, Record);
  for (const Value *V : Does.Released)
    if (Term Pointer = known(*V))
      Contents = Run.Flaws.releaseEarlier(Contents, Pointer, Record);
  if (Does.ReleasesOthers && Heap.hasContainers())
    allowForGrowth(Loop, Record);
  Contents = Run.Flaws.openLoop(Contents, Record);
  Record.Head = Contents;

  // The variable of a cursor is its distance from where it started.
  SmallVector<Term, 4> Starts;
  for (const PHINode &Phi : Header.phis()) {
    Term &Value = Top->Values[&Phi];
    Term Start =
        Starts.emplace_back(Does.Cursors.contains(&Phi) ? Value : nullptr);
    if (!Start)
      Heap.lose(Value);
    Term Variable = Record.Phis.emplace_back(
        Variables.create(Value->width(), trait::Looped,
                         {.Kind = Origin::Iteration,
                          .Source = &Phi,
                          .IsPointer = !Start && Phi.getType()->isPointerTy(),
                          .Loop = &Record,
                          .First = Start ? bytes(Start, 0) : Value}));
    Value = Start ? Arena.binary(Op::Offset, Start, Variable) : Variable;
  }

  iterate(Loop);
  Edge Back = join(std::exchange(Top->Arriving[Loop.Begin], {}));
  for (auto [Next, Variable, Start] : zip(Back.Values, Record.Phis, Starts))
    Variables[Variable].Next = Start ? Heap.distance(Start, Next) : Next;
  Record.Back = Back.Taken;
  Record.After = Back.Memory;
  Run.Flaws.closeLoop(Record);
  Record.End = Variables.tick();
  Run.Flaws.settleReleases();
}

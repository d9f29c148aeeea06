//===- Induction.cpp - Which guesses every writer keeps -------------------===//

#include "Induction.h"
#include "Guesses.h"
#include "refute/Basic/Limits.h"
#include "refute/Census/Annotation.h"
#include "refute/Replay/Counterexample.h"
#include "refute/State/CellWatcher.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

namespace {
using Step = CellWatcher::Step;
using Object = CellWatcher::Object;

/// The cells of a group in one object, at a moment when they may be seen.
struct Checkpoint : Event {
  /// In the order of the group's cells.
  SmallVector<Term, 8> Values;
  /// The object exists, and has been written, only if this holds.
  Term Applies;
  /// Earlier values that are known to meet the invariants here.
  SmallVector<SmallVector<Term, 8>, 2> Valid;
  /// If only this callee sees them; else null.
  const Function *Callee;
};

/// A run of a function that other code may call, and that writes the cells.
struct WriterRun {
  WriterRun(CellIndex &Index, const MDNode *Of) : Watch(Index, Of) {}

  CellWatcher Watch;
  std::unique_ptr<Examination> E;
  std::vector<Checkpoint> Checkpoints;
  std::unique_ptr<Prover> Proofs;
};

class Induction {
public:
  Induction(SummaryCache &Summaries, CellIndex &Index, const CellGroup &Group)
      : Summaries(Summaries), P(Summaries.program()), Index(Index),
        Group(Group), Of(Group.Cells.front()->Record),
        Work(limit::InvariantWork * (isStateMachine(Group) ? 3 : 1)) {}

  GroupInvariants run();

private:
  bool isExposed(const Function &F);
  Influence influence(const Function &F);
  void findWriters();
  bool enters(const CallRecord &Call);
  bool runWriter(const Function &F);
  bool exposes(WriterRun &W, const Step &S, const Object *In);
  void addCheckpoints(WriterRun &W, const Object *In);
  Term encode(TermArena &Arena, const Invariant &Guess, ArrayRef<Term> Values);
  void meetInitialValues(std::vector<Ladder> &Fresh);
  void renewProver(WriterRun &W);
  bool holds(WriterRun &W, const Checkpoint &At, const Invariant &Guess);
  bool weaken(WriterRun &W, const Checkpoint &At, Ladder &Guess);
  bool settle();
  void addUncheckedClaims(WriterRun &W);
  GroupInvariants conclude();

  SummaryCache &Summaries;
  Program &P;
  CellIndex &Index;
  const CellGroup &Group;
  /// Null for statics.
  const MDNode *Of;
  Budget Work;
  /// The functions that have to keep the invariants, and the other writers.
  FunctionSet Roots, Private;
  std::deque<WriterRun> Runs;
  SmallSetVector<const Instruction *, 2> Promises;
  std::vector<Ladder> Guesses;
};
} // namespace

/// Whether code that is not in view may call \p F. Other files have their own
/// copies of what the compiler writes.
bool Induction::isExposed(const Function &F) {
  FunctionRole Role = P.host(F).role(F);
  return Role == FunctionRole::Entry || F.hasAddressTaken() ||
         F.hasFnAttribute(UnseenCallersAttribute) || directCallers(F).empty() ||
         memberMark(F).constructs() ||
         (Role == FunctionRole::Library &&
          any_of(Group.Cells, [&](const Cell *C) {
            return any_of(C->Stores, [&](const Instruction *I) {
              return I->getFunction() == &F;
            });
          }));
}

Influence Induction::influence(const Function &F) {
  Influence Most = Influence::None;
  for (const Cell *C : Group.Cells)
    Most = std::max(Most, Index.influence(F, *C));
  return Most;
}

/// A private function may leave the invariants broken for its callers to mend.
/// So may one that is only lent the variable.
void Induction::findWriters() {
  FunctionSet Writers;
  for (const Cell *C : Group.Cells)
    for (const Instruction *Store : C->Stores)
      Writers.insert(Store->getFunction());
  if (Of)
    for (const Function *Member : Index.membersOf(*Of))
      if (memberMark(*Member).constructs())
        Writers.insert(Member);
  for (unsigned I = 0; I != Writers.size(); ++I) {
    const Function &F = *Writers[I];
    bool IsExposed = isExposed(F);
    // The store has a copy of this module too.
    if (IsExposed && (F.getParent() == &P.module() ||
                      P.canonical(F).getParent() != &P.module() ||
                      P.canonical(F).isDeclaration()))
      Roots.insert(&F);
    if (!IsExposed || any_of(Group.Cells, [&](const Cell *C) {
          return Index.borrows(F, *C);
        })) {
      Private.insert(&F);
      Writers.insert_range(directCallers(F));
    }
  }
}

bool Induction::enters(const CallRecord &Call) {
  constexpr unsigned MaxCost = 1000;
  const Effects &Does = *Call.Known;
  if (Private.contains(Call.Callee))
    return true;
  if (influence(*Call.Callee) != Influence::None)
    return Does.Cost <= MaxCost;
  return Does.isCheap() && !Does.CallsUnknown &&
         Call.Call->getType()->isIntegerTy() && !Call.Call->use_empty();
}

/// Returns whether the run has covered all that \p F can do.
bool Induction::runWriter(const Function &F) {
  WriterRun &W = Runs.emplace_back(Index, Of);
  Strategy How = {
      .Enters = [this](Trace &,
                       const CallRecord &Call) { return enters(Call); },
      .CalleeWork = limit::ProofCallees,
      .Unwinds = true,
      .KnowsBuffers = false,
      .Watch = &W.Watch,
      .KeepsThrows = true};
  uint64_t Granted = Work.left() / 2;
  W.E = std::make_unique<Examination>(Summaries, F, How, Granted, 0);
  Trace &Run = W.E->Run;
  if (!Run.Gaps.empty() || !Work.spend(Granted - Run.Work.left()))
    return false;
  for (const Step &S : W.Watch.steps()) {
    if (any_of(Group.Cells,
               [&](const Cell *C) { return W.Watch.lends(S, *C); }))
      return false;
    if (S.Call && Private.contains(S.Call->Callee))
      Roots.insert(S.Call->Callee);
  }
  for (const Promise &Made : Run.Promises)
    if (!inLibrary(P, *Made.At))
      Promises.insert(Made.At);
  if (!Of)
    addCheckpoints(W, nullptr);
  for (const Object &In : W.Watch.objects())
    if (In.Of == Of && !In.Writes.empty())
      addCheckpoints(W, &In);
  return true;
}

/// Whether code that relies on the invariants may see \p In at \p S.
bool Induction::exposes(WriterRun &W, const Step &S, const Object *In) {
  Trace &Run = W.E->Run;
  const MemoryObject *Made =
      In && Run.Heap.isLocal(In->Base) ? Run.Heap.objectAt(In->Base) : nullptr;
  if (In && none_of(In->Writes,
                    [&](const Event &Write) { return Write.Time <= S.Time; }))
    return false;
  switch (S.Kind) {
  case Step::Acts: {
    bool IsOwn =
        Made && Made->Escaped > S.Time &&
        !(S.Call &&
          any_of(S.Call->Arguments,
                 [](Term Given) { return Given->traits() & trait::Address; }) &&
          S.Call->Callee && influence(*S.Call->Callee) != Influence::None);
    return !IsOwn && any_of(Group.Cells, [&](const Cell *C) {
      return W.Watch.influence(S, {C, In}) != Influence::None;
    });
  }
  case Step::Copies:
    return S.Copied == In &&
           (isa<LoadInst>(S.At) || Index.copiesWhole(*S.At, *Of));
  case Step::Enters:
    return influence(*S.In->Function) != Influence::None ||
           Index.callsOut(*S.In->Call, S.In->Function) != Influence::None ||
           S.In->isIndirect() ||
           any_of(S.In->Function->args(), std::mem_fn(&Argument::hasByValAttr));
  case Step::Throws:
    if (In && (In->IsNew || (Made && Made->Escaped > S.Time)))
      return false;
    [[fallthrough]];
  case Step::Returns: {
    MemberMark Mark = memberMark(*Run.root().Function);
    bool IsDestroyed = In && Mark.Of == Of &&
                       Mark.Kind == MemberKind::Destructor &&
                       In->Base == Run.root().Arguments.front();
    return !IsDestroyed && !(Made && Made->Kind == MemoryObject::Local);
  }
  }
  llvm_unreachable("unknown kind of step");
}

void Induction::addCheckpoints(WriterRun &W, const Object *In) {
  Trace &Run = W.E->Run;
  TermArena &Arena = Run.Arena;
  auto ValuesIn = [&](MemoryState M) {
    return map_to_vector<8>(
        Group.Cells, [&](const Cell *C) { return W.Watch.read(M, {C, In}); });
  };
  bool IsOld = !In || (!In->IsNew && !Run.Heap.isLocal(In->Base));
  // The last moment at which the invariants held.
  std::optional<std::pair<Path, MemoryState>> Last;
  auto Add = [&](const Event &When, MemoryState M, const Function *Callee) {
    Checkpoint At = {When, ValuesIn(M), Arena.truth(IsOld), {}, Callee};
    if (IsOld)
      At.Valid.push_back(ValuesIn(nullptr));
    else
      for (const Event &Write : In->Writes)
        At.Applies = Arena.makeOr(
            At.Applies,
            Run.Paths.since(commonStart(Write.Reached, When.Reached),
                            Write.Reached));
    if (In)
      At.Applies = Arena.makeAnd(At.Applies, Arena.makeNot(Run.Flaws.isReleased(
                                                 M, In->Base, When.Time)));
    if (IsOld && Last && extends(When.Reached, Last->first))
      At.Valid.push_back(ValuesIn(Last->second));
    Work.spend(4 * Group.Cells.size());
    if (!is_contained(At.Valid, At.Values))
      W.Checkpoints.push_back(std::move(At));
  };
  for (const Step &S : W.Watch.steps()) {
    const Cell &First = *Group.Cells.front();
    // A shared cell may be seen at any moment, and is in a group of its own.
    if (First.IsShared && S.Kind == Step::Acts && First.Stores.contains(S.At) &&
        !(In && In->IsHidden))
      Add(S, S.After, nullptr);
    if (!exposes(W, S, In))
      continue;
    const Function *Callee = S.In->Function;
    bool IsInner =
        S.Kind == Step::Enters && !S.In->isIndirect() &&
        none_of(Callee->args(), std::mem_fn(&Argument::hasByValAttr));
    Add(S, S.Before, IsInner ? Callee : nullptr);
    if (S.Kind == Step::Acts && S.Call)
      Last = {S.Reached, S.After};
  }
  // An object that one iteration comes upon is out of sight in the next.
  for (const LoopRecord &Loop : Run.Loops)
    if (In && Loop.Back &&
        Loop.Time < std::max(In->Base->birth(), In->Offset->birth()) &&
        In->Writes.front().Time < Loop.End &&
        !(Run.Heap.isLocal(In->Base) && Loop.Time < In->Base->birth() &&
          Run.Heap.objectAt(In->Base)->Kind == MemoryObject::Local))
      Add({Loop.In, Loop.Back, Loop.End}, Loop.After, nullptr);
}

Term Induction::encode(TermArena &Arena, const Invariant &Guess,
                       ArrayRef<Term> Values) {
  return Guess.encode(Arena, [&](const Cell &C) {
    return Values[find(Group.Cells, &C) - Group.Cells.begin()];
  });
}

void Induction::meetInitialValues(std::vector<Ladder> &Fresh) {
  TermArena Arena;
  SmallVector<Term, 8> Values;
  for (const Cell *C : Group.Cells) {
    std::optional<APInt> First = initialValue(P, *C);
    Values.push_back(First ? Arena.constant(*First) : Arena.variable(C->Bits));
  }
  for (Ladder &Guess : Fresh)
    while (Guess.current() &&
           !encode(Arena, *Guess.current(), Values)->isTrue())
      ++Guess.Reached;
}

/// A prover keeps what it has found of loops, which may rest on a dropped
/// guess. It takes nothing on trust, so an invariant needs no `assuming`.
void Induction::renewProver(WriterRun &W) {
  W.Proofs = std::make_unique<Prover>(W.E->Run, Summaries.solvers(), Work,
                                      [](const Site &) { return false; });
  W.Proofs->Oracle = [this, &W](Term Variable) {
    return W.Watch.factsOf(Variable, [&](const Cell &C, const Step *) {
      SmallVector<const Invariant *> About;
      for (const Ladder &Guess : Guesses)
        if (const Invariant *Now = Guess.current();
            Now && is_contained(Now->cells(), &C))
          About.push_back(Now);
      return About;
    });
  };
}

bool Induction::holds(WriterRun &W, const Checkpoint &At,
                      const Invariant &Guess) {
  TermArena &Arena = W.E->Run.Arena;
  Term Goal = encode(Arena, Guess, At.Values);
  Work.spend();
  if (any_of(At.Valid, [&](ArrayRef<Term> Before) {
        return encode(Arena, Guess, Before) == Goal;
      }))
    return true;
  Term Breaks = Arena.makeAnd(At.Applies, Arena.makeNot(Goal));
  return W.Proofs->excludes(At, Breaks, Depth::Exhaustive);
}

/// Moves \p Guess on to its first rung that holds \p At. Returns whether it
/// moved.
bool Induction::weaken(WriterRun &W, const Checkpoint &At, Ladder &Guess) {
  size_t First = Guess.Reached;
  auto Fails = [&](const Invariant &Rung) { return !holds(W, At, Rung); };
  // A weaker guess is a weaker premise too, so the new rung is tried again.
  while (Guess.current() && Fails(*Guess.current())) {
    ArrayRef<Invariant> Rest =
        ArrayRef(Guess.Rungs).drop_front(Guess.Reached + 1);
    if (Rest.empty() || Fails(Rest.back()))
      Guess.Reached = Guess.Rungs.size();
    else
      Guess.Reached +=
          1 + (Fails(Rest.front()) ? partition_point(Rest, Fails) - Rest.begin()
                                   : 0);
  }
  return Guess.Reached != First;
}

/// Returns whether the guesses have come to rest within the budget.
bool Induction::settle() {
  // The number of runs since the last in which a guess moved.
  for (size_t Next = 0, Calm = 0; Calm != Runs.size();
       Next = (Next + 1) % Runs.size()) {
    WriterRun &W = Runs[Next];
    renewProver(W);
    ++Calm;
    for (const Checkpoint &At : W.Checkpoints)
      for (Ladder &Guess : Guesses)
        if (!At.Callee && weaken(W, At, Guess))
          Calm = 0;
    if (Work.isExhausted())
      return false;
  }
  return true;
}

/// Whether \p Failure ends a switched-off assert, or an annotation that its
/// function has to prove.
static bool isUnevaluated(const CallBase &Failure) {
  std::optional<Annotation> Stated = Annotation::of(Failure);
  return Stated ? Stated->Kind != Annotation::EntryInvariant
                : Failure.hasFnAttr(SwitchedOffAttribute);
}

/// A failed assert ends the run, but the program goes on past one that it does
/// not evaluate. If that bears on the cells and has no proof, it is a promise.
void Induction::addUncheckedClaims(WriterRun &W) {
  Trace &Run = W.E->Run;
  for (const Site &S : Run.Sites) {
    const auto *Call = dyn_cast<CallBase>(S.Obligation->At);
    if (S.Obligation->Shape != Obligation::Assertion || !Call ||
        !isUnevaluated(*Call) || Promises.contains(Call))
      continue;
    auto Bears = [&](const Checkpoint &At) {
      return any_of(At.Values, [&](Term Value) {
        return Run.Variables.overlap(Value, S.Reached->Condition);
      });
    };
    if (any_of(W.Checkpoints, Bears) &&
        !W.Proofs->excludes(S, S.Fails, Depth::Exhaustive))
      Promises.insert(Call);
  }
}

GroupInvariants Induction::conclude() {
  GroupInvariants Result;
  for (WriterRun &W : Runs)
    addUncheckedClaims(W);
  for (const Ladder &Guess : Guesses)
    if (Guess.current())
      Result.All.emplace_back(*Guess.current()).Promises =
          to_vector<0>(Promises);
  for (const Function *F : Private)
    if (!Roots.contains(F))
      Result.Partial.insert(F);
  for (WriterRun &W : Runs)
    for (const Checkpoint &At : W.Checkpoints)
      for (const Invariant &Known : Result.All)
        if (At.Callee && !Result.Broken[At.Callee].contains(&Known) &&
            !holds(W, At, Known))
          Result.Broken[At.Callee].insert(&Known);
  return Result;
}

GroupInvariants Induction::run() {
  GroupInvariants Result;
  // A volatile variable that the code never writes is there for others to.
  if (const Cell &C = *Group.Cells.front(); C.IsShared && C.Stores.empty())
    return Result;
  findWriters();
  for (unsigned I = 0; I != Roots.size(); ++I)
    if (!runWriter(*Roots[I]))
      return Result;
  // Anything holds of objects that can't be made.
  if (Of && none_of(Runs, [&](const WriterRun &W) {
        const Frame &Root = W.E->Run.root();
        MemberMark Mark = memberMark(*Root.Function);
        return Mark.Of == Of && Mark.constructs() && Root.Returned;
      }))
    return Result;

  std::vector<Ladder> Plain = guessPlain(P, Group);
  std::vector<Ladder> Conditional = guessConditional(Group, Plain);
  if (!Of) {
    meetInitialValues(Plain);
    meetInitialValues(Conditional);
  }
  Guesses = Plain;
  if (!settle())
    return Result;
  Result = conclude();
  if (Conditional.empty())
    return Result;
  // A plain guess may hold only thanks to a conditional one.
  Guesses = std::move(Plain);
  append_range(Guesses, Conditional);
  if (settle())
    if (GroupInvariants More = conclude(); !Work.isExhausted())
      return More;
  return Result;
}

GroupInvariants refute::findInvariants(SummaryCache &Summaries,
                                       CellIndex &Index,
                                       const CellGroup &Group) {
  TimeTraceScope Scope("refute: invariants", Group.Cells.front()->Name);
  return Induction(Summaries, Index, Group).run();
}

//===- WitnessFinder.cpp - From a site to a replayed input ----------------===//
//
// The solver is first asked only to reach the site and fail there. Each rule
// that its answer breaks becomes one more conjunct, until none is broken.
//
//===----------------------------------------------------------------------===//

#include "WitnessFinder.h"
#include "refute/Basic/Limits.h"
#include "refute/Replay/InputNames.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

WitnessFinder::WitnessFinder(SummaryCache &Summaries, Policy &Module,
                             Examination &E, FreeInputs Free, Term Mishap)
    : Summaries(Summaries), P(Summaries.program()), E(E), Run(E.Run),
      Arena(Run.Arena), Allowed(Free.Allowed), World(Run, P, Mishap),
      Rules(Summaries, Module, E, World, Free) {}

Term WitnessFinder::failure(const Site &S) {
  return Arena.makeAnd(S.Reached->Condition, S.Fails);
}

void WitnessFinder::require(Question &Q, Term Condition) {
  Term Settled = World(Condition);
  appendConjuncts(Arena, Settled, Q.Conjuncts);
  if (Settled->traits() & trait::Outside || Run.Heap.hasContainers())
    for (Term Variable : variablesOf(Settled))
      if (Term Needs = Run.Variables[Variable].Needs)
        Q.Conjuncts.push_back(World(Needs));
}

void WitnessFinder::heed(Question &Q, const Objection &Raised) {
  require(Q, Raised.Demand);
  Q.IsRestricted = true;
  Q.Outcome.By = Raised.By;
  append_range(Q.Outcome.Obstacles, Raised.Obstacles);
}

void WitnessFinder::pose(Question &Q) {
  assert(!Q.Suspects.empty() && "a question is about some site");
  Path Shared = Q.Suspects.front().Where->Reached;
  for (const Suspect &S : Q.Suspects)
    Shared = commonStart(Shared, S.Where->Reached);
  Term Any = Arena.truth(false);
  for (const Suspect &S : reverse(Q.Suspects)) {
    Term Rest = Arena.makeAnd(S.Where->Fails, S.Restriction);
    Any = Arena.makeOr(Any, Arena.makeAnd(Q.Suspects.size() == 1
                                              ? Arena.truth(true)
                                              : S.Where->Reached->Condition,
                                          Rest));
    Q.IsRestricted |= !S.Restriction->isTrue();
    if (S.RestrictedBy)
      Q.Outcome.By = S.RestrictedBy;
  }
  SmallVector<Term> Conditions = {Any};
  for (Path T = Shared; T->Parent; T = T->Parent)
    Conditions.push_back(T->Literal);
  if (!Run.Loops.empty() && Q.Suspects.size() == 1)
    E.Proofs.addFacts(*Q.Suspects.front().Where, Conditions, Depth::Quick);
  for (Term Condition : Conditions)
    require(Q, Condition);
  if (std::optional<Objection> Raised = Rules.objectInAdvance(Q.Suspects))
    heed(Q, *Raised);
  E.Work.spend(4 * Q.Conjuncts.size());
}

/// Two reads of the same bytes are different variables if their offsets are
/// different terms. Where the model makes those equal, the values must be too.
bool WitnessFinder::objectToDisagreement(Question &Q, Evaluator &ValueOf) {
  constexpr unsigned MaxReads = 64;
  SmallVector<Term> Reads = variablesOf(Q.Conjuncts);
  erase_if(Reads, [&](Term V) { return !Run.Variables[V].Where.Base; });
  Reads.truncate(std::min<size_t>(Reads.size(), MaxReads));
  size_t Before = Q.Conjuncts.size();
  for (auto [Index, Later] : enumerate(Reads))
    for (Term Earlier : ArrayRef(Reads).take_front(Index))
      if (Term Agree = Run.Heap.agreement(Earlier, Later);
          Agree && !ValueOf.holds(World(Agree)))
        require(Q, Agree);
  E.Work.spend(Reads.size() * Reads.size() / 4);
  return Q.Conjuncts.size() != Before;
}

/// An allocation succeeds only if it is of a size that a real one may have.
bool WitnessFinder::objectToAllocations(Question &Q, const Site &S,
                                        Evaluator &ValueOf) {
  size_t Before = Q.Conjuncts.size();
  for (const Allocation &Made : Run.Allocations) {
    Term Size = Made.Object->Size;
    uint64_t Most = Made.Object->Kind == MemoryObject::Heap ? limit::HeapBytes
                                                            : limit::StackBytes;
    bool Fails = World.failing() &&
                 Made.Object == Run.Heap.objectAt(
                                    Run.Variables[World.failing()].Call->Block);
    if (Made.Time > S.Time || Fails || !isUIntN(Size->width(), Most))
      continue;
    Term Fits = Arena.implies(
        Made.Reached->Condition,
        Arena.compare(CmpInst::ICMP_ULE, Size,
                      Arena.constant(APInt(Size->width(), Most))));
    if (!ValueOf.holds(World(Fits)))
      require(Q, Fits);
  }
  return Q.Conjuncts.size() != Before;
}

bool WitnessFinder::objectToEarlierFailures(Question &Q, const Site &S,
                                            Evaluator &ValueOf) {
  size_t Before = Q.Precautions.size();
  for (const Site &Earlier : ArrayRef(Run.Sites.data(), &S)) {
    if (Earlier.Obligation->IsSilent ||
        Earlier.Obligation->Shape == Obligation::FloatDivisor ||
        !ValueOf.holds(World(Earlier.Reached->Condition)) ||
        !ValueOf.holds(World(Earlier.Fails)))
      continue;
    require(Q, Arena.makeNot(failure(Earlier)));
    Q.Precautions.push_back(Earlier.Fails);
  }
  E.Work.spend(8 * (&S - Run.Sites.data()));
  return Q.Precautions.size() != Before;
}

Reliance WitnessFinder::relianceOf(const Suspect &S, Evaluator &ValueOf) {
  Reliance Needs(Run, E.Origins, World, ValueOf);
  Needs.addCause(S.Cause);
  if (S.Where->Obligation->isAboutValidity())
    Needs.addCondition(S.Where->Fails);
  // Outside data may be what makes an allocation fail.
  if (Term Mishap = World.failing())
    if (Term Size = Run.Heap.objectAt(Run.Variables[Mishap].Call->Block)->Size;
        ValueOf(World(Size)).ugt(limit::HeapBytes))
      Needs.addCause(Size);
  // Which object the pointer is into only steers.
  if (S.Where->Obligation->Shape == Obligation::Access &&
      S.Where->Fails != S.Cause)
    Needs.addCondition(S.Where->Fails);
  for (Path T = S.Where->Reached; T->Parent; T = T->Parent)
    Needs.addCondition(T->Literal);
  return Needs;
}

/// The suspect that fails under the model, or null if the model breaks a rule,
/// which \p Q then demands.
const Suspect *WitnessFinder::accept(Question &Q, Evaluator &ValueOf) {
  const Suspect *First = find_if(Q.Suspects, [&](const Suspect &S) {
    return ValueOf.holds(World(failure(*S.Where))) &&
           ValueOf.holds(World(S.Restriction));
  });
  if (First == Q.Suspects.end()) {
    Q.Conjuncts = {Arena.truth(false)};
    return nullptr;
  }
  if (std::optional<Objection> Raised =
          Rules.object(*First, relianceOf(*First, ValueOf), ValueOf)) {
    heed(Q, *Raised);
    return nullptr;
  }
  if (objectToAllocations(Q, *First->Where, ValueOf) ||
      objectToEarlierFailures(Q, *First->Where, ValueOf) ||
      objectToDisagreement(Q, ValueOf))
    return nullptr;
  return First;
}

Attempt WitnessFinder::find(ArrayRef<Suspect> Suspects, Effort Limit) {
  constexpr unsigned MaxRounds = 16, FruitfulShare = 4;
  TimeTraceScope Scope("refute: witness");
  Question Q = {Suspects};
  uint64_t Before = E.Work.left();
  if (!Before)
    return std::move(Q.Outcome);
  pose(Q);
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    Answer A = E.Proofs.check(Q.Conjuncts, Limit);
    if (A.isUnsatisfiable())
      Q.Outcome.Result =
          Q.IsRestricted ? Attempt::LeftAlone : Attempt::Impossible;
    Q.Outcome.GaveUp = A.isUnknown();
    if (!A.isSatisfiable())
      break;
    Evaluator Rough(A.model());
    const Suspect *Failing = accept(Q, Rough);
    if (!Failing)
      continue;
    // What a callee that was passed over gives is anybody's guess.
    bool HidesUnknown = false;
    for (Term Cause : relianceOf(*Failing, Rough).Causes)
      if (Cause->traits() == trait::Skipped)
        HidesUnknown |=
            Q.Outcome.Obstacles.emplace_back(Run.Variables[Cause].Call)
                ->Known->CallsUnknown;
    // A replay takes unknown code to change nothing, and would not show that
    // the failure needs this.
    if (HidesUnknown)
      break;

    // A witness must read well, however little work the search has left.
    uint64_t ShrinkWork = std::min<uint64_t>(
        limit::ShrinkWork,
        Summaries.budgets().searchAllowance(*Run.root().Function, Odds::Fair));
    Budget Work(ShrinkWork);
    Model Small = shrink(E.Proofs.solver(), Arena, Q.Conjuncts,
                         World.shrinkTargets(variablesOf(Q.Conjuncts), Rough),
                         A.model(), Work);
    Evaluator ValueOf(Small);
    if ((Failing = accept(Q, ValueOf)))
      confirm(Q, *Failing, ValueOf);
    E.Work.spend(ShrinkWork - Work.left());
    // A function with one failure often has more, so work that finds one only
    // counts in part.
    if (Q.Outcome.Result == Attempt::Found)
      E.renew(Before - divideCeil(Before - E.Work.left(), FruitfulShare));
    if (Failing)
      break;
  }
  return std::move(Q.Outcome);
}

/// A replay that has gone astray may never end, so it only gets much work if
/// the failing value is a counter far from its start.
uint64_t WitnessFinder::replayAllowance(const Suspect &S, Evaluator &ValueOf) {
  constexpr uint64_t PerIteration = 100, PerRead = 1000;
  uint64_t Work = limit::ReplayWork + E.Work.left() / 8;
  uint64_t Each = Run.HasFullReads ? PerRead : PerIteration;
  for (Term V : variablesOf(S.Cause)) {
    if (!Run.Variables.is(V, Origin::Iteration))
      continue;
    auto [First, Next] = Run.recurrence(V);
    if (!First || !Arena.sub(Next, V)->isConstant())
      continue;
    APInt Gone = ValueOf(World(Arena.sub(V, First))).abs();
    if (Gone.ule(limit::ReplayedIterations) &&
        Each * Gone.getZExtValue() > Work &&
        !E.Proofs.proves(*S.Where, Depth::Inductive))
      Work = limit::ReplayWork + Each * Gone.getZExtValue();
  }
  return Work;
}

/// Replays the model. Only a run that fails at \p S makes a counterexample.
void WitnessFinder::confirm(Question &Q, const Suspect &S, Evaluator &ValueOf) {
  const Site &Where = *S.Where;
  const Function &F = *Run.root().Function;
  WitnessWorld::Script Script = World.script(variablesOf(Q.Conjuncts), ValueOf);
  uint64_t ReplayWork = replayAllowance(S, ValueOf);
  Budget Work(ReplayWork);
  Counterexample &Example = Q.Outcome.Example;
  Example.Failing =
      replay(P, F, std::move(Script.Inputs), Where.Obligation, Work);
  E.Work.spend(ReplayWork - Work.left());

  // The replay traces whole words, so it blames the neighbours of a bit-field.
  std::vector<Input> &Inputs = Example.Failing.Inputs;
  auto IsArgument = [&](const Input &In) {
    return In.Kind == Input::Argument || isOfContainerArgument(F, In, Inputs) ||
           (In.Kind == Input::Memory && !In.Global &&
            Inputs[In.Parent].Kind == Input::Argument &&
            (In.IsLength || Inputs[In.Parent].Buffer ||
             pointsToBytes(*F.getArg(Inputs[In.Parent].ArgNo))));
  };
  if (S.Cause->traits() == trait::Argument && Where.Operand)
    for (Input &In : Inputs)
      In.Causes &= In.Kind != Input::Memory || IsArgument(In);

  // A loop, or a callee that was passed over, may hide where the value is from.
  auto NeedsMore = [&](const auto &Numbered) {
    const auto &[Index, In] = Numbered;
    uint16_t Traits = IsArgument(In)             ? trait::Argument
                      : In.Kind == Input::Memory ? trait::State
                                                 : trait::Unknown;
    if (Index < Script.Variables.size())
      Traits = Script.Variables[Index]->traits();
    // The rules on strings need to see the parser at work.
    else if (In.Causes && In.Call && In.Call->isIndirectCall())
      return true;
    return In.Causes && !In.IsPointer && !In.IsOutside && !S.IsForced &&
           !Where.Obligation->isAboutValidity() &&
           Traits & (trait::State | trait::Unknown) & ~Allowed;
  };
  if (!Example.Failing.failsAt(*Where.Obligation, callsTo(*Where.In)) ||
      any_of(enumerate(Example.Failing.Inputs), NeedsMore))
    return blameCalls(Q, Where, ValueOf);

  Reliance Needs = relianceOf(S, ValueOf);
  Example.Entry = &F;
  Example.Kind = Summaries.isPrecondition(*Where.Obligation)
                     ? Check::Require
                     : Where.Obligation->Kind;
  Example.AssumedHarmless.assign(Needs.Harmless.begin(), Needs.Harmless.end());
  keepWhatMatters(Q, Needs, Script.Variables);
  showAllThatIsNeeded(Example, Script.Variables.size(), ReplayWork);
  Q.Outcome.By = WitnessRules::excuse(Example);
  Q.Outcome.Result = Q.Outcome.By ? Attempt::LeftAlone : Attempt::Found;
}

/// The replay marks each input that a branch has read, even one whose arms meet
/// again; and none that only keeps the run from failing earlier.
void WitnessFinder::keepWhatMatters(Question &Q, const Reliance &Needs,
                                    ArrayRef<Term> Variables) {
  SmallPtrSet<Term, 16> Matters(from_range, Needs.Causes);
  for (const Reliance::Test &Test : Needs.Tests)
    Matters.insert_range(Test.Variables);
  bool SeesAll = none_of(Matters, [](Term V) {
    return V->traits() & (trait::Skipped | trait::Looped | trait::Opaque);
  });
  Q.Outcome.Example.HasHiddenNeeds = !SeesAll;
  SmallVector<Term> Guarding = E.Origins.sources(Q.Precautions);
  for (auto [Index, In] : enumerate(Q.Outcome.Example.Failing.Inputs)) {
    if (Index >= Variables.size()) {
      // That a read succeeds in full goes without saying.
      bool IsFullRead =
          Run.HasFullReads && In.Kind == Input::Result && In.IsOutside;
      In.Steers &= !SeesAll && !IsFullRead;
      In.Causes &= !IsFullRead;
    } else if (In.Kind != Input::Argument && !In.IsPointer &&
               is_contained(Guarding, Variables[Index])) {
      In.Steers = true;
      In.SteeringBits = APInt::getAllOnes(In.Value.getBitWidth());
    } else if (Q.Outcome.Example.Failing.Failure->isAboutValidity()) {
      // What decides on the flaw is its cause.
      In.Steers &= Matters.contains(Variables[Index]);
      In.Causes = Variables[Index] == World.failing() ||
                  ((In.Steers || In.Causes) &&
                   Needs.Causes.contains(Variables[Index]) &&
                   !(In.IsPointer && !In.Value.isZero()));
      if (In.CausingBits.isZero())
        In.CausingBits = In.SteeringBits;
    } else {
      In.Steers &= Matters.contains(Variables[Index]);
      // A counter goes as far as the input that ends its loop says.
      if (In.Steers && In.Kind == Input::Output && In.IsOutside && !In.Causes &&
          Needs.Causes.contains(Variables[Index])) {
        In.Causes = true;
        In.CausingBits = In.SteeringBits;
      }
    }
  }
}

/// Replays what would be printed, and nothing else. If that does not fail, more
/// is printed. The first \p Scripted inputs are those that the solver chose.
void WitnessFinder::showAllThatIsNeeded(Counterexample &Example,
                                        size_t Scripted, uint64_t ReplayWork) {
  ReplayResult &Failing = Example.Failing;
  std::vector<Input> Printed = Failing.Inputs;
  SmallVector<unsigned> Hidden;
  for (auto [Index, In] : enumerate(Printed)) {
    if (In.Steers || In.Causes || In.IsPointer || In.IsIgnored ||
        In.Kind == Input::Argument)
      continue;
    In.IsIgnored = true;
    // The replay made up the others by itself.
    if (Index < Scripted &&
        (In.Kind == Input::Result || In.IsLength || !In.Value.isZero()))
      Hidden.push_back(Index);
  }
  Budget Work(ReplayWork);
  if (Hidden.empty() ||
      replay(P, *Example.Entry, std::move(Printed), Failing.Failure, Work)
          .failsAt(*Failing.Failure, Failing.Calls))
    return;
  for (unsigned Index : Hidden) {
    Input &In = Failing.Inputs[Index];
    In.Steers = true;
    In.SteeringBits = APInt::getAllOnes(In.Value.getBitWidth());
  }
}

/// Notes the calls on the way to \p S that may have turned the replay aside.
void WitnessFinder::blameCalls(Question &Q, const Site &S, Evaluator &ValueOf) {
  for (const CallRecord &Call : Run.Calls)
    if (Call.Known && Call.Time < S.Time &&
        ValueOf.holds(World(Call.Reached->Condition)))
      Q.Outcome.Obstacles.push_back(&Call);
}

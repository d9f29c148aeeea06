//===- CounterexampleSearch.cpp - Ever closer looks for witnesses ---------===//

#include "CounterexampleSearch.h"
#include "Unrolling.h"
#include "refute/Basic/Containers.h"
#include "refute/Census/Annotation.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

/// A callee that costs more is not entered on the chance that it shows an
/// object.
static constexpr unsigned MaxSoughtCost = 600;

/// Whether \p Holds of some function between the caller and the hazard.
static bool anyCallee(const OpenHazard &Open,
                      function_ref<bool(const Function *)> Holds) {
  auto OfCall = [&](const CallBase *Call) {
    return Holds(Program::callee(*Call));
  };
  for (const Hazard *Step = Open.Danger; Step; Step = Step->Inner)
    if (any_of(Step->Calls, OfCall))
      return true;
  return OfCall(Open.Call->Call);
}

/// What a callee's search could not find, its callers' would not either. And a
/// failure that no caller causes has been looked for in the callee itself.
bool CounterexampleSearch::wasSearchedInVain(const OpenHazard &Open,
                                             Claim C) const {
  const Hazard &Danger = *Open.Danger;
  const Options &Opts = Summaries.program().options();
  // A search in the callee did not know the caller's objects.
  if (Danger.Pointer)
    return false;
  if (anyCallee(Open, [&](const Function *F) {
        return History.InVain.contains({F, C});
      }))
    return true;
  if (!failsAlone(Danger) || History.Failing.contains(C))
    return false;
  // What another module found is not known here.
  return !Open.Call->Callee->isDeclaration() ||
         !(Opts.Verdicts || !Opts.Entries.empty());
}

/// Makes the claim of \p Open pending, if the call may give it what it takes.
void CounterexampleSearch::adopt(Survey &First, const OpenHazard &Open) {
  auto IsAllowed = [&](Term T) {
    return !First.Origins.restriction(T, Free.Allowed)->isFalse();
  };
  auto IsFree = [&](Term T) { return !T->isConstant() && IsAllowed(T); };
  bool SeesAll = !Open.Danger->IsVague || Free.Allowed & trait::State;
  // The caller's own pointer is at fault, or the callee fails by itself.
  const Obligation &O = *Open.Danger->Obligation;
  bool IsLikely =
      O.isAboutValidity() &&
      (Open.Danger->Pointer
           ? !First.Run.Variables.is(Open.Causes.front(), Origin::Mishap)
           : anyCallee(Open, [&](const Function *F) {
               return History.FailsIn.contains({F, {&O, nullptr}});
             }));
  if (!Open.IsForced && !IsLikely && none_of(Open.Causes, IsFree) &&
      !(SeesAll && all_of(Open.Causes, IsAllowed))) {
    if (std::optional<Claim> C =
            Rules.explains() ? claimOf(Summaries, Open) : std::nullopt)
      for (Term Cause : Open.Causes)
        if (std::optional<Rule> By = Free.ruleAgainst(Cause))
          Rules.record(*By, C->kind(), C->place());
    return;
  }
  if (O.isAboutValidity() && Open.Danger->Pointer && !IsLikely)
    return;
  std::optional<Claim> C = claimOf(Summaries, Open);
  if (!C || !Matters(*C) || Found.Examples.contains(*C) ||
      wasSearchedInVain(Open, *C) ||
      First.Proofs.excludes(*Open.Call, Open.Fails, Depth::Quick))
    return;

  Pending.insert(*C);
  Tried.insert(*C);
  WantsMore = true;
  Wanted.try_emplace(Open.Call->Call);
  for (const Hazard *Danger = Open.Danger; Danger; Danger = Danger->Inner)
    for (const CallBase *Call : Danger->Calls)
      Wanted.try_emplace(Call);
}

/// Returns whether \p C is settled, as far as witnesses go.
bool CounterexampleSearch::conclude(Claim C, Attempt A) {
  if (A.Result == Attempt::Found) {
    Found.Examples.try_emplace(C, std::move(A.Example));
    return true;
  }
  bool IsNew = false;
  for (const CallRecord *Call : A.Obstacles)
    IsNew |= (!C.obligation().isAboutValidity() ||
              Call->Known->Cost <= MaxSoughtCost) &&
             !std::exchange(Wanted[Call->Call], true);
  WantsMore |= IsNew;
  if (A.Result == Attempt::LeftAlone && !IsNew)
    Found.LeftAlone.insert(C);
  return A.Result != Attempt::Inconclusive && !IsNew;
}

void CounterexampleSearch::record(std::optional<Rule> By, Claim C,
                                  const Site &S) {
  if (By && Rules.explains())
    Rules.record(*By, C.kind(),
                 reportedAt(Summaries.program(), C.obligation(), C.kind(),
                            callsTo(*S.In)));
}

/// Whether it may take the callers to tell what fails at \p S: they know the
/// objects that it accesses, and the functions that they hand on.
static bool dependsOnCallers(Program &P, const Site &S) {
  auto IsLibrary = [&](const Frame *F) {
    return P.host(*F->Function).role(*F->Function) == FunctionRole::Library;
  };
  for (const Frame *F = S.In; F->Caller; F = F->Caller)
    if (F->isIndirect() || (IsLibrary(F->Caller) && !IsLibrary(F)))
      return true;
  return S.Obligation->Shape == Obligation::Access ||
         S.Obligation->isAboutValidity();
}

/// Whether \p S is a use of a pointer or a value that its own function had
/// reason to doubt. That function has been searched, and its hazards tell the
/// callers if they can make it fail.
bool CounterexampleSearch::isCalleesOwn(const Site &S) const {
  return S.In->Caller && History.Doubted.contains(S.Obligation);
}

/// Whether \p F runs only for the sake of an annotation's condition.
static bool isInAnnotation(const Frame *F) {
  while (F->Caller && !Annotation::cannotFail(*F->Call))
    F = F->Caller;
  return F->Caller;
}

/// Lets the next run enter \p Call, and all that it calls.
void CounterexampleSearch::want(const CallRecord &Call) {
  WantsMore |= !std::exchange(Wanted[Call.Call], true);
}

/// Where a pointer comes out of a callee or a loop, a closer look may show
/// which object it is into.
void CounterexampleSearch::seekObjects(Examination &E) {
  Trace &Run = E.Run;
  auto IsArray = [&](Term V) {
    const MemoryObject *Object = Run.Heap.objectAt(V);
    return Object && Object->IsArray && Object->Size;
  };
  // A small function may link the blocks that it allocates, and walk them.
  const Effects *Own = Summaries.effectsOf(*Root);
  bool BuildsList = Own && Own->Allocates && Own->isCheap();
  for (const UnsizedAccess &A : Run.UnsizedAccesses) {
    const Obligation &O = *A.Obligation;
    Claim C = {&O, nullptr};
    if (!(A.Target.Base->traits() & (trait::Skipped | trait::Looped)) ||
        O.IsSilent || E.Work.isExhausted() ||
        (O.Site == O.At && !isa<CallBase>(O.At) && Run.Buffers.empty() &&
         !BuildsList) ||
        !Matters(C) || Found.Examples.contains(C) ||
        E.Origins.restriction(A.Target.Offset, Free.Allowed)->isFalse())
      continue;
    SmallVector<Term> Sources = E.Origins.sources(A.Target.Base);
    bool FindsArray = any_of(Sources, IsArray);
    for (Term V : Sources) {
      const CallRecord *Call = Run.Variables[V].Call;
      if (V->traits() != trait::Skipped || !Call ||
          Call->Known->Cost > MaxSoughtCost ||
          !(Call->Known->Allocates ||
            (FindsArray && Run.Variables[V].IsPointer)))
        continue;
      want(*Call);
      Pending.insert(C);
    }
    if (A.Target.Base->traits() & trait::Looped &&
        (FindsArray || (BuildsList && E.Origins.isOwn(A.Target.Base))))
      Pending.insert(C);
  }
}

/// One callee may index what another has allocated.
void CounterexampleSearch::seekAllocators(Trace &Run) {
  SmallDenseMap<Term, const CallRecord *, 4> Allocators;
  for (const CallRecord &Call : Run.Calls) {
    if (!Call.Known || Call.Known->Cost > MaxSoughtCost)
      continue;
    const Effects &Does = *Call.Known;
    for (auto [ArgNo, Given] : enumerate(Call.Arguments)) {
      if (!Call.Call->getArgOperand(ArgNo)->getType()->isPointerTy())
        continue;
      for (const PointerTarget &T : Run.Heap.targets(Given)) {
        const CallRecord *Maker = Allocators.lookup(T.Base);
        if (T.Base->isVariable() && T.Base->traits() == trait::Skipped &&
            !Maker)
          Maker = Run.Variables[T.Base].Call;
        if (Maker && Maker->Known->Allocates &&
            Maker->Known->Cost <= MaxSoughtCost &&
            (Does.IndexesElsewhere ||
             (Does.Indexes.contains(ArgNo) && !Run.Heap.objectAt(T.Base)))) {
          want(*Maker);
          want(Call);
        }
        if (Does.Allocates && Does.Writes.contains(ArgNo))
          Allocators[T.Base] = &Call;
      }
    }
    if (Call.Block)
      Allocators[Call.Block] = &Call;
  }
}

/// No hazard tells what a callee does with a value that was never set.
void CounterexampleSearch::seekUnsetArguments(Trace &Run) {
  for (const CallRecord &Call : Run.Calls)
    if (Call.Known && Call.Known->isCheap() &&
        Run.Flaws.givesUnsetValue(Call, /*Surely=*/true))
      want(Call);
}

/// Looks for a witness in which one allocation fails.
void CounterexampleSearch::failAllocations(Examination &E,
                                           WitnessFinder &Finder, Claim C,
                                           ArrayRef<Suspect> Suspects) {
  constexpr unsigned MaxSuspects = 2;
  for (Suspect S : Suspects.take_front(MaxSuspects)) {
    Term Restriction = S.Restriction;
    for (auto [Mishap, Condition] : Finder.failingAllocations(S)) {
      S.Restriction = E.Run.Arena.makeAnd(Restriction, Condition);
      if (!Found.Examples.contains(C) &&
          !conclude(C, WitnessFinder(Summaries, Rules, E, Free, Mishap)
                           .find(S, Effort::Search)))
        Pending.insert(C);
    }
  }
}

/// A callee that makes an object may tell where its virtual calls go.
void CounterexampleSearch::seekTargets(Examination &E) {
  for (const CallRecord &Call : E.Run.Calls) {
    if (Call.Callee || Call.Arguments.empty() ||
        !(Call.Arguments.front()->traits() & trait::Skipped))
      continue;
    for (Term V : E.Origins.sources(Call.Arguments.front()))
      if (const CallRecord *Maker = E.Run.Variables[V].Call;
          Maker && Maker->Known && Maker->Known->NamesFunction &&
          Maker->Known->isCheap())
        want(*Maker);
  }
}

void CounterexampleSearch::examine(Examination &E, bool IsFirst) {
  constexpr unsigned MaxSuspects = 600;
  WitnessFinder Finder(Summaries, Rules, E, Free);
  MapVector<Claim, SmallVector<Suspect, 1>> Groups;
  SmallVector<Claim> Meets, Obstructed;
  for (const Site &S : E.Run.Sites) {
    if (E.Work.isExhausted())
      break;
    std::optional<Claim> C = claimAt(Summaries, S);
    if (!C || (S.Obligation->IsSilent && !S.Obligation->MayBeLonger) ||
        S.Fails->isFalse() || !Matters(*C) || Found.Examples.contains(*C) ||
        !(IsFirst || Pending.contains(*C) ||
          (IsWide && !Met.contains(*C) && !isCalleesOwn(S) &&
           dependsOnCallers(Summaries.program(), S))) ||
        isInAnnotation(S.In))
      continue;
    Meets.push_back(*C);
    Screening Next = Finder.screen(S);
    record(Next.Excuse, *C, S);
    if (Next.IsUpToCallers)
      Found.LeftAlone.insert(*C);
    for (const CallRecord *Call : Next.Obstacles) {
      want(*Call);
      Obstructed.push_back(*C);
    }
    for (const Frame *F = S.In; Next.Open && F->Caller; F = F->Caller)
      Next.Open->FailsInCallee |= History.FailsIn.contains({F->Function, *C});
    if (Next.Open)
      if (auto &Group = Groups[*C]; Group.size() < MaxSuspects)
        Group.push_back(*Next.Open);
  }

  // A run that stopped at a bound settles nothing but what it refutes.
  bool IsBounded = !E.Run.Gaps.empty() || E.Run.isRecursive();
  if (!IsBounded)
    Pending.clear();
  Pending.insert_range(Obstructed);
  // An access that is safe for one object may not be for the next.
  for (Claim C : Meets)
    if ((C.obligation().Shape != Obligation::Access &&
         (!C.obligation().isAboutValidity() ||
          C.place().getFunction() == Root)) ||
        Groups.contains(C))
      Met.insert(C);
  if (IsWide && Summaries.program().options().Checks.contains(Check::Bounds))
    seekObjects(E);
  auto Conclude = [&](Claim C, Attempt A) {
    if (A.Result == Attempt::LeftAlone)
      record(A.By, C, *Groups[C].front().Where);
    if (!conclude(C, std::move(A)))
      Pending.insert(C);
    else if (C.obligation().isAboutValidity())
      failAllocations(E, Finder, C, Groups[C]);
    if (Found.Examples.contains(C))
      Pending.erase(C);
  };
  // The cheap attempts come first, so that no hard one takes their budget.
  std::vector<std::pair<Claim, Attempt>> Hard;
  for (auto &[C, Suspects] : Groups) {
    if (Attempt A = Finder.find(Suspects, Effort::Search);
        A.Result == Attempt::Inconclusive)
      Hard.emplace_back(C, std::move(A));
    else
      Conclude(C, std::move(A));
  }
  for (auto &[C, A] : Hard) {
    Tried.insert(C);
    SmallVectorImpl<Suspect> &Suspects = Groups[C];
    erase_if(Suspects, [&](const Suspect &S) {
      return E.Proofs.proves(*S.Where, Depth::Inductive);
    });
    if (!Suspects.empty())
      Conclude(C,
               A.GaveUp ? Finder.find(Suspects, Effort::Full) : std::move(A));
  }
}

bool CounterexampleSearch::enters(Trace &Run, const CallRecord &Call) {
  if (IsWide && Summaries.callsPasser(Call))
    Wanted.try_emplace(Call.Call);
  if (IsWide && Summaries.passesCallback(Run, Call))
    Wanted[Call.Call] = true;
  for (const Frame *F = Call.In; F->Caller; F = F->Caller)
    if (Wanted.lookup(F->Call))
      return true;
  return Wanted.contains(Call.Call);
}

/// Runs the function again, and looks at the pending claims.
std::unique_ptr<Examination> CounterexampleSearch::rerun(unsigned Iterations) {
  WantsMore = false;
  Strategy How = {std::bind_front(&CounterexampleSearch::enters, this),
                  limit::WitnessCallees * (1 + Iterations / 8)};
  How.unroll(Iterations).ComparesBytes = true;
  uint64_t RunWork = WorkLeft * 2 / 5, ProofWork = WorkLeft - RunWork;
  auto E =
      std::make_unique<Examination>(Summaries, *Root, How, RunWork, ProofWork);
  examine(*E, /*IsFirst=*/false);
  // A longer run would not get any further.
  WorkLeft = E->Work.isExhausted() || E->Run.Work.isExhausted()
                 ? 0
                 : E->Run.Work.left() + E->Work.left();
  return E;
}

/// Whether the callee may read outside data. One that reaches a recursion, as
/// in an interpreter, tends to reach all of the program, and is no wrapper.
static bool isReader(const CallRecord &Call) {
  return Call.Known && Call.Known->ReadsOutside &&
         Call.Known->Cost < Effects::MaxCost;
}

/// Whether a callee reads outside data, and the function has some use for that.
/// Within one compile, that must be a site or an allocation of its own.
bool CounterexampleSearch::isWorthFollowing(Survey &First) const {
  Trace &Run = First.Run;
  auto Read = find_if(Run.Calls, isReader);
  if (Read == Run.Calls.end())
    return false;
  if (History.TooLongToFollow.contains(Read->Callee)) {
    History.TooLongToFollow.insert(Root);
    return false;
  }
  if (Summaries.resolver())
    return true;
  auto IsOpen = [&](const Site &S) {
    std::optional<Claim> C = claimAt(Summaries, S);
    return C && S.Time > Read->Time && !S.Obligation->IsSilent &&
           !S.Obligation->isAboutValidity() &&
           First.Origins.operand(S)->traits() &
               (trait::Skipped | trait::Clobbered | trait::Aliased |
                trait::Looped) &&
           !First.Proofs.proves(S, Depth::Quick);
  };
  // What a container allocates is only used at sites.
  auto Allocates = [](const CallRecord &Call) {
    return (Call.Block ||
            (Call.Model && Call.Model->has(Primitive::Allocate))) &&
           memberOf(*Call.Call).empty();
  };
  return any_of(Run.Calls, Allocates) || any_of(Run.Sites, IsOpen);
}

/// Whether outside data may come from \p Call, or reach a site in it.
static bool carriesInput(Trace &, const CallRecord &Call) {
  const Effects &Does = *Call.Known;
  if (isReader(Call) || (Does.Allocates && Does.Cost <= MaxSoughtCost))
    return true;
  return Does.isCheap() &&
         any_of(Call.Arguments,
                [](Term Given) { return Given->traits() & trait::Outside; }) &&
         !Call.Callee->isVarArg();
}

/// Runs the function as well-formed input would, through all the wrappers that
/// read it, and looks at each site that outside data reaches.
void CounterexampleSearch::followInput() {
  TimeTraceScope Scope("refute: follow input", Root->getName());
  uint64_t Work = Summaries.budgets().searchAllowance(*Root, Odds::Fair);
  Strategy How = {.Enters = carriesInput,
                  .CalleeWork = limit::InputCallees,
                  .Iterations = limit::InputIterations,
                  .ComparesBytes = true,
                  .FollowsInput = true};
  // A scan of the whole program may take longer than a compile.
  uint64_t Times = Summaries.resolver() ? 4 : 1;
  Examination E(Summaries, *Root, How, Times * Work, Times * Work / 2);
  if (E.Run.Work.isExhausted())
    History.TooLongToFollow.insert(Root);
  Free.Allowed &= trait::Outside;
  IsWide = false;
  examine(E, /*IsFirst=*/true);
}

/// Many accesses and values are in doubt, and few of them fail. Nor do helpers
/// often fail by themselves, or callees on a pointer that may be unfit. But it
/// is rare that a small function may use what it has released.
Odds CounterexampleSearch::oddsOfCloserLook() const {
  const Effects *Does = Summaries.effectsOf(*Root);
  Odds Best = Odds::Poor;
  for (Claim C : Pending) {
    if (C.kind() == Check::Lifetime && Does && Does->Cost <= MaxSoughtCost)
      return Odds::Good;
    bool IsPromising =
        C.obligation().isAboutValidity()
            ? C.kind() != Check::Uninit && C.place().getFunction() == Root
            : C.obligation().Shape != Obligation::Access;
    if (IsWide && IsPromising)
      Best = Odds::Fair;
  }
  return Best;
}

Refutations CounterexampleSearch::run(Survey &First, bool IsWide) {
  constexpr unsigned MaxRounds = 3;
  this->IsWide = IsWide;
  Root = First.Run.root().Function;
  Summaries.renew(First, IsWide ? Odds::Fair : Odds::Poor);
  examine(First, /*IsFirst=*/true);
  for (const OpenHazard &Open : First.Hazards)
    adopt(First, Open);
  if (IsWide) {
    seekAllocators(First.Run);
    seekTargets(First);
    if (Summaries.program().options().Checks.contains(Check::Uninit))
      seekUnsetArguments(First.Run);
    WantsMore |= any_of(First.Run.Calls, [&](const CallRecord &C) {
      return Summaries.passesCallback(First.Run, C) || Summaries.callsPasser(C);
    });
  }
  WorkLeft = Summaries.budgets().searchAllowance(*Root, oddsOfCloserLook());
  bool MayUnroll = First.Run.repeats();
  for (unsigned Round = 0; Round != MaxRounds && WantsMore && WorkLeft; ++Round)
    MayUnroll = rerun(/*Iterations=*/0)->Run.repeats();

  // After a few iterations, a pointer may be at too many places to follow.
  bool HasAccess = any_of(Pending, [](Claim C) {
    return C.obligation().Shape == Obligation::Access;
  });
  deepen(HasAccess ? 1 : 5, [&](unsigned Iterations) {
    if (!MayUnroll || Pending.empty() || !WorkLeft)
      return false;
    std::unique_ptr<Examination> E = rerun(Iterations);
    return WantsMore || !E->Run.Gaps.empty();
  });
  if (IsWide && isWorthFollowing(First))
    followInput();
  History.Failing.insert_range(Found.Examples.keys());
  for (Claim C : Found.Examples.keys())
    if (C.obligation().isAboutValidity())
      History.FailsIn.insert({Root, C});
  for (Claim C : Tried)
    if (!Found.Examples.contains(C) && !Found.LeftAlone.contains(C))
      History.InVain.insert({Root, C});
  return std::move(Found);
}

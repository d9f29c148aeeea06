//===- CounterexampleSearch.cpp - Ever closer looks for witnesses ---------===//

#include "CounterexampleSearch.h"

using namespace llvm;
using namespace refute;

/// What a callee's search could not find, its callers' would not either. And a
/// failure that no caller causes has been looked for in the callee itself.
bool CounterexampleSearch::wasSearchedInVain(const OpenHazard &Open,
                                             Claim C) const {
  const Hazard &Danger = *Open.Danger;
  const Options &Opts = Summaries.program().options();
  auto LeadsNowhere = [&](const CallBase *Call) {
    return History.InVain.contains({Program::callee(*Call), C});
  };
  if (LeadsNowhere(Open.Call->Call))
    return true;
  for (const Hazard *Step = &Danger; Step; Step = Step->Inner)
    if (any_of(Step->Calls, LeadsNowhere))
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
  if (!Open.IsForced && none_of(Open.Causes, IsFree) &&
      !(SeesAll && all_of(Open.Causes, IsAllowed))) {
    if (std::optional<Claim> C =
            Rules.explains() ? claimOf(Summaries, Open) : std::nullopt)
      for (Term Cause : Open.Causes)
        if (std::optional<Rule> By = Free.ruleAgainst(Cause))
          Rules.record(*By, C->kind(), C->place());
    return;
  }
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
    IsNew |= !std::exchange(Wanted[Call->Call], true);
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

/// Whether \p S is about a variable or a function that a callee may be lent.
static bool restsOnLoan(Program &P, const Site &S) {
  auto IsLibrary = [&](const Frame *F) {
    return P.host(*F->Function).role(*F->Function) == FunctionRole::Library;
  };
  for (const Frame *F = S.In; F->Caller; F = F->Caller)
    if (S.Obligation->Shape == Obligation::Access || F->isIndirect() ||
        (IsLibrary(F->Caller) && !IsLibrary(F)))
      return true;
  return false;
}

void CounterexampleSearch::examine(Examination &E, bool IsFirst) {
  constexpr unsigned MaxSuspects = 600;
  WitnessFinder Finder(Summaries, Rules, E, Free);
  MapVector<Claim, SmallVector<Suspect, 1>> Groups;
  for (const Site &S : E.Run.Sites) {
    if (E.Work.isExhausted())
      break;
    std::optional<Claim> C = claimAt(Summaries, S);
    if (!C || (S.Obligation->IsSilent && !S.Obligation->MayBeLonger) ||
        S.Fails->isFalse() || !Matters(*C) || Found.Examples.contains(*C) ||
        !(IsFirst || Pending.contains(*C) ||
          (VisitsBorrowers && restsOnLoan(Summaries.program(), S))))
      continue;
    Screening Next = Finder.screen(S);
    record(Next.Excuse, *C, S);
    if (Next.IsUpToCallers)
      Found.LeftAlone.insert(*C);
    if (Next.Open)
      if (auto &Group = Groups[*C]; Group.size() < MaxSuspects)
        Group.push_back(*Next.Open);
  }

  // A run that stopped at a bound settles nothing but what it refutes.
  bool IsBounded = !E.Run.Gaps.empty() || E.Run.isRecursive();
  if (!IsBounded)
    Pending.clear();
  auto Conclude = [&](Claim C, Attempt A) {
    if (A.Result == Attempt::LeftAlone)
      record(A.By, C, *Groups[C].front().Where);
    if (!conclude(C, std::move(A)))
      Pending.insert(C);
    else if (Found.Examples.contains(C))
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
  if (VisitsBorrowers && Summaries.callsLender(Call))
    Wanted.try_emplace(Call.Call);
  if (VisitsBorrowers && Summaries.lends(Run, Call))
    Wanted[Call.Call] = true;
  for (const Frame *F = Call.In; F->Caller; F = F->Caller)
    if (Wanted.lookup(F->Call))
      return true;
  return Wanted.contains(Call.Call);
}

/// Runs the function again, and looks at the pending claims.
std::unique_ptr<Examination> CounterexampleSearch::rerun(unsigned Iterations) {
  constexpr uint64_t CalleeWork = 6000, MaxReentries = 24;
  WantsMore = false;
  Strategy How = {std::bind_front(&CounterexampleSearch::enters, this),
                  CalleeWork * (1 + Iterations / 8),
                  std::clamp<unsigned>(Iterations, 1, MaxReentries),
                  Iterations};
  uint64_t RunWork = WorkLeft / 3, ProofWork = WorkLeft - RunWork;
  auto E =
      std::make_unique<Examination>(Summaries, *Root, How, RunWork, ProofWork);
  examine(*E, /*IsFirst=*/false);
  VisitsBorrowers = false;
  // A longer run would not get any further.
  WorkLeft = E->Work.isExhausted() ? 0 : E->Run.Work.left() + E->Work.left();
  return E;
}

Refutations CounterexampleSearch::run(Survey &First, bool FollowsLoans) {
  constexpr unsigned MaxRounds = 3;
  Root = First.Run.root().Function;
  WorkLeft = Summaries.budgets().allowance(*Root);
  examine(First, /*IsFirst=*/true);
  for (const OpenHazard &Open : First.Hazards)
    adopt(First, Open);
  WantsMore |= VisitsBorrowers =
      FollowsLoans && any_of(First.Run.Calls, [&](const CallRecord &C) {
        return Summaries.lends(First.Run, C) || Summaries.callsLender(C);
      });

  bool MayUnroll = First.Run.repeats();
  for (unsigned Round = 0; Round != MaxRounds && WantsMore && WorkLeft; ++Round)
    MayUnroll = rerun(/*Iterations=*/0)->Run.repeats();

  for (unsigned Iterations : {5, 36, 260}) {
    if (!MayUnroll || Pending.empty() || !WorkLeft)
      break;
    std::unique_ptr<Examination> E = rerun(Iterations);
    MayUnroll =
        WantsMore || (!E->Run.Gaps.empty() && !E->Run.Work.isExhausted());
  }
  History.Failing.insert_range(Found.Examples.keys());
  for (Claim C : Tried)
    if (!Found.Examples.contains(C) && !Found.LeftAlone.contains(C))
      History.InVain.insert({Root, C});
  return std::move(Found);
}

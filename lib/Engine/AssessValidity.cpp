//===- AssessValidity.cpp - Null, released and unset values ---------------===//

#include "Assessor.h"

using namespace llvm;
using namespace refute;

/// Whether \p S, which is about validity, holds only as long as the allocations
/// and reads that it depends on succeed. That is then assumed.
bool Assessor::assumeSuccess(Examination &E, const Site &S, Depth How,
                             Assessment &Result) {
  if (!S.Obligation->isAboutValidity())
    return false;
  Trace &Run = E.Run;
  SmallSetVector<const CallRecord *, 2> Calls;
  for (Term V : E.Origins.sources(S.Fails))
    if (const CallRecord *Call = Run.Variables[V].Call;
        Call && Call->Succeeds && !Run.Variables[V].Where.Base)
      Calls.insert(Call);
  Term Fails = S.Fails;
  for (const CallRecord *Call : Calls)
    Fails = Run.Arena.makeAnd(Fails, Call->Succeeds);
  if (Calls.empty() || E.Proofs.proves(S, How) ||
      !E.Proofs.excludes(S, Fails, How))
    return false;
  for (const CallRecord *Call : Calls)
    Result.assume({.Kind = Assumption::Succeeds, .At = Call->Call}, S.In);
  return true;
}

/// Whether the run relies on memory that may have changed, after \p When or in
/// a loop around it.
static bool readsVaguelyAfter(const Trace &Run, const Event &When) {
  return When.Time < Run.LastVagueUse ||
         any_of(
             Run.Loops,
             [&](const LoopRecord &Loop) {
               return Loop.Time < Run.LastVagueUse && When.Time < Loop.End;
             });
}

/// What the run reads from the callers' memory counts as set. That is in doubt
/// once it has put something unset there. For a struct, which may just have
/// padding, and for what a loop or a callee sets, it is an assumption.
static void judgeForeignWrites(Examination &E, Assessment &Result) {
  for (const ForeignWrite &W : E.Run.ForeignWrites) {
    if (!readsVaguelyAfter(E.Run, W))
      break;
    Term IsUnset = E.Run.Flaws.bringsUnset(*W.Write);
    if (IsUnset->isFalse() || E.Proofs.excludes(W, IsUnset, Depth::Quick))
      continue;
    if (W.Store &&
        !(IsUnset->traits() & (trait::Looped | trait::Skipped | trait::Opaque)))
      Result.Unchecked
          .emplace_back(
              Judgement{Verdict::Undecided, Reason::StoresUnset, W.Store})
          .addRunning(W.In);
    else
      Result.assume({Assumption::IsNotReadBack}, W.In);
  }
}

/// Unknown code need not change a pointer, so it mends no flaw that is there.
/// Different pointers are still assumed to lead to different blocks.
static void judgeUnchangedPointers(Examination &E, Assessment &Result) {
  Validity &Flaws = E.Run.Flaws;
  auto IsUsers = [&](const PointerUse &Use) {
    return &E.Origins.userFrame(*Use.In) == Use.In;
  };
  auto Judge = [&](const PointerUse &Use, Term Fails) {
    if (Fails->isFalse() || E.Proofs.excludes(Use, Fails, Depth::Inductive))
      return;
    Judgement &Known = Result.Claims[{Use.Obligation, nullptr}];
    Known.merge({Verdict::Undecided, Reason::MayHaveChanged});
    Known.addRunning(Use.In);
    Result.IntoVariables.insert(Use.Obligation);
  };
  const Frame *Assumed = nullptr;
  for (const PointerUse &Use : make_filter_range(E.Run.LateUses, IsUsers)) {
    if (std::exchange(Assumed, Use.In) != Use.In)
      Result.assume({Assumption::IsSeparate}, Use.In);
    Judge(Use, Flaws.isUsuallyReleased(Use.Memory, Use.Pointer));
  }
  for (const PointerUse &Use : make_filter_range(E.Run.ClobberedUses, IsUsers))
    Judge(Use, Flaws.isUsuallyUnfit(*Use.Obligation, Use.Memory, Use.Pointer,
                                    Use.Time));
}

/// Records what the checks of validity leave to the callers, or take on trust.
void Assessor::judgeValidity(Examination &E, Assessment &Result) {
  Trace &Run = E.Run;
  requireBlocks(E, Result);
  for (auto [Loop, Condition] : Run.Flaws.overlookedFlaws())
    if (!E.Proofs.excludes({Loop->In, Loop->Back, Loop->End}, Condition,
                           Depth::Inductive))
      Result.Unchecked
          .emplace_back(Judgement{Verdict::Undecided, Reason::LoopLeavesFlaw,
                                  &Loop->Header->back()})
          .addRunning(Loop->In);
  if (Summaries.program().options().Checks.contains(Check::Uninit))
    judgeForeignWrites(E, Result);
  judgeUnchangedPointers(E, Result);
  for (const CallRecord *Call : Run.Flaws.Setters)
    Result.assume({Assumption::Sets, nullptr, Call->Callee}, Call->In);
}

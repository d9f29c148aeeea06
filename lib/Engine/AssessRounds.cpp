//===- AssessRounds.cpp - Ever closer looks for proofs --------------------===//

#include "Assessor.h"
#include "Unrolling.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;

static bool isOpen(const std::pair<Claim, Judgement> &Entry) {
  return Entry.second.Outcome != Verdict::Verified;
}

/// Whether unrolling may prove what \p J is about.
static bool restsOnLoops(const Judgement &J) {
  static constexpr bool RestsOnLoops[] = {
#define REFUTE_REASON(Id, Format, Rests) Rests,
#include "refute/Basic/Diagnostics.inc"
  };
  return J.Outcome != Verdict::Verified &&
         (J.IsRecursion || RestsOnLoops[static_cast<unsigned>(J.Why)]);
}

/// Improves \p Result by what holds in \p Unrolled, where only \p Cut is left
/// out.
static void improve(Assessment &Result, Assessment &Unrolled,
                    const Judgement &Cut) {
  for (auto &[C, J] : Result.Claims) {
    if (J.Outcome == Verdict::Verified ||
        Unrolled.Claims.lookup(C).Outcome != Verdict::Verified)
      continue;
    if (Cut.Outcome == Verdict::Verified) {
      J = {};
    } else if (J.Outcome == Verdict::Bounded || restsOnLoops(J)) {
      J.Outcome = Verdict::Bounded;
      J.Bound = Cut.Bound;
      J.IsRecursion = Cut.IsRecursion;
    }
  }
  // What fails only beyond the last bound must not be listed as within it.
  for (auto &[C, J] : Unrolled.Claims)
    if (J.Outcome != Verdict::Verified)
      Result.Claims[C].merge(J);
  Result.IntoVariables.insert_range(Unrolled.IntoVariables);
  Result.assumeAll(Unrolled);
  Result.requireAll(Unrolled);
  if (!Result.Unchecked.empty()) {
    Result.Unchecked = std::move(Unrolled.Unchecked);
    for (Judgement &Skipped : Result.Unchecked)
      Skipped.Bound = Cut.Bound;
  }
}

/// Enters the callees that may fail, and those that may tell about a claim.
decltype(Strategy::Enters) Assessor::enteringFor(const Assessment &SoFar) {
  constexpr unsigned MaxCost = 1000;
  bool HasOpenClaims = any_of(SoFar.Claims, isOpen);
  return [this, HasOpenClaims](Trace &Run, const CallRecord &Call) {
    const Effects &Does = *Call.Known;
    bool IsCheap = Does.Cost <= MaxCost || Does.isClosedRecursion();
    if (isTooDeep(*Call.Callee))
      return false;
    return (IsCheap && (HasOpenClaims || !Does.CallsUnknown)) ||
           !isHarmless(Run, Call);
  };
}

void Assessor::unroll(const Case &Subject, Assessment &Result) {
  constexpr uint64_t CalleeWork = 40'000, FirstIterations = 8;
  uint64_t WorkLeft = 2 * Summaries.budgets().allowance(Subject.Root);
  deepen(FirstIterations, [&](unsigned Iterations) {
    if (none_of(make_second_range(Result.Claims), restsOnLoops) &&
        none_of(Result.Unchecked, restsOnLoops))
      return false;
    CellWatcher Watch(State.cells());
    Strategy How = {.Enters = enteringFor(Result),
                    .CalleeWork = CalleeWork,
                    .Unwinds = true,
                    .Watch = &Watch};
    Examination E(Summaries, Subject.Root, How.unroll(Iterations), WorkLeft / 4,
                  WorkLeft);
    if (E.Run.Work.isExhausted() || E.Run.isCutShort())
      return false;
    Assessment Unrolled = judge(Subject, E, Depth::Exhaustive, &Result);
    Judgement Cut;
    for (const Judgement &Skipped : Unrolled.Unchecked)
      Cut.merge(Skipped);
    WorkLeft = E.Work.left();
    if (Cut.Outcome == Verdict::Undecided ||
        (!WorkLeft && Iterations > FirstIterations))
      return false;
    Cut.Bound = Cut.IsRecursion ? How.Reentries : Iterations;
    improve(Result, Unrolled, Cut);
    return Cut.Outcome != Verdict::Verified &&
           none_of(make_second_range(Unrolled.Claims), restsOnLoops);
  });
}

const Assessment &Assessor::assess(Survey &First, const Refutations &Found,
                                   uint16_t Allowed) {
  constexpr uint64_t ProofAllowances = 4;
  const Function &Root = *First.Run.root().Function;
  TimeTraceScope Scope("refute: proofs", Root.getName());
  Case Subject = {Root, Found, Allowed};
  Assessment Result = judge(Subject, First, Depth::Inductive);
  bool Repeats = First.Run.repeats();
  // A closer look enters callees, and the next one peels their short loops too.
  SmallVector<const BasicBlock *> Short;
  for (bool HasMore = true; HasMore && (!Result.Unchecked.empty() ||
                                        any_of(Result.Claims, isOpen));) {
    uint64_t Work = Summaries.budgets().allowance(Root);
    Strategy How = {enteringFor(Result), limit::ProofCallees,
                    /*Reentries=*/1,     /*Iterations=*/0,
                    /*Unwinds=*/true,    Short};
    CellWatcher Watch(State.cells());
    How.Watch = &Watch;
    Examination Deep(Summaries, Root, How, 2 * Work, ProofAllowances * Work);
    if (Deep.Run.isCutShort())
      break;
    Assessment Closer = judge(Subject, Deep, Depth::Exhaustive, &Result);
    Closer.IntoVariables.insert_range(Result.IntoVariables);
    Result = std::move(Closer);
    Repeats = Deep.Run.repeats();
    HasMore = Short.empty() && any_of(Result.Claims, isOpen);
    for (const LoopRecord &Loop : Deep.Run.Loops)
      if (HasMore && Deep.Run.isShort(Loop))
        Short.push_back(Loop.Header);
    HasMore &= !Short.empty();
  }
  usePublicRecords(Subject, Result);
  if (Repeats && Found.Examples.empty())
    unroll(Subject, Result);

  for (const auto &[C, Example] : Found.Examples) {
    Result.IntoVariables.insert(&C.obligation());
    Judgement &J = Result.Claims[C] = {Verdict::Refuted};
    for (const CallBase *Call : Example.Failing.Calls)
      J.Running.insert(Call->getFunction());
    J.Running.insert(C.place().getFunction());
  }
  for (const Judgement &J : concat<const Judgement>(
           make_second_range(Result.Claims), Result.Unchecked))
    Result.Overall = std::max(Result.Overall, J.Outcome);
  proposeRemedies(First, Result);
  return *(Assessed[&Root] = std::make_unique<Assessment>(std::move(Result)));
}

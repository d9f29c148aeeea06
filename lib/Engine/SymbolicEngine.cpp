//===- SymbolicEngine.cpp - Verifies functions ----------------------------===//

#include "refute/Engine/SymbolicEngine.h"
#include "DeadBranches.h"
#include "VerdictWriter.h"
#include "refute/Census/Annotation.h"
#include "refute/State/SequenceFinder.h"
#include "llvm/Support/TimeProfiler.h"
#include <set>

using namespace llvm;
using namespace refute;

class SymbolicEngine::Implementation {
public:
  Implementation(SummaryCache &Summaries, Explainer Explain)
      : Summaries(Summaries), Explain(Explain), P(Summaries.program()),
        Opts(P.options()), Rules(Summaries), Cells(P),
        Sequences(Summaries, Rules, Cells), Proofs(Summaries, Cells) {}

  /// Scans the user's functions, callees first. Gives up and returns false if
  /// that overruns the module's budget.
  bool scanModule();
  ConstructVerdict verdictOf(const Function &F);
  ModuleVerdict moduleVerdict();

private:
  bool isWritten(const Function &F) {
    return !F.isDeclaration() && P.host(F).role(F) != FunctionRole::Library;
  }
  void scan(const Function &F);
  Refutations search(Survey &First, Exposure How);
  void searchForced(Survey &First, const Refutations &Known);
  void searchStates(Survey &First, Refutations &Known);
  void searchSequences(Survey &First, Refutations &Found);
  void searchHelper(Survey &First);
  void report(const Function &F, Claim C, const Counterexample &Example);
  bool isNew(const Finding &Found);

  SummaryCache &Summaries;
  Explainer Explain;
  Program &P;
  const Options &Opts;
  Policy Rules;
  CellIndex Cells;
  SequenceFinder Sequences;
  Assessor Proofs;
  std::optional<VerdictWriter> Verdicts;
  DenseMap<const Function *, ConstructVerdict> Findings;
  /// The claims that have their warning.
  DenseSet<Claim> Reported;
  /// The entry points that make a claim fail without their arguments' help.
  DenseSet<std::pair<const Function *, Claim>> Forcing;
  SearchHistory History;
  std::set<std::tuple<std::string, SourcePoint, Check>> Places;
  Statistics Counts;
};

/// A template's instances, and the copies of a cleanup, share their place.
bool SymbolicEngine::Implementation::isNew(const Finding &Found) {
  return !Found.Span.Caret.Line ||
         Places.emplace(Found.Span.File, Found.Span.Caret, Found.Kind).second;
}

void SymbolicEngine::Implementation::report(const Function &F, Claim C,
                                            const Counterexample &Example) {
  const Instruction &At =
      reportedAt(P, C.obligation(), C.kind(), Example.Failing.Calls);
  // A site in a library function is reported once for each call by the user.
  if (&At == &C.place() && !Reported.insert(C).second)
    return;
  if (Rules.mutes(At, C.kind()))
    return;
  if (Finding Found = Explain(P, Example); isNew(Found))
    Findings[&F].Counterexamples.push_back(std::move(Found));
}

/// Searches an entry point, and reports what it finds.
Refutations SymbolicEngine::Implementation::search(Survey &First,
                                                   Exposure How) {
  // A verdict needs a witness from this function, even for a known failure.
  auto Matters = [&](Claim C) {
    return Opts.Verdicts || !Reported.contains(C);
  };
  Refutations Found =
      CounterexampleSearch(Summaries, Rules, Rules.freeInputs(How), Matters,
                           History)
          .run(First, /*IsWide=*/true);
  for (const auto &[C, Example] : Found.Examples)
    report(*First.Run.root().Function, C, Example);
  if (Opts.Level == ReportLevel::Arguments)
    searchStates(First, Found);
  if (!Opts.Baseline.empty() || !Opts.WriteBaseline.empty())
    searchForced(First, Found);
  return Found;
}

/// The invariant of a type says which states its objects can be in. So where a
/// function has one, any such state may break the function's annotations.
void SymbolicEngine::Implementation::searchStates(Survey &First,
                                                  Refutations &Known) {
  const Function &F = *First.Run.root().Function;
  if (none_of(P.census(F).all(), [](const Obligation &O) {
        return O.Shape == Obligation::Assertion &&
               (Annotation::is(*O.At, Annotation::EntryInvariant) ||
                Annotation::is(*O.At, Annotation::ExitInvariant));
      }))
    return;
  auto Matters = [&](Claim C) {
    const Obligation &O = C.obligation();
    return O.Shape == Obligation::Assertion && O.At->getFunction() == &F &&
           Annotation::isClaim(*O.At) && !Known.Examples.contains(C);
  };
  FreeInputs Free = {trait::Outside | trait::Argument | trait::State,
                     Rule::Argument};
  Refutations Found =
      CounterexampleSearch(Summaries, Rules, Free, Matters, History)
          .run(First, /*IsWide=*/false);
  for (auto &[C, Example] : Found.Examples) {
    report(F, C, Example);
    Known.Examples.try_emplace(C, std::move(Example));
  }
}

/// A baseline may accept a site, but not a new caller that forces it to fail.
/// So each such caller gets a finding, though the site has one.
void SymbolicEngine::Implementation::searchForced(Survey &First,
                                                  const Refutations &Known) {
  const Function &F = *First.Run.root().Function;
  auto Matters = [&](Claim C) {
    return Reported.contains(C) || Known.Examples.contains(C);
  };
  // What is in vain with fewer free inputs says nothing to the other searches.
  auto InVain = std::exchange(History.InVain, {});
  Refutations Found =
      CounterexampleSearch(Summaries, Rules, {trait::Outside, Rule::Baselined},
                           Matters, History)
          .run(First, /*IsWide=*/true);
  History.InVain = std::move(InVain);
  for (const auto &[C, Example] : Found.Examples) {
    Forcing.insert({&F, C});
    ArrayRef<const CallBase *> Calls = Example.Failing.Calls;
    const Instruction &At = reportedAt(P, C.obligation(), C.kind(), Calls);
    bool IsCalleesDoing = any_of(Calls, [&, C = C](const CallBase *Call) {
      return Forcing.contains({Program::callee(*Call), C});
    });
    if (At.getFunction() == &F || IsCalleesDoing || Rules.mutes(At, C.kind()))
      continue;
    Findings[&F].Counterexamples.push_back(Explain(P, Example));
    Findings[&F].Counterexamples.back().ForcedBy = P.host(F).function(F).Name;
  }
}

/// Adds to \p Found what takes more calls than one, and reports it.
void SymbolicEngine::Implementation::searchSequences(Survey &First,
                                                     Refutations &Found) {
  auto Matters = [&](const Site &S) {
    std::optional<Claim> C = claimAt(Summaries, S);
    return C && !Found.Examples.contains(*C) &&
           (Opts.Verdicts || !Reported.contains(*C));
  };
  Sequences.search(First, Matters, [&](const Site &S, Counterexample Example) {
    if (std::optional<Claim> C = claimAt(Summaries, S)) {
      report(*Example.Entry, *C, Example);
      Found.Examples.try_emplace(*C, std::move(Example));
    }
  });
}

/// Searches a helper once for what fails whatever its callers give it, so that
/// they only look where there is something to find.
void SymbolicEngine::Implementation::searchHelper(Survey &First) {
  SmallPtrSet<const Obligation *, 4> Alone;
  for (const Hazard &Danger : Summaries.of(*First.Run.root().Function).Hazards)
    if (failsAlone(Danger) || Danger.Obligation->isAboutValidity())
      Alone.insert(Danger.Obligation);
  auto Matters = [&](Claim C) {
    return Alone.contains(&C.obligation()) && !History.Failing.contains(C);
  };
  if (Alone.empty())
    return;
  CounterexampleSearch Search(
      Summaries, Rules, Rules.freeInputs(Exposure::Entry), Matters, History);
  Search.run(First, /*IsWide=*/false);
}

void SymbolicEngine::Implementation::scan(const Function &F) {
  Exposure How = Rules.exposureOf(F);
  const Effects *Does = Summaries.effectsOf(F);
  bool MayFail =
      !Does || hasCheckedObligations(*Does, Opts.Checks) ||
      (Opts.Checks.contains(Check::Bounds) && !Summaries.buffersOf(F).empty());
  bool Walks = Opts.Checks.contains(Check::DeadBranch) && mayHaveDeadBranch(F);
  if (!MayFail && !Walks && !Opts.Verdicts &&
      !(How == Exposure::Entry && Sequences.screen().usesKeptPointer(F)))
    return;

  std::unique_ptr<Survey> First = Summaries.survey(F);
  Rules.recordLeftToCallers(F, How);
  for (const Site &S : First->Run.Sites)
    if (S.Obligation->isAboutValidity() && !S.In->Caller)
      History.Doubted.insert(S.Obligation);
  Refutations Found;
  if (MayFail && (How == Exposure::Entry || How == Exposure::Indirect))
    Found = search(*First, How);
  if (How == Exposure::Entry)
    searchSequences(*First, Found);
  if (MayFail && How != Exposure::Entry)
    searchHelper(*First);
  if (Walks)
    for (Finding &Dead : findDeadBranches(Summaries, Rules, *First))
      if (isNew(Dead))
        Findings[&F].DeadBranches.push_back(std::move(Dead));
  if (!Opts.Verdicts)
    return;
  Summaries.renew(*First, Odds::Fair);
  Proofs.assess(*First, Found, Rules.freeInputs(How).Allowed);
}

bool SymbolicEngine::Implementation::scanModule() {
  TimeTraceScope Scope("refute: verify");
  std::vector<const Function *> Written, Exposed;
  for (const Function &F : P.module())
    if (isWritten(F))
      Written.push_back(&F);
  for (const Function *F : Summaries.calleesFirst(Written)) {
    if (isWritten(*F))
      scan(*F);
    if (Summaries.budgets().isOverrun())
      return false;
  }
  if (!Opts.Verdicts)
    return true;

  for (const Function &F : P.module())
    if (isWritten(F) ? Rules.exposureOf(F) != Exposure::Private ||
                           (Opts.Entries.empty() &&
                            F.hasFnAttribute(UnseenCallersAttribute))
                     : F.use_empty() || F.hasAddressTaken())
      Exposed.push_back(&F);
  Verdicts.emplace(Summaries, Proofs, Exposed, Written);
  return true;
}

ConstructVerdict SymbolicEngine::Implementation::verdictOf(const Function &F) {
  ConstructVerdict Result = Findings.lookup(&F);
  const SourceFunction &Source = P.host(F).function(F);
  Result.Function = Source.Name;
  Result.Span = Source.Span;
  if (Verdicts && isWritten(F))
    Verdicts->write(F, Result, Counts);
  else if (!Result.Counterexamples.empty())
    Result.Result = Verdict::Refuted;
  return Result;
}

ModuleVerdict SymbolicEngine::Implementation::moduleVerdict() {
  ModuleVerdict Result;
  Counts.clear();
  for (const Function &F : P.module())
    if (Findings.contains(&F) || (Verdicts && isWritten(F)))
      Result.Functions.push_back(verdictOf(F));
  sort(Result.Functions, [](const auto &A, const auto &B) {
    return std::tie(A.Span.File, A.Span.Caret, A.Function, A.Result) <
           std::tie(B.Span.File, B.Span.Caret, B.Function, B.Result);
  });
  Result.Silences = Rules.silences();
  Result.Counts = Counts;
  Result.Counts["summaries"] = Summaries.size();
  Summaries.solvers().addCounts(Result.Counts);
  return Result;
}

SymbolicEngine::SymbolicEngine(SummaryCache &Summaries, Explainer Explain)
    : Summaries(Summaries), Explain(Explain) {}

SymbolicEngine::~SymbolicEngine() = default;

/// A module that overruns its budget is scanned anew with fair shares, or the
/// verdict of a function would depend on how many stand before it.
SymbolicEngine::Implementation &SymbolicEngine::scanned() {
  if (Engine)
    return *Engine;
  Engine = std::make_unique<Implementation>(Summaries, Explain);
  if (!Engine->scanModule()) {
    Summaries.budgets().ration();
    Summaries.clear();
    Engine = std::make_unique<Implementation>(Summaries, Explain);
    Engine->scanModule();
  }
  return *Engine;
}

ConstructVerdict SymbolicEngine::verify(const Function &F) {
  return scanned().verdictOf(F);
}

ModuleVerdict SymbolicEngine::verifyModule() {
  return scanned().moduleVerdict();
}

//===- Filter.cpp - Path filters and baselines ----------------------------===//

#include "refute/Report/Filter.h"
#include "Baseline.h"
#include "Reproducers.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/PathPatterns.h"
#include "refute/Policy/Rules.h"
#include "refute/Report/Report.h"

using namespace llvm;
using namespace refute;

static Error exclude(ModuleVerdict &Result, const Options &Opts) {
  PathPatterns Patterns;
  for (const std::string &Pattern : Opts.Excludes)
    if (Error Cause = Patterns.add(Pattern))
      return Cause;
  StringMap<bool> Known = {{"", false}};
  auto Excludes = [&](const SourceSpan &Span) {
    auto [Entry, IsNew] = Known.try_emplace(Span.File);
    if (IsNew)
      Entry->second = Patterns.matches(canonicalPath(Span.File));
    return Entry->second;
  };
  eraseFindings(Result, [&](const Finding &F) {
    if (!Excludes(F.Span))
      return false;
    Result.Silences.push_back(
        {F.Kind, F.Span, info(Rule::Excluded).Name.str()});
    return true;
  });
  // `why` needs the obligations of an excluded file too.
  if (Opts.Why.empty())
    erase_if(Result.Functions, [&](const ConstructVerdict &V) {
      return Excludes(V.Span) && findingsOf(V).empty();
    });
  return Error::success();
}

/// Names the baseline for each finding. That only counts for those that it then
/// removes, since `why` names no rule for a site that is reported.
static void blameBaseline(ModuleVerdict &Result) {
  for (const ConstructVerdict &V : Result.Functions)
    for (const Finding *F : findingsOf(V))
      Result.Silences.push_back(
          {F->Kind, F->Span, info(Rule::Baselined).Name.str()});
}

Error refute::filterFindings(ModuleVerdict &Result, const Options &Opts,
                             Coverage Covers) {
  if (!Opts.Excludes.empty())
    if (Error Cause = exclude(Result, Opts))
      return Cause;
  if (!Opts.Why.empty() &&
      !(Opts.Baseline.empty() && Opts.WriteBaseline.empty()))
    blameBaseline(Result);

  if (!Opts.WriteBaseline.empty()) {
    Expected<size_t> Sites =
        Baseline::record(Result, Opts.WriteBaseline, Covers);
    if (!Sites)
      return Sites.takeError();
    Result.Counts[AcceptedCount] += *Sites;
    eraseFindings(Result, [](const Finding &) { return true; });
  } else if (!Opts.Baseline.empty()) {
    Expected<Baseline> Known = Baseline::read(Opts.Baseline);
    if (!Known)
      return Known.takeError();
    Result.Counts[AcceptedCount] = Known->removeFrom(Result);
  }
  return writeReproducers(Result, Opts.Repro);
}

//===- Filter.cpp - Path filters and baselines ----------------------------===//

#include "refute/Report/Filter.h"
#include "Baseline.h"
#include "Reproducers.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/PathPatterns.h"
#include "refute/Policy/Rules.h"
#include "refute/Report/Report.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LockFileManager.h"
#include "llvm/Support/Path.h"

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

static Error record(const ModuleVerdict &Result, StringRef Path,
                    Coverage Covers) {
  // What is there is read even to be replaced: it may be no baseline at all.
  uint64_t Size = 0;
  bool IsFresh = sys::fs::file_size(Path, Size) || Size == 0;
  Expected<Baseline> Known = IsFresh ? Baseline(Path) : Baseline::read(Path);
  if (!Known)
    return Known.takeError();
  if (Covers == Coverage::Whole)
    *Known = Baseline(Path);
  bool Grew = Known->add(Result);
  return Grew || IsFresh || Covers == Coverage::Whole ? Known->write()
                                                      : Error::success();
}

/// Records \p Result while no other compile does.
static Error recordPart(const ModuleVerdict &Result, StringRef Path) {
  sys::fs::create_directories(sys::path::parent_path(Path));
  while (true) {
    LockFileManager Lock(Path);
    Expected<bool> IsOurs = Lock.tryLock();
    if (!IsOurs)
      return makeError(diag::CannotWriteFile, "baseline", Path,
                       toString(IsOurs.takeError()));
    if (*IsOurs)
      return record(Result, Path, Coverage::Part);
    if (Lock.waitForUnlockFor(std::chrono::minutes(1)) ==
        WaitForUnlockResult::Timeout)
      return makeError(diag::BaselineLocked, Path);
  }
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
    if (Error Cause = Covers == Coverage::Part
                          ? recordPart(Result, Opts.WriteBaseline)
                          : record(Result, Opts.WriteBaseline, Covers))
      return Cause;
    uint64_t &Accepted = Result.Counts[AcceptedCount];
    eraseFindings(Result, [&](const Finding &) {
      ++Accepted;
      return true;
    });
  } else if (!Opts.Baseline.empty()) {
    Expected<Baseline> Known = Baseline::read(Opts.Baseline);
    if (!Known)
      return Known.takeError();
    Result.Counts[AcceptedCount] = Known->removeFrom(Result);
  }
  return writeReproducers(Result, Opts.Repro);
}

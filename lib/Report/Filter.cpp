//===- Filter.cpp - Path filters and baselines ----------------------------===//

#include "refute/Report/Filter.h"
#include "Baseline.h"
#include "Reproducers.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Report/Report.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/LockFileManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace refute;

namespace {

/// Tells the files that `exclude` covers. An absolute pattern matches a file or
/// a folder above it. A relative one matches at any depth, but not in the part
/// of the path that the working directory shares: where a checkout lies must
/// not silence it.
class PathFilter {
public:
  Error add(StringRef Text) {
    StringRef Trimmed = sys::path::remove_leading_dotslash(Text).rtrim('/');
    Expected<GlobPattern> Pattern = GlobPattern::create(
        Saver.save(Twine(Text.starts_with("/") ? "" : "*/") + Trimmed + "/*"));
    if (!Pattern)
      return makeError(diag::BadPattern, Text, toString(Pattern.takeError()));
    (Text.starts_with("/") ? Absolute : Relative)
        .push_back(std::move(*Pattern));
    return Error::success();
  }

  bool excludes(const SourceSpan &Span) {
    auto [Entry, IsNew] = Known.try_emplace(Span.File);
    if (IsNew && !Span.File.empty()) {
      std::string Path = canonicalPath(Span.File);
      Entry->second = matches(Absolute, Path + "/") ||
                      matches(Relative, "/" + relativePath(Path, Here) + "/");
    }
    return Entry->second;
  }

private:
  static bool matches(ArrayRef<GlobPattern> Patterns, StringRef Path) {
    return any_of(Patterns,
                  [&](const GlobPattern &P) { return P.match(Path); });
  }

  std::string Here = canonicalPath(".");
  BumpPtrAllocator Texts;
  StringSaver Saver{Texts};
  std::vector<GlobPattern> Absolute, Relative;
  StringMap<bool> Known;
};

} // namespace

static Error exclude(ModuleVerdict &Result, ArrayRef<std::string> Patterns) {
  PathFilter Filter;
  for (const std::string &Pattern : Patterns)
    if (Error Cause = Filter.add(Pattern))
      return Cause;
  eraseFindings(Result,
                [&](const Finding &F) { return Filter.excludes(F.Span); });
  erase_if(Result.Functions, [&](const ConstructVerdict &V) {
    return Filter.excludes(V.Span) && findingsOf(V).empty();
  });
  return Error::success();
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
    if (Error Cause = exclude(Result, Opts.Excludes))
      return Cause;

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

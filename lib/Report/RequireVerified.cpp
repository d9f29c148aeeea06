//===- RequireVerified.cpp - The proofs that must exist -------------------===//

#include "refute/Report/RequireVerified.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/PathPatterns.h"
#include "refute/Report/Files.h"

using namespace llvm;
using namespace refute;

namespace {

/// Tells the files that some patterns match.
class FileMatcher {
public:
  /// The patterns were checked when the options were read.
  explicit FileMatcher(ArrayRef<std::string> Texts) {
    for (const std::string &Text : Texts)
      cantFail(Patterns.add(Text));
  }

  bool matches(StringRef File) {
    auto [Entry, IsNew] = Known.try_emplace(File);
    if (IsNew)
      Entry->second = !File.empty() && Patterns.matches(canonicalPath(File));
    return Entry->second;
  }

private:
  PathPatterns Patterns;
  StringMap<bool> Known;
};

} // namespace

bool refute::mustBeVerified(StringRef File, const Options &Opts) {
  return FileMatcher(Opts.RequireVerified).matches(File);
}

std::vector<Note> refute::missingProofs(const ModuleVerdict &Result,
                                        const Options &Opts) {
  std::vector<Note> Missing;
  if (Opts.RequireVerified.empty())
    return Missing;
  FileMatcher Required(Opts.RequireVerified);
  for (const ConstructVerdict &V : Result.Functions)
    if (V.Result != Verdict::Verified && Required.matches(V.Span.File))
      Missing.push_back({V.Span, message(diag::MustBeVerified, V.Function,
                                         verdictName(V.Result), V.Reason)});
  return Missing;
}

Error refute::checkRequiredFiles(const ModuleVerdict &Result,
                                 const Options &Opts) {
  for (const std::string &Pattern : Opts.RequireVerified) {
    FileMatcher Required(Pattern);
    if (none_of(Result.Functions, [&](const ConstructVerdict &V) {
          return Required.matches(V.Span.File);
        }))
      return makeError(diag::NothingToVerify, Pattern);
  }
  return Error::success();
}

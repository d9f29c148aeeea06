//===- Fixes.cpp - Applies fix-its ----------------------------------------===//

#include "Fixes.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/WholeFile.h"
#include "refute/Report/Report.h"
#include "clang/Tooling/Core/Replacement.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace refute;

/// The different texts to insert at each offset of a file, in order.
using Insertions = std::map<size_t, SmallVector<StringRef, 1>>;

bool refute::hasUsableFix(const Note &N, SourceFiles &Sources) {
  static const Regex Renumbers("^[ \t]*#[ \t]*(line[ \t]|[0-9])",
                               Regex::Newline);
  auto Fits = [&](const Note::Insertion &Piece) {
    SourceLine Line = Sources.line(Piece.At.File, Piece.At.Caret.Line);
    StringRef Before =
        Line.Text.take_front(Line.offsetOf(Piece.At.Caret.Column));
    return Line.Text.data() && !Renumbers.match(Sources.text(Piece.At.File)) &&
           (Piece.Text.starts_with('#') ? Before.trim().empty()
                                        : Before.ends_with('{'));
  };
  return !N.Fix.empty() && all_of(N.Fix, Fits);
}

static Error edit(StringRef Path, StringRef Old, const Insertions &Edits) {
  // The new file would take the place of one that is not to be changed.
  if (std::error_code Cause = sys::fs::access(Path, sys::fs::AccessMode::Write))
    return makeError(diag::CannotWriteFile, "source file", Path,
                     Cause.message());
  clang::tooling::Replacements All;
  for (const auto &[Offset, Texts] : Edits)
    if (Error Cause = All.add({Path, unsigned(Offset), 0, join(Texts, "")}))
      return Cause;
  Expected<std::string> New = clang::tooling::applyAllReplacements(Old, All);
  if (!New)
    return New.takeError();
  return writeFile("source file", Path, [&](raw_ostream &OS) { OS << *New; });
}

Expected<FixCounts> refute::applyFixes(const ModuleVerdict &Result) {
  SourceFiles Sources;
  std::map<StringRef, Insertions> ByFile;
  FixCounts Counts;
  for (const ConstructVerdict &V : Result.Functions)
    for (const Finding *F : findingsOf(V))
      for (const Note &N : F->Notes) {
        if (!hasUsableFix(N, Sources))
          continue;
        ++Counts.Findings;
        for (const auto &[At, Text] : N.Fix) {
          SourceLine Line = Sources.line(At.File, At.Caret.Line);
          size_t Offset = Line.Text.data() - Sources.text(At.File).data() +
                          Line.offsetOf(At.Caret.Column);
          if (auto &Here = ByFile[At.File][Offset]; !is_contained(Here, Text))
            Here.emplace_back(Text);
        }
      }
  Counts.Files = ByFile.size();
  // One file that cannot be written does not keep the others from it.
  Error Causes = Error::success();
  for (const auto &[Path, Edits] : ByFile)
    Causes =
        joinErrors(std::move(Causes), edit(Path, Sources.text(Path), Edits));
  if (Causes)
    return Causes;
  return Counts;
}

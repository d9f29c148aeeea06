//===- Reproducers.cpp - Writes reproducers to their folder ---------------===//

#include "Reproducers.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/WholeFile.h"
#include "refute/Report/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace refute;

/// Such as `stats-2-div-zero-3fa1`. The hash tells apart the sites of one line,
/// and files of one name in several folders.
static std::string nameFor(const Finding &F) {
  std::string Stem = sys::path::stem(F.Span.File).str();
  std::replace_if(
      Stem.begin(), Stem.end(), [](char C) { return !isAlnum(C); }, '_');
  uint64_t Hash = xxh3_64bits(canonicalPath(F.Span.File) + ":" +
                              utostr(F.Span.Caret.Column));
  return formatv("{0}-{1}-{2}-{3:x-4}", Stem, F.Span.Caret.Line,
                 info(F.Kind).Name, Hash & 0xffff);
}

/// Returns the note that tells of \p Files.
static Expected<std::string> write(const Reproducer &Files, const Finding &F,
                                   StringRef Directory) {
  if (!Files.Obstacle.empty())
    return message(diag::NoReproducer, Files.Obstacle);
  SmallString<128> Stem = Directory;
  sys::path::append(Stem, nameFor(F));
  auto Write = [&](StringRef Suffix, StringRef Text) {
    return writeFile("reproducer", (Stem + Suffix).str(),
                     [&](raw_ostream &OS) { OS << Text; });
  };
  if (!Files.Program.empty())
    if (Error Cause = Write(Files.Suffix, Files.Program))
      return Cause;
  if (Files.Input)
    if (Error Cause = Write(".input", *Files.Input))
      return Cause;
  if (Error Cause = Write(".sh", Files.Script))
    return Cause;
  return message(diag::RunReproducer, shellWord((Stem + ".sh").str()));
}

Error refute::writeReproducers(ModuleVerdict &Result, StringRef Directory) {
  for (ConstructVerdict &V : Result.Functions)
    for (Finding &F : V.Counterexamples) {
      std::optional<Reproducer> Files = std::exchange(F.Replica, std::nullopt);
      if (!Files)
        continue;
      Expected<std::string> Text = write(*Files, F, Directory);
      if (!Text)
        return Text.takeError();
      F.Notes.push_back({F.Span, std::move(*Text)});
    }
  return Error::success();
}

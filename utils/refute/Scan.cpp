//===- Scan.cpp - One scan of files or of a project -----------------------===//

#include "Scan.h"
#include "TemporaryFolder.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/EK9/Scan.h"
#include "refute/Report/Files.h"
#include "refute/Report/Settings.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;
using Step = CommandLine::Step;

/// The store of a build lasts, and that of a list of files only if it is named.
static Error scanCompiles(const CommandLine &Line, ArrayRef<Compile> Compiles,
                          const ProjectOptions &Settings, Results &Out) {
  SmallString<128> Folder(Settings.overall().Summaries);
  if (Folder.empty() && !Line.Database.empty())
    sys::path::append(Folder, sys::path::parent_path(Line.Database),
                      "refute-summaries");
  auto Run = [&](StringRef Store) {
    return Project(Line, Compiles, Settings, Store, Out).run();
  };
  if (!Folder.empty())
    return Run(canonicalPath(Folder));
  return Line.Until ? makeError(diag::StepNeedsStore)
                    : withTemporaryFolder(Run);
}

/// EK9 files are one program, and quick to read, so they need no store.
static Error scanEK9(const CommandLine &Line, ArrayRef<std::string> Files,
                     const Options &Overall, Results &Out) {
  std::vector<std::unique_ptr<MemoryBuffer>> Buffers;
  std::vector<MemoryBufferRef> Texts;
  for (const std::string &File : Files) {
    auto Buffer = MemoryBuffer::getFile(displayPath(File));
    if (Buffer)
      Texts.push_back(*Buffers.emplace_back(std::move(*Buffer)));
    else
      Out.fail(displayPath(File), Buffer.getError().message());
  }
  Expected<Options> Opts =
      parseOptions(Line.Options, Overall.Config, ek9::defaultOptions());
  if (!Opts)
    return Opts.takeError();
  Expected<std::vector<ek9::FileResult>> Scanned = ek9::scan(Texts, *Opts);
  if (!Scanned)
    return Scanned.takeError();
  if (!Out.Entries.isSatisfied()) {
    // Only verdicts name every function.
    Opts->Verdicts = true;
    for (const ek9::FileResult &Result : cantFail(ek9::scan(Texts, *Opts)))
      for (const ConstructVerdict &V : Result.Verdicts.Functions)
        Out.Entries.define(V.Function);
  }
  for (auto [Text, Result] : zip_equal(Texts, *Scanned)) {
    std::string Errors;
    raw_string_ostream OS(Errors);
    for (const ek9::SourceError &Problem : Result.Errors)
      printSourceError(OS, Problem.Span, Problem.Message);
    errs() << Errors;
    if (Result.Errors.empty())
      Out.Modules.push_back(std::move(Result.Verdicts));
    else
      Out.fail(Text.getBufferIdentifier(), diag::DoesNotCompile, Errors);
  }
  return Error::success();
}

Expected<Scan> refute::runScan(const CommandLine &Line, Toolchains &Compilers) {
  Expected<std::vector<Compile>> Compiles = listCompiles(Line, Compilers);
  if (!Compiles)
    return Compiles.takeError();
  std::set<std::string> Named;
  for (const std::string &File :
       make_filter_range(Line.Files, ek9::isSourceFile))
    Named.insert(canonicalPath(File));
  std::vector<std::string> EK9Files(Named.begin(), Named.end());
  std::vector<std::string> AllFiles = EK9Files;
  for (const Compile &C : *Compiles)
    AllFiles.push_back(C.File);
  Expected<ProjectOptions> Settings = ProjectOptions::find(Line, AllFiles);
  if (!Settings)
    return Settings.takeError();

  Scan Done{Settings->overall(), {}};
  Results &Out = Done.Out;
  for (const std::string &File : AllFiles)
    Out.Entries.expect(Settings->of(File).Opts.Entries);
  for (const Compile &C : *Compiles)
    if (!C.Assumption.empty() && Out.Assumptions.insert(C.Assumption).second)
      printNote(C.Assumption);
  if (!Compiles->empty())
    if (Error Cause = scanCompiles(Line, *Compiles, *Settings, Out))
      return Cause;
  if (EK9Files.empty() || (Line.Until && Line.Until != Step::Merge))
    return Done;
  // The first shard has the EK9 files, which may be what defines an entry
  // point.
  if (Line.Shard != 0)
    Out.Entries = {};
  else if (Error Cause = scanEK9(Line, EK9Files, Done.Overall, Out))
    return Cause;
  return Done;
}

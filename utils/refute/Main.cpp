//===- Main.cpp - The refute command --------------------------------------===//

#include "Information.h"
#include "Project.h"
#include "TemporaryFolder.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Version.h"
#include "refute/EK9/Scan.h"
#include "refute/Report/Files.h"
#include "refute/Report/Filter.h"
#include "refute/Report/Report.h"
#include "refute/Report/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace refute;
using Step = CommandLine::Step;

namespace {
enum ExitStatus : uint8_t { Clean, HasFindings, NotScanned };
} // namespace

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
  errs().enable_colors(errs().has_colors());
  for (auto [Text, Result] : zip_equal(Texts, *Scanned)) {
    for (const ek9::SourceError &Problem : Result.Errors)
      printSourceError(errs(), Problem.Span, Problem.Message);
    if (Result.Errors.empty())
      Out.Modules.push_back(std::move(Result.Verdicts));
    else
      Out.fail(Text.getBufferIdentifier(), diag::DoesNotCompile);
  }
  return Error::success();
}

static std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

static std::string totals(const ModuleVerdict &Result, size_t Files,
                          size_t Failures, bool HasVerdicts) {
  size_t Warnings = 0;
  std::map<Verdict, size_t> Functions;
  for (const ConstructVerdict &V : Result.Functions) {
    Warnings += V.Counterexamples.size() + V.DeadBranches.size();
    if (HasVerdicts || !V.Counterexamples.empty())
      ++Functions[HasVerdicts ? V.Result : Verdict::Refuted];
  }
  SmallVector<std::string> Counts;
  for (Verdict V : {Verdict::Refuted, Verdict::Verified, Verdict::Bounded,
                    Verdict::Undecided})
    if (HasVerdicts || V == Verdict::Refuted)
      Counts.push_back(formatv("{0} {1}", Functions[V], verdictName(V)));
  return message(diag::Totals, counted(Files, "file"),
                 Failures ? message(diag::TotalsFailed, Failures) : "",
                 counted(Warnings, "warning"), join(Counts, ", "),
                 HasVerdicts ? "" : diag::TotalsUnproved);
}

static Expected<ExitStatus> report(const CommandLine &Line, const Options &Opts,
                                   Results Out) {
  size_t Files = Out.Modules.size();
  ModuleVerdict Result = merge(std::move(Out.Modules));
  bool IsWhole = Out.Failures.empty() && Line.Shards == 1 &&
                 (Line.Database.empty() || Line.Files.empty());
  if (Error Cause = filterFindings(Result, Opts,
                                   IsWhole ? Coverage::Whole : Coverage::Part))
    return Cause;
  if (Error Cause = writeReport(Result, Opts, Out.Failures))
    return Cause;
  if (Opts.Statistics) {
    Out.Work.insert(Result.Counts.begin(), Result.Counts.end());
    errs() << statisticsLine(Out.Work) << '\n';
  }
  if (auto Accepted = Result.Counts.find(AcceptedCount);
      Accepted != Result.Counts.end())
    errs() << message(diag::Accepted, counted(Accepted->second, "finding"),
                      displayPath(canonicalPath(Opts.WriteBaseline.empty()
                                                    ? Opts.Baseline
                                                    : Opts.WriteBaseline)))
           << '\n';
  errs() << totals(Result, Files, Out.Failures.size(), Opts.Verdicts) << '\n';
  if (!Out.Failures.empty())
    return NotScanned;
  return hasFindings(Result) ? HasFindings : Clean;
}

static Expected<ExitStatus> scan(const CommandLine &Line) {
  Expected<std::vector<Compile>> Compiles = listCompiles(Line);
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

  Results Out;
  for (const std::string &File : AllFiles)
    Out.Entries.expect(Settings->of(File).Opts.Entries);
  if (!Compiles->empty())
    if (Error Cause = scanCompiles(Line, *Compiles, *Settings, Out))
      return Cause;
  if (Line.Until && Line.Until != Step::Merge)
    return Out.Failures.empty() ? Clean : NotScanned;
  if (!EK9Files.empty() && Line.Shard == 0)
    if (Error Cause = scanEK9(Line, EK9Files, Settings->overall(), Out))
      return Cause;
  // A file that failed, or another shard's EK9 file, may be what defines it.
  if (Out.Failures.empty() && (EK9Files.empty() || Line.Shard == 0))
    if (Error Cause = Out.Entries.verify())
      return Cause;
  return report(Line, Settings->overall(), std::move(Out));
}

static Expected<ExitStatus> run(ArrayRef<const char *> Arguments) {
  Expected<CommandLine> Line = CommandLine::parse(Arguments.drop_front());
  if (!Line)
    return Line.takeError();
  Line->Program = sys::fs::getMainExecutable(Arguments.front(),
                                             reinterpret_cast<void *>(&run));
  switch (Line->Does) {
  case CommandLine::Action::Scan:
    return scan(*Line);
  case CommandLine::Action::PrintFlags:
    if (Error Cause = printFlags(outs(), *Line))
      return Cause;
    break;
  case CommandLine::Action::ListChecks:
    printChecks(outs());
    break;
  case CommandLine::Action::Explain:
    explainCheck(outs(), Line->Explained);
    break;
  case CommandLine::Action::Version:
    outs() << "refute " << Version << '\n';
    break;
  case CommandLine::Action::Help:
    printHelp(outs());
    break;
  }
  return Clean;
}

int main(int Count, const char **Arguments) {
  Expected<ExitStatus> Status = run(ArrayRef(Arguments, Count));
  // Left to itself, the stream would end the command with the status of
  // findings.
  outs().flush();
  if (std::error_code Cause = outs().error(); Cause && Status)
    Status = makeError(diag::CannotPrint, Cause.message());
  outs().clear_error();
  if (Status)
    return *Status;
  printError(Status.takeError());
  return NotScanned;
}

//===- Main.cpp - The refute command --------------------------------------===//

#include "Editor/Server.h"
#include "Fixes.h"
#include "Information.h"
#include "Launcher.h"
#include "Scan.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Version.h"
#include "refute/Report/Filter.h"
#include "refute/Report/RequireVerified.h"
#include "refute/Report/Totals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace refute;
using Step = CommandLine::Step;

namespace {
enum ExitStatus : uint8_t { Clean, HasFindings, NotScanned };
} // namespace

static std::string totals(const ModuleVerdict &Result, size_t Files,
                          size_t Failures, bool HasVerdicts) {
  size_t Warnings = 0, Failing = 0;
  for (const ConstructVerdict &V : Result.Functions) {
    Warnings += V.Counterexamples.size() + V.DeadBranches.size();
    Failing += !V.Counterexamples.empty();
  }
  SmallVector<std::string> Counts;
  if (HasVerdicts)
    for (auto [Group, Count] : totalsOf(Result))
      Counts.push_back(formatv("{0} {1}", Count, Group.Title));
  else
    Counts.push_back(formatv("{0} {1}", Failing, diag::GroupRefuted));
  return message(diag::Totals, counted(Files, "file"),
                 Failures ? message(diag::TotalsFailed, Failures) : "",
                 counted(Warnings, "warning"), join(Counts, ", "),
                 HasVerdicts ? "" : diag::TotalsUnproved);
}

static Expected<ExitStatus> report(const CommandLine &Line, const Options &Opts,
                                   Results Out) {
  size_t Files = Out.Modules.size();
  append_range(Out.Modules, Out.Searched);
  ModuleVerdict Result = merge(std::move(Out.Modules));
  bool IsWhole = Out.Failures.empty() && Line.Shards == 1 &&
                 (Line.Database.empty() || Line.Files.empty());
  if (Error Cause = filterFindings(Result, Opts,
                                   IsWhole ? Coverage::Whole : Coverage::Part))
    return Cause;
  if (Error Cause = writeReport(Result, Opts, Out.Failures))
    return Cause;
  std::vector<Note> Unproved = missingProofs(Result, Opts);
  outs().flush();
  errs().enable_colors(errs().has_colors());
  for (const Note &N : Unproved)
    printSourceError(errs(), N.Span, N.Message);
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
  if (Line.Fixes) {
    Expected<FixCounts> Fixed = applyFixes(Result);
    if (!Fixed)
      return Fixed.takeError();
    errs() << message(diag::Fixed, counted(Fixed->Findings, "warning"),
                      counted(Fixed->Files, "file"))
           << '\n';
  }
  if (!Out.Failures.empty())
    return NotScanned;
  if (IsWhole)
    if (Error Cause = checkRequiredFiles(Result, Opts))
      return Cause;
  return hasFindings(Result) || !Unproved.empty() ? HasFindings : Clean;
}

static Expected<ExitStatus> scan(const CommandLine &Line) {
  Toolchains Compilers(Line);
  Expected<Scan> Done = runScan(Line, Compilers);
  if (!Done)
    return Done.takeError();
  bool HasFailures = !Done->Out.Failures.empty();
  if (Line.Until && Line.Until != Step::Merge)
    return HasFailures ? NotScanned : Clean;
  // A file that failed may be what defines an entry point.
  if (!HasFailures)
    if (Error Cause = Done->Out.Entries.verify())
      return Cause;
  return report(Line, Done->Overall, std::move(Done->Out));
}

static Expected<int> run(ArrayRef<const char *> Arguments) {
  Expected<CommandLine> Line = CommandLine::parse(Arguments.drop_front());
  if (!Line)
    return Line.takeError();
  Line->Program = sys::fs::getMainExecutable(Arguments.front(),
                                             reinterpret_cast<void *>(&run));
  switch (Line->Does) {
  case CommandLine::Action::Scan:
    return scan(*Line);
  case CommandLine::Action::Launch:
    return launch(*Line);
  case CommandLine::Action::Serve:
    return serve(*Line) ? EXIT_SUCCESS : EXIT_FAILURE;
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
  Expected<int> Status = run(ArrayRef(Arguments, Count));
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

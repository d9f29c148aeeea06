//===- Report.cpp - Verdicts as the user reads them -----------------------===//

#include "refute/Report/Report.h"
#include "Formats.h"
#include "refute/Report/Json.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace refute;

std::vector<const Finding *> refute::findingsOf(const ConstructVerdict &V) {
  std::vector<const Finding *> Findings;
  for (const Finding &F :
       concat<const Finding>(V.Counterexamples, V.DeadBranches))
    Findings.push_back(&F);
  sort(Findings, [](const Finding *A, const Finding *B) {
    return std::tie(A->Span.File, A->Span.Caret, A->Kind, A->Message) <
           std::tie(B->Span.File, B->Span.Caret, B->Kind, B->Message);
  });
  return Findings;
}

void refute::eraseFindings(ModuleVerdict &Result,
                           function_ref<bool(const Finding &)> Unwanted) {
  for (ConstructVerdict &V : Result.Functions) {
    erase_if(V.Counterexamples, Unwanted);
    erase_if(V.DeadBranches, Unwanted);
  }
}

bool refute::hasFindings(const ModuleVerdict &Result) {
  return any_of(Result.Functions, [](const ConstructVerdict &V) {
    return !V.Counterexamples.empty() || !V.DeadBranches.empty();
  });
}

std::string refute::headline(const Finding &F) {
  return F.Message + " [" + ruleName(F.Kind) + "]";
}

std::string refute::statisticsLine(const Statistics &Counts) {
  return formatv("refute-statistics: {0}", toJSON(Counts));
}

std::pair<size_t, size_t> refute::underlined(const SourceSpan &Span,
                                             const SourceLine &Line) {
  size_t Begin = Line.offsetOf(Span.Caret.Column);
  size_t End = Line.offsetOf(Span.Caret.Column + 1);
  if (!Span.Begin.Line || Span.Begin.Line > Span.Caret.Line ||
      Span.End.Line < Span.Caret.Line)
    return {Begin, End};
  return {std::min(Begin, Span.Begin.Line == Span.Caret.Line
                              ? Line.offsetOf(Span.Begin.Column)
                              : Line.Text.find_first_not_of(" \t")),
          std::max(End, Span.End.Line == Span.Caret.Line
                            ? Line.offsetOf(Span.End.Column)
                            : Line.Text.rtrim().size())};
}

void refute::printReport(raw_ostream &OS, const ModuleVerdict &Result,
                         const Options &Opts) {
  switch (Opts.Format) {
  case ReportFormat::Text:
    return printText(OS, Result, Opts.Verdicts);
  case ReportFormat::Json:
    OS << formatv("{0:2}\n", toJSON(Result));
    return;
  case ReportFormat::Sarif:
    return printSarif(OS, Result);
  case ReportFormat::Html:
    return printHtml(OS, Result);
  }
}

Error refute::writeReport(const ModuleVerdict &Result, const Options &Opts) {
  auto Print = [&](raw_ostream &OS) {
    OS.enable_colors(OS.has_colors());
    printReport(OS, Result, Opts);
  };
  if (!Opts.Output.empty() && Opts.Output != "-")
    return writeText("report", Opts.Output, Print);
  Print(outs());
  outs().flush();
  return Error::success();
}

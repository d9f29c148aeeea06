//===- Report.cpp - Verdicts as the user reads them -----------------------===//

#include "refute/Report/Report.h"
#include "Formats.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/WholeFile.h"
#include "refute/Policy/Rules.h"
#include "refute/Report/Why.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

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

std::string refute::withoutLinks(StringRef Markdown) {
  std::string Plain;
  for (size_t Middle; (Middle = Markdown.find("](")) != StringRef::npos;) {
    auto [Before, Words] = Markdown.take_front(Middle).rsplit('[');
    Plain += (Before + Words).str();
    Markdown = Markdown.drop_front(Middle).split(')').second;
  }
  return Plain + Markdown.str();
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

namespace {

/// All that is known of one check at one place.
struct SiteStory {
  SourceSpan Span;
  const ObligationStatus *Worst = nullptr;
  bool IsReported = false;
  std::set<StringRef> Rules;

  std::string tell(Check Kind) const;
};

} // namespace

std::string SiteStory::tell(Check Kind) const {
  std::string Text = info(Kind).Name.str();
  if (Worst)
    Text = message(diag::WhyOutcome, Text, outcomeName(Worst->Outcome));
  if (Worst && !Worst->Reason.empty())
    Text += ": " + Worst->Reason;
  if (IsReported)
    return message(diag::WhyReported, Text);
  // A rule may pass a site over before it is proved.
  if (Worst && Worst->Outcome == Verdict::Verified && Worst->Reason.empty())
    return Text;
  for (const RuleInfo &Known : AllRules)
    if (Rules.contains(Known.Name))
      Text = message(diag::WhySilent, Text, Known.Name, Known.Summary);
  return Text;
}

/// Whether \p Asked is the path of \p Span, or the last parts of it.
static bool isAt(const SourceSpan &Span, NamedLine Asked) {
  if (Span.Caret.Line != Asked.Line)
    return false;
  std::string Path = canonicalPath(Span.File);
  return Path == canonicalPath(Asked.File) ||
         Path.ends_with("/" + Asked.File.str());
}

static void explainLine(const ModuleVerdict &Result, NamedLine Asked,
                        std::vector<Note> &Remarks) {
  std::map<std::tuple<StringRef, SourcePoint, Check>, SiteStory> Sites;
  auto StoryOf = [&](const auto &Item) -> SiteStory * {
    if (!isAt(Item.Span, Asked))
      return nullptr;
    SiteStory &Story = Sites[{Item.Span.File, Item.Span.Caret, Item.Kind}];
    Story.Span = Item.Span;
    return &Story;
  };
  for (const ConstructVerdict &V : Result.Functions) {
    for (const ObligationStatus &O : V.Obligations)
      if (SiteStory *Story = StoryOf(O);
          Story && (!Story->Worst || O.Outcome > Story->Worst->Outcome))
        Story->Worst = &O;
    for (const Finding *F : findingsOf(V))
      if (SiteStory *Story = StoryOf(*F))
        Story->IsReported = true;
  }
  for (const Silence &S : Result.Silences)
    if (SiteStory *Story = StoryOf(S))
      Story->Rules.insert(S.Rule);
  for (const auto &[Site, Story] : Sites)
    Remarks.push_back({Story.Span, Story.tell(std::get<Check>(Site))});
}

std::vector<Note> refute::explainLines(const ModuleVerdict &Result,
                                       const Options &Opts) {
  std::vector<Note> Remarks;
  for (StringRef Asked : Opts.Why) {
    size_t Before = Remarks.size();
    if (std::optional<NamedLine> Named = NamedLine::parse(Asked))
      explainLine(Result, *Named, Remarks);
    if (Remarks.size() == Before)
      Remarks.push_back({{}, message(diag::WhyNothing, Asked)});
  }
  return Remarks;
}

void refute::printReport(raw_ostream &OS, const ModuleVerdict &Result,
                         const Options &Opts, ArrayRef<ScanFailure> Failures) {
  switch (Opts.Format) {
  case ReportFormat::Text:
    printText(OS, Result, remarksOnFunctions(Opts));
    return printRemarks(OS, explainLines(Result, Opts));
  case ReportFormat::Json:
    return printJson(OS, Result);
  case ReportFormat::Sarif:
    return printSarif(OS, Result, Failures);
  case ReportFormat::Html:
    return printHtml(OS, Result);
  }
}

Error refute::writeReport(const ModuleVerdict &Result, const Options &Opts,
                          ArrayRef<ScanFailure> Failures) {
  if (Opts.Format != ReportFormat::Text)
    printRemarks(errs(), explainLines(Result, Opts));
  auto Print = [&](raw_ostream &OS) {
    OS.enable_colors(OS.has_colors());
    printReport(OS, Result, Opts, Failures);
  };
  if (!Opts.Output.empty() && Opts.Output != "-")
    return writeFile("report", Opts.Output, Print);
  Print(outs());
  outs().flush();
  return Error::success();
}

//===- Explore.cpp - From the file to the crash ---------------------------===//

#include "refute/Explore/Explore.h"
#include "Witness.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Host.h"
#include "refute/Basic/Limits.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// One part in so many of the work is kept for the witnesses.
static constexpr uint64_t WitnessShare = 12;

/// A small search reaches little, and large tables would cost more than it
/// does.
static unsigned slotBits(uint64_t Work) {
  return std::clamp(Log2_64(Work | 1) * 2 / 3, 12U, 20U);
}

ModuleVerdict refute::searchInputs(ArrayRef<Subject> Subjects,
                                   const Lane &Share, Corpus *Kept) {
  ModuleVerdict Result;
  Corpus Earlier = Kept ? std::exchange(*Kept, {}) : Corpus();
  if (!Share.Work || none_of(Subjects, mayHaveEntries))
    return Result;
  TimeTraceScope Scope("refute: search inputs");
  Trail Path(slotBits(Share.Work));
  Budget Work(Share.Work - Share.Work / WitnessShare);
  std::deque<Runner> Machines;
  std::vector<Entry> Entries;
  for (const Subject &Code : make_filter_range(Subjects, mayHaveEntries)) {
    Runner &Runs = Machines.emplace_back(Code.Summaries->program(), Path);
    Runs.ReadBody = Code.ReadBody;
    if (Code.WithConstructors)
      Runs.link(*Code.WithConstructors);
    append_range(Entries, findEntries(Code, Runs, Work));
  }
  // With few entries, the lanes differ only in their random changes.
  if (size_t Number = 0; Entries.size() >= 2 * Share.Count)
    erase_if(Entries, [&](const Entry &) {
      return Number++ % Share.Count != Share.Number;
    });
  if (Entries.empty())
    return Result;

  Search Samples(Entries, Path, Share, Work);
  Samples.run(Earlier);
  Samples.addCounts(Result.Counts);

  Budget Rest(Work.left() + Share.Work / WitnessShare);
  Witnesses Vetted(Entries, Samples, Rest);
  for (const auto &[Place, Candidates] : Samples.Failures)
    if (std::optional<Finding> Found = Vetted.report(Candidates)) {
      const Function &Holder = *Place.first->getFunction();
      const SourceFunction &Source = Entries[Candidates.Samples[0].Entry]
                                         .Runs->program()
                                         .host(Holder)
                                         .function(Holder);
      ConstructVerdict &Added = Result.Functions.emplace_back();
      Added.Function = Source.Name;
      Added.Span = Source.Span;
      Added.overrule(Verdict::Refuted,
                     message(diag::AtPlace, info(Found->Kind).Name,
                             Found->Span.Caret.Line, Found->Span.Caret.Column) +
                         " " + diag::Fails);
      Added.Counterexamples.push_back(std::move(*Found));
    }
  if (Kept)
    *Kept = Samples.corpus(Vetted.Evidence);
  return Result;
}

Subject refute::subjectOf(SummaryCache &Summaries) {
  Subject Own = {&Summaries, {}};
  for (const Function &F : Summaries.program().module())
    if (!F.isDeclaration())
      Own.Functions.push_back(&F);
  return Own;
}

ModuleVerdict refute::searchInputs(SummaryCache &Summaries) {
  Program &P = Summaries.program();
  uint64_t Work = limit::InputWork + limit::InputWorkPerInstruction *
                                         Summaries.budgets().moduleSize();
  return searchInputs(subjectOf(Summaries),
                      {.Work = Work * P.options().Effort.value_or(1)});
}

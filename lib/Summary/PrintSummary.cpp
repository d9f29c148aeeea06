//===- PrintSummary.cpp - Summaries as text -------------------------------===//

#include "refute/Summary/FunctionSummary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

static void printSource(raw_ostream &OS, const Value &Source, Program &P) {
  const auto *Parameter = dyn_cast<Argument>(&Source);
  if (!Parameter) {
    OS << '&' << Source.getName();
    return;
  }
  const Function &F = *Parameter->getParent();
  if (const HiddenFlag *Flag =
          P.host(F).function(F).flag(Parameter->getArgNo()))
    OS << '(' << Flag->Meaning << ')';
  for (const SourceParameter &Named : P.host(F).function(F).Parameters)
    for (const SourceParameter::Piece &Piece : Named.Pieces)
      if (Piece.ArgNo == Parameter->getArgNo())
        OS << Named.Name;
}

static void printHazard(raw_ostream &OS, const Hazard &Danger, Program &P) {
  auto PrintFeed = [&](Term Variable) {
    const Hazard::Feed &Feed =
        *find_if(Danger.Feeds,
                 [&](const Hazard::Feed &F) { return F.Variable == Variable; });
    if (Feed.Offset)
      OS << "*(";
    printSource(OS, *Feed.Source, P);
    if (Feed.Offset)
      OS << " + " << *Feed.Offset << ')';
  };
  OS << "  may fail " << info(Danger.Obligation->Kind).Name;
  if (!Danger.Calls.empty()) {
    const Function &Callee = *Danger.Obligation->At->getFunction();
    OS << " in '" << P.host(Callee).function(Callee).Name << '\'';
  }
  if (!Danger.Conditions.empty())
    OS << " if ";
  interleave(
      Danger.Conditions, [&](Term T) { printTerm(OS, T, PrintFeed); },
      [&] { OS << " and "; });
  OS << '\n';
}

static void printEffects(raw_ostream &OS, const Function &F,
                         const Effects &Does, Program &P) {
  for (const Argument &Parameter : F.args()) {
    if (!Parameter.getType()->isPointerTy() ||
        !Does.Writes.contains(Parameter.getArgNo()))
      continue;
    printSource(OS << "  writes through ", Parameter, P);
    OS << '\n';
  }
  for (auto [Holds, Text] :
       {std::pair(Does.WritesElsewhere, "writes elsewhere"),
        {Does.ReadsOutside, "reads outside data"},
        {Does.CallsUnknown, "calls unknown code"}})
    if (Holds)
      OS << "  " << Text << '\n';
}

void SummaryCache::print(raw_ostream &OS, const Function &F) {
  SaveAndRestore Keeps(KeepsAllHazards, true);
  const FunctionSummary &Summary = of(F);
  for (const Obligation *O : Summary.Preconditions)
    OS << "  requires " << P.host(F).assertion(cast<CallBase>(*O->At)).Text
       << '\n';
  for (const Hazard &Danger : Summary.Hazards)
    if (!Danger.IsPrecondition)
      printHazard(OS, Danger, P);
  if (Summary.Result && !Summary.Result->isFullSet())
    OS << "  returns " << *Summary.Result << '\n';
  if (const Effects *Does = Table.of(F))
    printEffects(OS, F, *Does, P);
}

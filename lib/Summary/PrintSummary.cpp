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
  const SourceFunction &Written = P.host(F).function(F);
  if (const HiddenFlag *Flag = Written.flag(Parameter->getArgNo()))
    OS << '(' << Flag->Meaning << ')';
  if (const SourceParameter *Named = Written.parameter(Parameter->getArgNo()))
    OS << Named->Name;
}

static void printFeed(raw_ostream &OS, ArrayRef<Feed> Feeds, Term Variable,
                      Program &P) {
  const AccessPath &From = find_if(Feeds, [&](const Feed &F) {
                             return F.Variable == Variable;
                           })->From;
  for (size_t I : seq(From.Offsets.size()))
    OS << (I == 0 && From.IsLength ? "strlen(" : "*(");
  printSource(OS, *From.Root, P);
  for (int64_t Offset : From.Offsets)
    OS << " + " << Offset << ')';
}

static void printHazard(raw_ostream &OS, const Hazard &Danger, Program &P) {
  auto PrintFeed = [&](Term Variable) {
    printFeed(OS, Danger.Feeds, Variable, P);
  };
  if (Danger.Pointer && Danger.Obligation->isAboutValidity()) {
    OS << (Danger.Obligation->Shape == Obligation::Release ? "  releases "
           : Danger.Obligation->Shape == Obligation::Liveness
               ? "  needs live "
               : "  needs non-null ");
    printTerm(OS, Danger.Pointer, PrintFeed);
  } else if (Danger.Pointer) {
    OS << "  accesses ";
    if (Danger.Length)
      printTerm(OS, Danger.Length, PrintFeed);
    OS << (Danger.Length               ? " bytes at "
           : Danger.Obligation->IsText ? "the text at "
                                       : "the object of ");
    printTerm(OS, Danger.Pointer, PrintFeed);
  } else {
    OS << "  may fail " << info(Danger.Obligation->Kind).Name;
  }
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
  for (const Hazard &Need :
       concat<const Hazard>(needsOf(F).Accesses, needsOf(F).Uses))
    printHazard(OS, Need, P);
  for (const BufferArgument &Buffer : needsOf(F).Buffers) {
    printSource(OS << "  buffer ", *F.getArg(Buffer.ArgNo), P);
    OS << " holds ";
    if (Buffer.CountArgNo >= 0)
      printSource(OS << Buffer.Unit << " * ", *F.getArg(Buffer.CountArgNo), P);
    else
      OS << Buffer.Least;
    OS << " bytes\n";
  }
  if (Summary.Block) {
    printTerm(OS << "  returns a block of ", Summary.Block->Size,
              [&](Term V) { printFeed(OS, Summary.BlockFeeds, V, P); });
    OS << (Summary.Block->MayBeNull ? " bytes, or null\n" : " bytes\n");
  }
  if (Summary.Result && !Summary.Result->isFullSet())
    OS << "  returns " << *Summary.Result << '\n';
  if (const Effects *Does = Table.of(F))
    printEffects(OS, F, *Does, P);
}

//===- Printers.cpp - Passes that show each step --------------------------===//

#include "refute/Engine/SymbolicEngine.h"
#include "refute/Explain/Explain.h"
#include "refute/Passes/Passes.h"
#include "refute/Report/Report.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;
using namespace refute;

/// Calls \p Print on each function that the user wrote, under a heading.
static void printEach(Program &P, StringRef Subject,
                      function_ref<void(const Function &)> Print) {
  for (const Function &F : P.module()) {
    if (F.isDeclaration() || P.host(F).role(F) == FunctionRole::Library)
      continue;
    errs() << Subject << " of '" << P.host(F).function(F).Name << "':\n";
    Print(F);
  }
}

static raw_ostream &printSite(Check Kind, const SourceSpan &Span) {
  errs() << "  " << info(Kind).Name;
  if (Span.Caret.Line)
    errs() << " at " << Span.Caret.Line << ':' << Span.Caret.Column;
  return errs();
}

void CensusPrinterPass::read(Module &M, SummaryCache &Summaries, PassClient &) {
  Program &P = Summaries.program();
  ModuleSlotTracker Slots(&M);
  printEach(P, "Census", [&](const Function &F) {
    for (const Obligation &O : P.census(F).all()) {
      printSite(O.Kind, P.host(F).site(*O.Site, O.Kind).Span)
          << (O.IsTrivial ? " (trivial)" : "")
          << (O.IsSilent ? " (silent)" : "") << ':';
      O.At->print(errs(), Slots);
      errs() << '\n';
    }
  });
}

void TracePrinterPass::read(Module &, SummaryCache &Summaries, PassClient &) {
  printEach(Summaries.program(), "Trace",
            [&](const Function &F) { Summaries.survey(F)->Run.print(errs()); });
}

void SummaryPrinterPass::read(Module &, SummaryCache &Summaries, PassClient &) {
  printEach(Summaries.program(), "Summary",
            [&](const Function &F) { Summaries.print(errs(), F); });
}

void VerdictPrinterPass::read(Module &, SummaryCache &Summaries, PassClient &) {
  for (const ConstructVerdict &V :
       SymbolicEngine(Summaries, explain).verifyModule().Functions) {
    errs() << V.remark() << '\n';
    for (const ObligationStatus &O : V.Obligations)
      printSite(O.Kind, O.Span)
          << ": " << outcomeName(O.Outcome) << (O.Reason.empty() ? "" : ": ")
          << O.Reason << '\n';
    for (const Finding *F : findingsOf(V))
      printSite(F->Kind, F->Span) << ": " << F->Message << '\n';
  }
}

//===- Registration.cpp - The passes in a pipeline's text -----------------===//

#include "refute/Passes/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace refute;

/// The parameters in \p Text if it names the pass \p Name: `a` and `b` in
/// `pass<a;b>` and in `print<pass;a;b>`.
static std::optional<std::vector<std::string>> parametersOf(StringRef Text,
                                                            StringRef Name) {
  std::vector<std::string> Parameters;
  if (Text == Name)
    return Parameters;
  StringRef Opening = Name.consume_back(">") ? ";" : "<";
  if (!Text.consume_front(Name) || !Text.consume_front(Opening) ||
      !Text.consume_back(">"))
    return std::nullopt;
  for (StringRef Parameter : split(Text, ';'))
    if (!Parameter.empty())
      Parameters.emplace_back(Parameter);
  return Parameters;
}

template <typename Pass>
static void registerPass(PassBuilder &Builder, StringRef Name) {
  if (PassInstrumentationCallbacks *Callbacks =
          Builder.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(Pass::name(), Name);
  Builder.registerPipelineParsingCallback(
      [Name](StringRef Text, ModulePassManager &Passes,
             ArrayRef<PassBuilder::PipelineElement> Inner) {
        auto Parameters = parametersOf(Text, Name);
        if (!Parameters || !Inner.empty())
          return false;
        if (std::is_same_v<Pass, VerdictPrinterPass>)
          Parameters->emplace_back("verdicts");
        Passes.addPass(Pass(std::move(*Parameters)));
        return true;
      });
}

void refute::registerPasses(PassBuilder &Builder,
                            const std::shared_ptr<PassClient> &Client) {
  Builder.registerAnalysisRegistrationCallback(
      [Client](ModuleAnalysisManager &Analyses) {
        Analyses.registerPass([&] { return SummaryAnalysis(Client); });
      });
  Builder.registerAnalysisRegistrationCallback(
      [Client](FunctionAnalysisManager &Analyses) {
        registerCensus(Analyses, *Client);
      });
#define REFUTE_PASS(Id, Name, Help) registerPass<Id>(Builder, Name);
#include "refute/Basic/Passes.inc"
}

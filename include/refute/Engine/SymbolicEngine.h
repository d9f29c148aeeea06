//===- SymbolicEngine.h - Verifies functions --------------------*- C++ -*-===//

#ifndef REFUTE_ENGINE_SYMBOLICENGINE_H
#define REFUTE_ENGINE_SYMBOLICENGINE_H

#include "refute/Basic/Verdict.h"
#include "refute/Replay/Counterexample.h"
#include "refute/Summary/FunctionSummary.h"

#include <memory>

namespace refute {

/// Turns "this function has obligations" into "here is the input that makes it
/// fail", or proves that there is none.
class SymbolicEngine {
public:
  /// Puts a counterexample into words.
  using Explainer = Finding (*)(Program &, const Counterexample &);

  /// Callees in other modules are seen if \p Summaries has a ModuleResolver.
  SymbolicEngine(SummaryCache &Summaries, Explainer Explain);
  ~SymbolicEngine();

  /// The dead branches of \p F, the counterexamples that start in it, and the
  /// status of its obligations. A helper is judged through its callers.
  ConstructVerdict verify(const llvm::Function &F);

  /// Verifies each function that the user wrote in the module.
  ModuleVerdict verifyModule();

private:
  class Implementation;

  Implementation &scanned();

  SummaryCache &Summaries;
  Explainer Explain;
  std::unique_ptr<Implementation> Engine;
};

} // namespace refute

#endif // REFUTE_ENGINE_SYMBOLICENGINE_H

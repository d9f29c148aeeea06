//===- Passes.h - refute in LLVM's pass manager -----------------*- C++ -*-===//

#ifndef REFUTE_PASSES_PASSES_H
#define REFUTE_PASSES_PASSES_H

#include "refute/Basic/Verdict.h"
#include "refute/Summary/FunctionSummary.h"
#include "llvm/IR/PassManager.h"

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace refute {

/// The program that runs the passes: it supplies what IR does not hold, and
/// takes the results.
class PassClient {
public:
  virtual ~PassClient();

  /// The source facts of \p M as it is now. They are dropped before the next
  /// call.
  virtual Host &host(const llvm::Module &M) = 0;
  /// May be null. It too is dropped before the next call.
  virtual ModuleResolver *resolver(const llvm::Module &M,
                                   const Options &Opts) = 0;
  /// The options of a pass that has \p Parameters.
  virtual llvm::Expected<Options>
  options(llvm::ArrayRef<std::string> Parameters) = 0;

  virtual void report(llvm::Module &M, const Options &Opts,
                      ModuleVerdict Result) = 0;
  /// Whether `refute-verify` is to search for inputs too. That needs the IR of
  /// a C or C++ file as its front end has made it.
  virtual bool searchesInputs() const { return false; }
  /// A pass could not run.
  virtual void fail(llvm::Module &M, llvm::Error Cause) = 0;

  /// The program that the running pass reads. Function analyses need it, and
  /// cannot ask for a module analysis that may be invalidated.
  Program *Current = nullptr;
};

/// Holds the program and its summaries until a pass changes the IR. It is a
/// module analysis because a summary depends on the function's callees.
class SummaryAnalysis : public llvm::AnalysisInfoMixin<SummaryAnalysis> {
public:
  class Result {
  public:
    Result(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses,
           PassClient &Client);
    Result(Result &&) noexcept;
    ~Result();

    PassClient &client() const { return Client; }

    /// The summaries for a pass that has \p Parameters; null, with the client
    /// told why, if those are wrong. Options change summaries, so only passes
    /// with equal parameters share them.
    SummaryCache *summaries(llvm::ArrayRef<std::string> Parameters);

  private:
    struct State;

    llvm::Module &M;
    llvm::FunctionAnalysisManager &Analyses;
    PassClient &Client;
    std::unique_ptr<State> Current;
  };

  explicit SummaryAnalysis(std::shared_ptr<PassClient> Client)
      : Client(std::move(Client)) {}

  Result run(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses);

private:
  friend llvm::AnalysisInfoMixin<SummaryAnalysis>;
  static llvm::AnalysisKey Key;

  std::shared_ptr<PassClient> Client;
};

/// A pass that reads summaries and changes nothing. It runs on `optnone`
/// functions too.
template <typename Derived>
class SummaryPass : public llvm::PassInfoMixin<Derived> {
public:
  explicit SummaryPass(std::vector<std::string> Parameters = {})
      : Parameters(std::move(Parameters)) {}

  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses) {
    SummaryAnalysis::Result &Shared = Analyses.getResult<SummaryAnalysis>(M);
    if (SummaryCache *Summaries = Shared.summaries(Parameters))
      Derived::read(M, *Summaries, Shared.client());
    return llvm::PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }

private:
  std::vector<std::string> Parameters;
};

#define REFUTE_PASS(Id, ...)                                                   \
  struct Id : SummaryPass<Id> {                                                \
    using SummaryPass::SummaryPass;                                            \
    static void read(llvm::Module &M, SummaryCache &Summaries,                 \
                     PassClient &Client);                                      \
  };
#include "refute/Basic/Passes.inc"

/// Registers `ObligationCensus`. \p Client must outlive \p Analyses' use.
void registerCensus(llvm::FunctionAnalysisManager &Analyses,
                    PassClient &Client);

/// Makes the passes of td/Passes.td, and the analyses that they need, known to
/// \p Builder.
void registerPasses(llvm::PassBuilder &Builder,
                    const std::shared_ptr<PassClient> &Client);

} // namespace refute

#endif // REFUTE_PASSES_PASSES_H

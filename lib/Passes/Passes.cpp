//===- Passes.cpp - refute in LLVM's pass manager -------------------------===//

#include "refute/Passes/Passes.h"
#include "refute/Engine/SymbolicEngine.h"
#include "refute/Explain/Explain.h"
#include "refute/Explore/Explore.h"
#include "refute/Report/Report.h"

using namespace llvm;
using namespace refute;

PassClient::~PassClient() = default;

AnalysisKey SummaryAnalysis::Key;

struct SummaryAnalysis::Result::State {
  State(Result &Owner, ArrayRef<std::string> Parameters, Options Chosen)
      : Parameters(Parameters), Opts(std::move(Chosen)),
        Facts(Owner.Client.host(Owner.M)),
        Resolver(Owner.Client.resolver(Owner.M, Opts)),
        Code(Owner.M, Facts, Opts, Owner.Analyses, Resolver),
        Summaries(Code, Resolver) {}

  std::vector<std::string> Parameters;
  Options Opts;
  Host &Facts;
  ModuleResolver *Resolver;
  Program Code;
  SummaryCache Summaries;
};

SummaryAnalysis::Result::Result(Module &M, FunctionAnalysisManager &Analyses,
                                PassClient &Client)
    : M(M), Analyses(Analyses), Client(Client) {}
SummaryAnalysis::Result::Result(Result &&) noexcept = default;
SummaryAnalysis::Result::~Result() = default;

SummaryCache *
SummaryAnalysis::Result::summaries(ArrayRef<std::string> Parameters) {
  if (Current && Parameters.equals(Current->Parameters))
    return &Current->Summaries;

  Expected<Options> Opts = Client.options(Parameters);
  if (!Opts) {
    Client.fail(M, Opts.takeError());
    return nullptr;
  }
  Current.reset();
  // A census rests on the program that it was taken in.
  if (Client.Current)
    Analyses.clear();
  Current = std::make_unique<State>(*this, Parameters, std::move(*Opts));
  Client.Current = &Current->Code;
  return &Current->Summaries;
}

SummaryAnalysis::Result SummaryAnalysis::run(Module &M,
                                             ModuleAnalysisManager &Analyses) {
  return {
      M, Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager(),
      *Client};
}

void refute::registerCensus(FunctionAnalysisManager &Analyses,
                            PassClient &Client) {
  Analyses.registerPass([&] {
    return ObligationCensus(
        [&Client]() -> Program & { return *Client.Current; });
  });
}

void VerifyPass::read(Module &M, SummaryCache &Summaries, PassClient &Client) {
  ModuleVerdict Result = SymbolicEngine(Summaries, explain).verifyModule();
  if (Client.searchesInputs()) {
    ModuleVerdict Found = searchInputs(Summaries);
    Result.Counts.merge(Found.Counts);
    if (!Found.Functions.empty())
      Result = merge({std::move(Result), std::move(Found)});
  }
  Client.report(M, Summaries.program().options(), std::move(Result));
}

//===- Pipeline.cpp - Runs the engine for a front end ---------------------===//

#include "refute/Passes/Pipeline.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Census/Locals.h"
#include "refute/Census/Poison.h"
#include "refute/Passes/Passes.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/Mem2Reg.h"

using namespace llvm;
using namespace refute;

namespace {

/// Keeps what the last `refute-verify` concluded.
class FrontEndClient : public PassClient {
public:
  FrontEndClient(Host &Facts, const Options &Base, ModuleResolver *Resolver)
      : Facts(Facts), Base(Base), Resolver(Resolver) {}

  Host &host(const Module &) override { return Facts; }
  ModuleResolver *resolver(const Module &, const Options &) override {
    return Resolver;
  }

  Expected<Options> options(ArrayRef<std::string> Parameters) override {
    Options Opts = Base;
    for (const std::string &Parameter : Parameters)
      if (Error Cause = Opts.set(Parameter))
        return Cause;
    return Opts;
  }

  void report(Module &, const Options &, ModuleVerdict Verdicts) override {
    Result = std::move(Verdicts);
  }

  bool searchesInputs() const override { return SearchesInputs; }
  void fail(Module &, Error Cause) override {
    Failure = toString(std::move(Cause));
  }

  Expected<ModuleVerdict> takeResult() {
    if (!Failure.empty())
      return makeError(diag::BadPipeline, Base.Passes, Failure);
    return std::move(Result);
  }

  bool SearchesInputs = false;

private:
  Host &Facts;
  const Options &Base;
  ModuleResolver *Resolver;
  ModuleVerdict Result;
  std::string Failure;
};

} // namespace

template <typename... Analyses, typename Manager>
static void registerDefaults(Manager &Into) {
  (Into.registerPass([] { return Analyses(); }), ...);
}

/// Runs `refute-verify`. A PassBuilder would register some hundred analyses
/// first, which costs more than verifying a small file.
static void runDefault(Module &M, const std::shared_ptr<PassClient> &Client) {
  FunctionAnalysisManager Functions;
  ModuleAnalysisManager Modules;
  registerDefaults<PassInstrumentationAnalysis, AssumptionAnalysis,
                   DominatorTreeAnalysis, LoopAnalysis, TargetIRAnalysis>(
      Functions);
  registerCensus(Functions, *Client);
  registerDefaults<PassInstrumentationAnalysis>(Modules);
  Modules.registerPass([&] { return SummaryAnalysis(Client); });
  Modules.registerPass(
      [&] { return FunctionAnalysisManagerModuleProxy(Functions); });

  ModulePassManager Passes;
  Passes.addPass(VerifyPass());
  Passes.run(M, Modules);
}

static void runText(Module &M, const std::shared_ptr<PassClient> &Client,
                    StringRef Text) {
  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;
  registerPasses(Builder, Client);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Cycles);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);

  ModulePassManager Passes;
  if (Error Cause = Builder.parsePassPipeline(Passes, Text))
    Client->fail(M, std::move(Cause));
  else
    Passes.run(M, Modules);
}

static void prepareLocals(Function &F) {
  markLocals(F);
  markUnsetLocals(F);
  promoteShortLivedLocals(F);
}

static Expected<ModuleVerdict> run(Module &M, Host &Facts, const Options &Opts,
                                   ModuleResolver *Resolver, bool IsPrepared) {
  auto Client = std::make_shared<FrontEndClient>(Facts, Opts, Resolver);
  if (Opts.Passes.empty()) {
    // The command searches all its prepared modules at once.
    Client->SearchesInputs = !IsPrepared && Facts.build();
    runDefault(M, Client);
  } else {
    runText(M, Client, Opts.Passes);
  }
  return Client->takeResult();
}

Expected<ModuleVerdict> refute::runPipeline(Module &M, Host &Facts,
                                            const Options &Opts,
                                            ModuleResolver *Resolver) {
  if (Opts.Passes.empty())
    prepareImported(M);
  else
    for (Function &F : M)
      if (!F.isDeclaration())
        prepareLocals(F);
  return run(M, Facts, Opts, Resolver, /*IsPrepared=*/false);
}

Expected<ModuleVerdict> refute::runPrepared(Module &M, Host &Facts,
                                            const Options &Opts,
                                            ModuleResolver *Resolver) {
  return run(M, Facts, Opts, Resolver, /*IsPrepared=*/true);
}

void refute::prepareImported(Module &M) {
  markUnoptimized(M);
  FunctionAnalysisManager Functions;
  registerDefaults<PassInstrumentationAnalysis, AssumptionAnalysis,
                   DominatorTreeAnalysis, TargetIRAnalysis>(Functions);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    prepareLocals(F);
    PromotePass().run(F, Functions);
    Functions.clear(F, F.getName());
  }
}

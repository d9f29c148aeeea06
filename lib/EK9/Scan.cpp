//===- Scan.cpp - Scans EK9 source files ----------------------------------===//

#include "refute/EK9/Scan.h"
#include "refute/Analysis/ModuleResolver.h"
#include "refute/EK9/LoweredModule.h"
#include "refute/EK9/Phases.h"
#include "refute/Passes/Pipeline.h"

using namespace llvm;

namespace refute::ek9 {
namespace {

/// Finds a callee by the name of its module and its own. A file is lowered for
/// its callers when the first of them needs it.
class ModulesByName : public ModuleResolver {
public:
  ModulesByName(const std::deque<ParsedModule> &Modules, LLVMContext &Context)
      : Context(Context) {
    for (const ParsedModule &Module : Modules)
      if (Module.File.isValid())
        for (const Routine &R : Module.Routines)
          if (R.HasBody)
            Definitions[symbolOf(R)] = &Module;
  }

  const GlobalValue *resolve(const GlobalValue &Declaration) override {
    const ParsedModule *Home = Definitions.lookup(Declaration.getName());
    if (!Home)
      return nullptr;
    std::unique_ptr<LoweredModule> &Lowered = ByFile[Home];
    if (!Lowered) {
      Lowered = std::make_unique<LoweredModule>(*Home, Context);
      prepareImported(Lowered->module());
      Hosts[&Lowered->module()] = Lowered.get();
    }
    return Lowered->module().getFunction(Declaration.getName());
  }

  Host &host(const Module &M) override { return *Hosts.at(&M); }

private:
  LLVMContext &Context;
  StringMap<const ParsedModule *> Definitions;
  DenseMap<const ParsedModule *, std::unique_ptr<LoweredModule>> ByFile;
  DenseMap<const Module *, Host *> Hosts;
};

} // namespace

Expected<std::vector<FileResult>> scan(ArrayRef<MemoryBufferRef> Files,
                                       const Options &Opts) {
  std::deque<ParsedModule> Modules(Files.begin(), Files.end());
  runFrontEnd(Modules);

  LLVMContext Context;
  ModulesByName Resolver(Modules, Context);
  std::vector<FileResult> Results;
  for (const ParsedModule &Module : Modules) {
    FileResult &Result = Results.emplace_back();
    Result.Errors = Module.File.errors();
    if (!Module.File.isValid())
      continue;
    LoweredModule Lowered(Module, Context);
    if (Error Cause = runPipeline(Lowered.module(), Lowered, Opts, &Resolver)
                          .moveInto(Result.Verdicts))
      return Cause;
  }
  return Results;
}

} // namespace refute::ek9

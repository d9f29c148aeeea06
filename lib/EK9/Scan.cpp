//===- Scan.cpp - Scans EK9 source files ----------------------------------===//

#include "refute/EK9/Scan.h"
#include "refute/EK9/LoweredModule.h"
#include "refute/EK9/Phases.h"
#include "refute/Passes/Pipeline.h"
#include "refute/Summary/ModuleResolver.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace refute::ek9 {
namespace {

/// Finds a callee by the name of its module and its own. A file is lowered for
/// its callers when the first of them needs it.
class ModulesByName : public ModuleResolver {
public:
  ModulesByName(const std::deque<ParsedModule> &Modules, LLVMContext &Context)
      : Context(Context) {
    for (const ParsedModule &Module : Modules) {
      if (!Module.File.isValid())
        continue;
      for (const Routine &R : Module.Routines) {
        if (R.HasBody)
          Definitions[symbolOf(R)] = &Module;
        for (const Routine *Callee : R.Callees)
          Imports[&Module].insert(Callee->Owner->Module);
      }
    }
  }

  /// Hides all but the files that \p From calls into, and the nearest few
  /// behind those. Each file's scan summarises its callees anew, so following
  /// every chain of modules to its end takes quadratic time.
  void limitToFilesNear(const ParsedModule &From) {
    constexpr size_t MaxIndirect = 16;
    Visible = Imports[&From];
    size_t Limit = Visible.size() + MaxIndirect;
    for (size_t I = 0; I != Visible.size(); ++I) {
      for (const ParsedModule *Next : Imports[Visible[I]]) {
        if (Visible.size() == Limit)
          return;
        Visible.insert(Next);
      }
    }
  }

  const GlobalValue *resolve(const GlobalValue &Declaration) override {
    const ParsedModule *Home = Definitions.lookup(Declaration.getName());
    if (!Home || (!Visible.empty() && !Visible.contains(Home)))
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
  using Files = SetVector<const ParsedModule *>;

  LLVMContext &Context;
  DenseMap<const ParsedModule *, Files> Imports;
  /// Empty if all are.
  Files Visible;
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
    // A verdict must cover every callee whose body is known.
    if (!Opts.Verdicts)
      Resolver.limitToFilesNear(Module);
    LoweredModule Lowered(Module, Context);
    if (Error Cause = runPipeline(Lowered.module(), Lowered, Opts, &Resolver)
                          .moveInto(Result.Verdicts))
      return Cause;
  }
  return Results;
}

} // namespace refute::ek9

//===- Scan.cpp - Scans EK9 source files ----------------------------------===//

#include "refute/EK9/Scan.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/EK9/LoweredModule.h"
#include "refute/EK9/Phases.h"
#include "refute/Passes/Pipeline.h"
#include "refute/Summary/ModuleResolver.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace refute::ek9 {
namespace {

/// In calls from file to file: how far a proof always looks, and how far it
/// looks among files that are not proved.
constexpr unsigned MaxDistance = 16, MaxChain = 128;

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

  /// Hides the files that are many calls from \p From, and what lies behind
  /// them, if they are proved or head a chain that is too long for any proof.
  /// Returns whether it has hidden one of the latter.
  bool hideFarFiles(const ParsedModule &From) {
    Visible = Imports[&From];
    SmallVector<const ParsedModule *> Unproved;
    unsigned Distance = 1;
    for (size_t I = 0; I != Visible.size(); ++Distance)
      for (size_t End = Visible.size(); I != End; ++I)
        for (const ParsedModule *Next : Imports[Visible[I]]) {
          bool IsProved = Proved.contains(Next);
          if (Distance < MaxDistance || !(IsProved || TooDeep.contains(Next)))
            Visible.insert(Next);
          else if (!IsProved)
            Unproved.push_back(Next);
        }
    bool HidesUnproved = !set_is_subset(Unproved, Visible);
    if (HidesUnproved || Distance > MaxChain)
      TooDeep.insert(&From);
    return HidesUnproved;
  }

  /// Notes that nothing in \p File can fail, whatever its callers give it.
  void setProved(const ParsedModule &File) { Proved.insert(&File); }

  /// The numbers of \p Modules, those that are called into first.
  std::vector<size_t> calleesFirst(const std::deque<ParsedModule> &Modules) {
    DenseMap<const ParsedModule *, size_t> Waiting;
    for (auto [Number, Module] : enumerate(Modules))
      Waiting[&Module] = Number;
    std::vector<size_t> Order;
    SmallVector<std::tuple<const ParsedModule *, size_t, size_t>> Stack;
    auto Enter = [&](const ParsedModule *File) {
      if (auto Found = Waiting.find(File); Found != Waiting.end()) {
        Stack.emplace_back(File, Found->second, Imports[File].size());
        Waiting.erase(Found);
      }
    };
    for (const ParsedModule &Root : Modules)
      for (Enter(&Root); !Stack.empty();)
        if (auto &[File, Number, Left] = Stack.back(); Left) {
          Enter(Imports[File][--Left]);
        } else {
          Order.push_back(Number);
          Stack.pop_back();
        }
    return Order;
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
      for (Function &F : Lowered->module())
        if (F.isDeclaration() &&
            Proved.contains(Definitions.lookup(F.getName())))
          F.addFnAttr(ProvedAttribute);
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
  DenseSet<const ParsedModule *> Proved, TooDeep;
  StringMap<const ParsedModule *> Definitions;
  DenseMap<const ParsedModule *, std::unique_ptr<LoweredModule>> ByFile;
  DenseMap<const Module *, Host *> Hosts;
};

} // namespace

static bool isProvedOutright(const ConstructVerdict &V) {
  return V.Result == Verdict::Verified && V.Basis.Requirements.empty() &&
         V.Basis.Assumptions.empty() && V.Basis.Invariants.empty();
}

Expected<std::vector<FileResult>> scan(ArrayRef<MemoryBufferRef> Files,
                                       const Options &Opts) {
  std::deque<ParsedModule> Modules(Files.begin(), Files.end());
  runFrontEnd(Modules);

  LLVMContext Context;
  ModulesByName Resolver(Modules, Context);
  std::vector<FileResult> Results(Modules.size());
  for (size_t Number : Resolver.calleesFirst(Modules)) {
    const ParsedModule &Module = Modules[Number];
    FileResult &Result = Results[Number];
    Result.Errors = Module.File.errors();
    if (!Module.File.isValid())
      continue;
    bool HidesUnproved = Opts.Verdicts && Resolver.hideFarFiles(Module);
    if (!Opts.Verdicts)
      Resolver.limitToFilesNear(Module);
    LoweredModule Lowered(Module, Context);
    if (Error Cause = runPipeline(Lowered.module(), Lowered, Opts, &Resolver)
                          .moveInto(Result.Verdicts))
      return Cause;
    // A hidden callee is assumed not to fail, but this one may.
    for (ConstructVerdict &V : Result.Verdicts.Functions)
      if (HidesUnproved && !V.Basis.Assumptions.empty())
        V.overrule(Verdict::Undecided, diag::ChainTooLong);
    // With `entry`, a proof holds only for the calls from the entries.
    if (Opts.Verdicts && Opts.Entries.empty() && Opts.Passes.empty() &&
        all_of(Result.Verdicts.Functions, isProvedOutright))
      Resolver.setProved(Module);
  }
  return Results;
}

} // namespace refute::ek9

//===- OptPlugin.cpp - refute as a plugin of opt --------------------------===//

#include "DebugInfoHost.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Version.h"
#include "refute/Passes/Passes.h"
#include "refute/Report/Filter.h"
#include "refute/Report/Report.h"
#include "refute/Report/Settings.h"
#include "refute/Report/Why.h"
#include "refute/Store/Summaries.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using namespace refute;

/// `FILE:LINE:COLUMN`, or the function where there is no debug information.
static std::string placeOf(const SourceSpan &Span, StringRef Function) {
  if (!Span.Caret.Line)
    return Span.File + ": " + message(diag::InFunction, Function);
  if (!Span.Caret.Column)
    return formatv("{0}:{1}", Span.File, Span.Caret.Line);
  return formatv("{0}:{1}:{2}", Span.File, Span.Caret.Line, Span.Caret.Column);
}

namespace {

class OptClient : public PassClient {
public:
  Host &host(const Module &) override { return Facts.emplace(); }

  ModuleResolver *resolver(const Module &M, const Options &Opts) override {
    Store.reset();
    if (!Opts.Summaries.empty())
      if (Error Cause = openSummaries(Opts.Summaries, M).moveInto(Store))
        M.getContext().diagnose(DiagnosticInfoGeneric(
            "refute: " + toString(std::move(Cause)), DS_Warning));
    return Store.get();
  }

  Expected<Options> options(ArrayRef<std::string> Parameters) override {
    return parsePluginOptions(Parameters);
  }

  void report(Module &M, const Options &Opts, ModuleVerdict Result) override {
    if (Error Cause = filterFindings(Result, Opts, Coverage::Part))
      return fail(M, std::move(Cause));
    if (Opts.Statistics)
      errs() << statisticsLine(Result.Counts) << '\n';
    for (const ConstructVerdict &V : Result.Functions) {
      auto Say = [&](DiagnosticSeverity Severity, const SourceSpan &Span,
                     const Twine &Text) {
        M.getContext().diagnose(DiagnosticInfoGeneric(
            placeOf(Span, V.Function) + ": " + Text, Severity));
      };
      for (const Finding *F : findingsOf(V)) {
        Say(DS_Warning, F->Span, headline(*F));
        for (const Note &N : F->Notes)
          Say(DS_Note, N.Span, N.Message);
      }
      if (remarksOnFunctions(Opts))
        Say(DS_Remark, V.Span, V.remark());
    }
    for (const Note &N : explainLines(Result, Opts))
      M.getContext().diagnose(DiagnosticInfoGeneric(
          (N.Span.Caret.Line ? placeOf(N.Span, "") + ": " : "") + N.Message,
          DS_Remark));
  }

  void fail(Module &M, Error Cause) override {
    M.getContext().emitError("refute: " + toString(std::move(Cause)));
  }

private:
  std::optional<DebugInfoHost> Facts;
  std::unique_ptr<ModuleResolver> Store;
};

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "refute", Version, [](PassBuilder &Builder) {
            registerPasses(Builder, std::make_shared<OptClient>());
          }};
}

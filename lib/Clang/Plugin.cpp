//===- Plugin.cpp - refute as a plugin of Clang ---------------------------===//

#include "Consumer.h"
#include "Reporter.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Passes/Pipeline.h"
#include "refute/Report/Filter.h"
#include "refute/Report/Report.h"
#include "refute/Report/RequireVerified.h"
#include "refute/Report/Settings.h"
#include "refute/Store/Summaries.h"
#include "refute/Store/SummaryStore.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace refute;

/// Lists \p Path among the dependencies that `-MD` writes, so that build tools
/// and compiler caches see it change.
static void addDependency(CompilerInstance &CI, StringRef Path) {
  PPCallbacks *Listeners = CI.getPreprocessor().getPPCallbacks();
  if (Path.empty() || !Listeners)
    return;
  if (OptionalFileEntryRef File = CI.getFileManager().getOptionalFileRef(Path))
    Listeners->HasInclude({}, Path, /*IsAngled=*/false, File, SrcMgr::C_User);
}

static llvm::Expected<ModuleVerdict>
analyse(LoweredUnit &Unit, const Options &Opts, ModuleResolver *Resolver) {
  llvm::TimeTraceScope Trace("Refute analysis");
  llvm::Expected<ModuleVerdict> Result =
      runPipeline(Unit.Module, Unit.Facts, Opts, Resolver);
  if (!Result)
    return Result;
  addSkipped(*Result, Unit.Skipped);
  if (llvm::Error Cause = filterFindings(*Result, Opts, Coverage::Part))
    return Cause;
  return Result;
}

static void verify(CompilerInstance &CI, const Options &Opts,
                   LoweredUnit &Unit) {
  std::unique_ptr<ModuleResolver> Resolver;
  llvm::Error NoStore =
      Opts.Summaries.empty()
          ? llvm::Error::success()
          : openSummaries(Opts.Summaries, Unit.Module).moveInto(Resolver);
  llvm::Expected<ModuleVerdict> Result = analyse(Unit, Opts, Resolver.get());
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  Diags.setSuppressAllDiagnostics(false);
  // A build must be able to run before its first scan.
  if (NoStore)
    reportTrouble(Diags, DiagnosticsEngine::Warning, std::move(NoStore));
  if (!Result)
    return reportTrouble(Diags, DiagnosticsEngine::Error, Result.takeError());
  report(Diags, *Result, Opts);
  if (Opts.Statistics)
    llvm::errs() << statisticsLine(Result->Counts) + "\n";
}

/// Whether \p Opts ask for anything but warnings, and so make a compile with
/// `-w` worth analysing.
static bool saysMore(const Options &Opts) {
  return Opts.Verdicts || Opts.Statistics || !Opts.Passes.empty() ||
         !Opts.WriteBaseline.empty() || !Opts.Repro.empty();
}

/// Whether \p CI is run by clang-tidy, which only parses, and always prepares
/// for the static analyzer. It looks each diagnostic up in a table of its own,
/// and crashes on that of a plugin.
static bool isClangTidy(CompilerInstance &CI) {
  return CI.getFrontendOpts().ProgramAction == frontend::ParseSyntaxOnly &&
         CI.getPreprocessorOpts().SetUpStaticAnalyzer;
}

namespace {

class RefuteAction : public PluginASTAction {
public:
  /// Before the main action, the private generator would fill caches of the AST
  /// that the real one then relies on.
  ActionType getActionType() override { return AddAfterMainAction; }

  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &Arguments) override {
    // Only a member that is not const gives the preprocessor's options.
    if (isClangTidy(const_cast<CompilerInstance &>(CI))) {
      llvm::errs() << refute::diag::NotInClangTidy << '\n';
      return false;
    }
    llvm::Expected<Options> Parsed = parsePluginOptions(Arguments);
    if (!Parsed) {
      reportTrouble(CI.getDiagnostics(), DiagnosticsEngine::Error,
                    Parsed.takeError());
      return false;
    }
    Opts = std::make_shared<Options>(std::move(*Parsed));
    return !CI.getDiagnostics().getIgnoreAllWarnings() || saysMore(*Opts);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    addDependency(CI, Opts->Config);
    addDependency(CI, Opts->Baseline);
    if (!Opts->Summaries.empty())
      addDependency(CI, SummaryStore(Opts->Summaries).stampPath());
    // Clang destroys this action at once, so the handler owns the options.
    auto Handle = [&CI, Opts = Opts](LoweredUnit &Unit) {
      verify(CI, *Opts, Unit);
    };
    auto Skip = [&CI, Opts = Opts, File = File.str()](StringRef Why) {
      bool Fails = !Opts->NoError && mustBeVerified(File, *Opts);
      CI.getDiagnostics().setSuppressAllDiagnostics(false);
      reportTrouble(CI.getDiagnostics(),
                    Fails ? DiagnosticsEngine::Error
                          : DiagnosticsEngine::Remark,
                    makeError(refute::diag::FileSkipped, Why));
    };
    return createLoweringConsumer(CI,
                                  {*Opts, Handle, /*IsForStore=*/false, Skip});
  }

private:
  std::shared_ptr<const Options> Opts;
};

} // namespace

/// Clang loads a plugin of any version, and then crashes on the first class
/// whose layout differs. The function that tells the version is the loader's.
static StringRef nameIfCompatible() {
  std::string Loader = getClangFullVersion();
  if (StringRef(Loader).contains("version " CLANG_VERSION_MAJOR_STRING "."))
    return "refute";
  llvm::errs() << message(refute::diag::WrongClang, CLANG_VERSION_MAJOR, Loader)
               << '\n';
  std::_Exit(EXIT_FAILURE);
}

static const FrontendPluginRegistry::Add<RefuteAction>
    Registration(nameIfCompatible(),
                 "Find the inputs that make functions fail");

//===- Summarize.cpp - Parses one file for the store ----------------------===//

#include "Summarize.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Clang/Lowering.h"
#include "refute/Passes/Pipeline.h"
#include "refute/Store/Inputs.h"
#include "refute/Store/Unit.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;
using namespace refute;

namespace {

/// Prints errors and their notes. Warnings are the business of the build.
class ErrorPrinter : public TextDiagnosticPrinter {
public:
  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &D) override {
    if (Level != DiagnosticsEngine::Note)
      IsInError = Level >= DiagnosticsEngine::Error;
    if (IsInError)
      TextDiagnosticPrinter::HandleDiagnostic(Level, D);
  }

private:
  bool IsInError = false;
};

} // namespace

/// Undoes what `-Xclang` and `-Wp,` passed by the driver.
static void removeSideEffects(CompilerInvocation &Invocation) {
  FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.Plugins.clear();
  Frontend.PluginArgs.clear();
  Frontend.AddPluginActions.clear();
  Frontend.StatsFile.clear();
  Frontend.DisableFree = true;
  Invocation.getDependencyOutputOpts() = {};
  Invocation.getDiagnosticOpts().DiagnosticSerializationFile.clear();
  Invocation.getDiagnosticOpts().DiagnosticLogFile.clear();
  // CMake names a precompiled header along with its source, and the former may
  // be unbuilt, or another compiler's.
  PreprocessorOptions &Preprocessor = Invocation.getPreprocessorOpts();
  if (!Preprocessor.Includes.empty())
    Preprocessor.ImplicitPCHInclude.clear();
}

/// The driver passes over a value that only another compiler knows.
static std::shared_ptr<CompilerInvocation> invocationOf(const Compile &C) {
  DiagnosticOptions Style;
  ErrorPrinter Printer(C.IsFromDatabase ? llvm::nulls() : llvm::errs(), Style);
  CreateInvocationOptions How;
  How.Diags = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), Style, &Printer, false);
  How.RecoverOnError = C.IsFromDatabase;
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      llvm::map_to_vector(C.Arguments, std::mem_fn(&std::string::c_str)), How);
  if (!Invocation || (Printer.getNumErrors() && !C.IsFromDatabase))
    return nullptr;
  removeSideEffects(*Invocation);
  return Invocation;
}

llvm::Expected<std::string>
refute::summarize(const Compile &C, const Options &Opts, Digest Recipe) {
  if (std::error_code Cause = llvm::sys::fs::set_current_path(C.Directory))
    return makeError(refute::diag::CannotEnter, C.Directory, Cause.message());
  if (std::error_code Cause =
          llvm::sys::fs::access(C.File, llvm::sys::fs::AccessMode::Exist))
    return llvm::errorCodeToError(Cause);
  if (auto Unread = llvm::find_if(C.Arguments, isResponseFile);
      Unread != C.Arguments.end())
    return makeError(refute::diag::NoResponseFile, Unread->substr(1));
  std::shared_ptr<CompilerInvocation> Invocation = invocationOf(C);
  if (!Invocation)
    return makeError(refute::diag::BadFlags);

  auto Files = llvm::makeIntrusiveRefCnt<InputRecorder>();
  auto Clang = std::make_unique<CompilerInstance>(std::move(Invocation));
  auto *Printer = new ErrorPrinter(llvm::errs(), Clang->getDiagnosticOpts());
  Clang->createVirtualFileSystem(Files, Printer);
  Clang->createDiagnostics(Printer);

  // One unit serves all later scans, whether they ask for verdicts or not.
  Options Lowering;
  Lowering.Models = Opts.Models;
  Lowering.NoDebugParse = Opts.NoDebugParse;
  Lowering.Verdicts = true;
  std::string Encoded;
  auto Action = createLoweringAction(Lowering, [&](LoweredUnit &Lowered) {
    prepareImported(Lowered.Module);
    Encoded = encodeUnit(
        Lowered.Module, Lowered.Facts, Lowering,
        {Recipe, C.Target, C.Directory, Files->encoded(), Lowered.Skipped});
  });
  bool Compiles = Clang->ExecuteAction(*Action);
  llvm::BuryPointer(std::move(Clang));
  if (!Compiles || Encoded.empty())
    return makeError(Compiles ? refute::diag::NotSupported
                              : refute::diag::DoesNotCompile);
  return Encoded;
}

//===- Invocation.cpp - Sets up Clang's front end -------------------------===//

#include "Invocation.h"
#include "CompilerCommand.h"
#include "refute/Basic/Diagnostics.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;
using namespace refute;

std::string refute::builtinHeaders(StringRef Driver) {
  return GetResourcesPath(Driver) + "/include";
}

std::string refute::driverPath(const CommandLine &Line) {
  std::string Bundled = Line.installed("lib/refute/bin/clang");
  return llvm::sys::fs::exists(builtinHeaders(Bundled)) ? Bundled
                                                        : REFUTE_CLANG;
}

/// With \p IsLenient, the driver passes over a value that only another compiler
/// knows. Otherwise it prints an error, and the result is null.
static std::shared_ptr<CompilerInvocation>
runDriver(ArrayRef<std::string> Words, bool IsLenient) {
  DiagnosticOptions Style;
  Style.IgnoreWarnings = true;
  TextDiagnosticPrinter Printer(IsLenient ? llvm::nulls() : llvm::errs(),
                                Style);
  CreateInvocationOptions How;
  How.Diags = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), Style, &Printer, false);
  How.RecoverOnError = IsLenient;
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      llvm::map_to_vector(Words, std::mem_fn(&std::string::c_str)), How);
  return Printer.getNumErrors() && !IsLenient ? nullptr : Invocation;
}

void refute::inspectTarget(std::vector<std::string> Words,
                           llvm::function_ref<void(const TargetInfo &)> Look) {
  Words.emplace_back("-");
  std::shared_ptr<CompilerInvocation> Invocation =
      runDriver(Words, /*IsLenient=*/true);
  if (!Invocation)
    return;
  DiagnosticsEngine Diags(DiagnosticIDs::create(),
                          Invocation->getDiagnosticOpts(),
                          new IgnoringDiagConsumer);
  IntrusiveRefCntPtr<TargetInfo> Target =
      TargetInfo::CreateTargetInfo(Diags, Invocation->getTargetOpts());
  if (!Target)
    return;
  Target->adjust(Diags, Invocation->getLangOpts(), /*Aux=*/nullptr);
  Look(*Target);
}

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

Expected<std::shared_ptr<CompilerInvocation>>
refute::prepareInvocation(const Compile &C) {
  if (std::error_code Cause = llvm::sys::fs::set_current_path(C.Directory))
    return makeError(refute::diag::CannotEnter, C.Directory, Cause.message());
  if (std::error_code Cause =
          llvm::sys::fs::access(C.File, llvm::sys::fs::AccessMode::Exist))
    return llvm::errorCodeToError(Cause);
  if (auto Unread = llvm::find_if(C.Arguments, isResponseFile);
      Unread != C.Arguments.end())
    return makeError(refute::diag::NoResponseFile, Unread->substr(1));
  std::shared_ptr<CompilerInvocation> Invocation =
      runDriver(C.Arguments, C.IsFromDatabase);
  if (!Invocation)
    return makeError(refute::diag::BadFlags);
  removeSideEffects(*Invocation);
  return Invocation;
}

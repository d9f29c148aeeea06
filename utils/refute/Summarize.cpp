//===- Summarize.cpp - Parses one file for the store ----------------------===//

#include "Summarize.h"
#include "Compilers/Invocation.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Clang/Lowering.h"
#include "refute/Passes/Pipeline.h"
#include "refute/Store/Inputs.h"
#include "refute/Store/Unit.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/BuryPointer.h"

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

llvm::Expected<std::string>
refute::summarize(const Compile &C, const Options &Opts, Digest Recipe) {
  Expected<std::shared_ptr<CompilerInvocation>> Invocation =
      prepareInvocation(C);
  if (!Invocation)
    return Invocation.takeError();

  auto Files = llvm::makeIntrusiveRefCnt<InputRecorder>();
  auto Clang = std::make_unique<CompilerInstance>(std::move(*Invocation));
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

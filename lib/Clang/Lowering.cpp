//===- Lowering.cpp - Lowers C and C++ for the engine ---------------------===//

#include "ASTHost.h"
#include "Consumer.h"
#include "CrashGuard.h"
#include "DisabledAsserts.h"
#include "Reparse.h"
#include "Skipped.h"
#include "UnseenCallers.h"
#include "refute/Basic/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace refute;

/// Whether the unit is whole, is source, and is C or C++ for the host
/// processor.
static bool isSupported(const CompilerInstance &CI) {
  const LangOptions &Language = CI.getLangOpts();
  return CI.getASTContext().TUKind == TU_Complete &&
         CI.getFrontendOpts().Inputs.front().getKind().getFormat() ==
             InputKind::Source &&
         !Language.ObjC && !Language.CUDA && !Language.OpenCL &&
         !Language.HLSL && !Language.SYCLIsDevice &&
         !Language.OpenMPIsTargetDevice;
}

namespace {

/// Records what Sema announces, and replays it to a private generator at the
/// end.
class LoweringConsumer : public ASTConsumer, ASTMutationListener {
public:
  LoweringConsumer(CompilerInstance &CI, LoweringRequest Request)
      : CI(CI), Request(std::move(Request)) {
    Disabled.watch(CI.getPreprocessor());
    Unit.watch(CI.getPreprocessor());
  }

  /// For the debug parse.
  LoweringConsumer(CompilerInstance &CI, LoweringRequest Request,
                   UnneededBodies Unneeded)
      : LoweringConsumer(CI, std::move(Request)) {
    IsDebugParse = true;
    this->Unneeded = std::move(Unneeded);
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    return !IsDebugParse || Unneeded.contains(*D);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      record({Event::TopLevel, D});
    return !IsDebugParse || !hasErrors();
  }
  void HandleInlineFunctionDefinition(FunctionDecl *D) override {
    record({Event::InlineFunction, D});
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    record({Event::StaticMemberInstantiation, D});
  }
  void CompleteTentativeDefinition(VarDecl *D) override {
    record({Event::TentativeDefinition, D});
  }
  void HandleVTable(CXXRecordDecl *D) override { record({Event::VTable, D}); }
  void HandleTranslationUnit(ASTContext &Context) override;

  ASTMutationListener *GetASTMutationListener() override { return this; }
  void DeclarationMarkedUsed(const Decl *D) override {
    if (const auto *F = dyn_cast<FunctionDecl>(D); F && !Running)
      Unit.Used.push_back(F);
  }

private:
  /// The warnings of a debug parse are nobody's concern, even as errors.
  bool hasErrors() const {
    const DiagnosticsEngine &Diags = CI.getDiagnostics();
    return IsDebugParse ? Diags.hasUncompilableErrorOccurred()
                        : Diags.hasErrorOccurred();
  }

  void record(Event E) {
    // A precompiled header yields its declarations as the generator needs them.
    if (Running)
      Running->forward(E);
    else
      Events.push_back(E);
  }

  bool attempt(llvm::function_ref<void()> Work) {
    if (Request.Skip)
      return survives(Work);
    Work();
    return true;
  }

  bool needsDebugParse();
  bool lowerDebugParse();
  void lower();

  CompilerInstance &CI;
  LoweringRequest Request;
  bool IsDebugParse = false;
  UnneededBodies Unneeded;
  std::vector<Event> Events;
  Definitions Unit;
  DisabledAsserts Disabled;
  Generator *Running = nullptr;
};

class LoweringAction : public ASTFrontendAction {
public:
  explicit LoweringAction(LoweringRequest Request)
      : Request(std::move(Request)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    return createLoweringConsumer(CI, Request);
  }

private:
  LoweringRequest Request;
};

} // namespace

void LoweringConsumer::HandleTranslationUnit(ASTContext &Context) {
  DiagnosticsEngine &Diags = Context.getDiagnostics();
  if (hasErrors())
    return;
  if (!isSupported(CI)) {
    if (Request.Skip && Request.Opts.Verdicts)
      Request.Skip(refute::diag::NotSupported);
    return;
  }
  llvm::TimeTraceScope Trace("Refute");
  // Laying out a record that the real generator never needed can warn.
  llvm::scope_exit Restore(
      [&Diags, Before = Diags.getSuppressAllDiagnostics()] {
        Diags.setSuppressAllDiagnostics(Before);
      });
  Diags.setSuppressAllDiagnostics(true);

  for (size_t Next = 0; Next < Events.size(); ++Next)
    Unit.add(Events[Next]);
  if (!Unit.hasUserCode() && !Request.EvenIfEmpty)
    return;
  if (needsDebugParse() && lowerDebugParse())
    return;
  if (!attempt([&] { lower(); }))
    Request.Skip(refute::diag::AnalysisCrashed);
}

/// Whether an assert that was switched off could change the output. Findings in
/// a header's function are left to the units that use it.
bool LoweringConsumer::needsDebugParse() {
  const SourceManager &SM = CI.getSourceManager();
  return !Request.Opts.NoDebugParse && !IsDebugParse &&
         llvm::any_of(Unit.Functions, [&](const FunctionDecl *F) {
           return llvm::any_of(
                      Disabled.in(*F),
                      std::mem_fn(&DisabledAsserts::Assert::FollowsNDebug)) &&
                  hasCode(*F) &&
                  (Request.Opts.Verdicts || F->isUsed() || !F->isInlined() ||
                   SM.isInMainFile(F->getLocation()));
         });
}

/// Fulfils the request from a debug build of the unit, if that compiles.
bool LoweringConsumer::lowerDebugParse() {
  bool Handled = false;
  auto Handle = [&](LoweredUnit &Lowered, const SourceManager &Origin) {
    Handled = true;
    Request.Handle(Lowered, Origin);
  };
  auto Create = [&](CompilerInstance &Debug) {
    return std::make_unique<LoweringConsumer>(
        Debug, LoweringRequest{Request.Opts, Handle, true},
        Request.Opts.Verdicts ? UnneededBodies() : UnneededBodies(Unit));
  };
  if (!attempt([&] { reparseForDebug(CI, Create); }) && Handled)
    Request.Skip(refute::diag::AnalysisCrashed);
  return Handled;
}

void LoweringConsumer::lower() {
  auto Lowered =
      std::make_unique<Generator>(CI, /*KeepNames=*/!Disabled.empty());
  std::unique_ptr<ASTHost> Facts;
  {
    llvm::TimeTraceScope Trace("Refute lowering");
    // A function that only asserts looks harmless, but may be a validator.
    auto Asserting = llvm::filter_to_vector(
        Unit.Functions, [&](auto *F) { return !Disabled.in(*F).empty(); });
    if (!Request.Opts.Verdicts)
      Unit.dropHarmless(Request.Opts.Checks);
    llvm::SaveAndRestore Forwarding(Running, Lowered.get());
    Lowered->run(Unit);
    for (const FunctionDecl *F : Asserting)
      if (llvm::Function *Symbol = Lowered->symbolOf(*F))
        standIn(Disabled.in(*F), CI.getSourceManager(), *Symbol);
    Facts = std::make_unique<ASTHost>(CI, *Lowered, Unit, Request.Opts);
  }
  LoweredUnit Result{Lowered->module(), *Facts, {}};
  if (Request.Opts.Verdicts) {
    Result.Skipped = listSkipped(Unit, *Lowered);
    markUnseenCallers(Unit, *Lowered);
  }
  Request.Handle(Result, CI.getSourceManager());
  if (CI.getFrontendOpts().DisableFree) {
    llvm::BuryPointer(std::move(Facts));
    llvm::BuryPointer(std::move(Lowered));
  }
}

std::unique_ptr<ASTConsumer>
refute::createLoweringConsumer(CompilerInstance &CI, LoweringRequest Request) {
  return std::make_unique<LoweringConsumer>(CI, std::move(Request));
}

std::unique_ptr<FrontendAction>
refute::createLoweringAction(const Options &Opts, UnitHandler Handle) {
  return std::make_unique<LoweringAction>(LoweringRequest{
      Opts,
      [Handle = std::move(Handle)](LoweredUnit &Unit, const SourceManager &) {
        Handle(Unit);
      },
      /*EvenIfEmpty=*/true});
}

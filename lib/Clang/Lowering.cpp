//===- Lowering.cpp - Lowers C and C++ for the engine ---------------------===//

#include "ASTHost.h"
#include "AssertRestorer.h"
#include "Buffers.h"
#include "ConstArguments.h"
#include "Consumer.h"
#include "Contracts/Contracts.h"
#include "CrashGuard.h"
#include "HiddenFailures.h"
#include "Records.h"
#include "Scopes.h"
#include "Skipped.h"
#include "Std/Substitution.h"
#include "UnseenCallers.h"
#include "refute/Basic/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/ADT/ScopeExit.h"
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

/// Opens the list in which Clang keeps its own consumer and those of plugins.
struct ConsumerList : MultiplexConsumer {
  static auto &of(MultiplexConsumer &All) {
    return All.*&ConsumerList::Consumers;
  }
};

/// While this lives, only one consumer hears from Sema, and no warning is
/// worked out. The real generator is done, and could not take more.
class Seclusion {
public:
  Seclusion(CompilerInstance &CI, ASTConsumer &Only)
      : CI(CI), Listener(CI.getASTContext().getASTMutationListener()),
        IgnoredWarnings(CI.getDiagnostics().getIgnoreAllWarnings()) {
    CI.getASTContext().setASTMutationListener(Only.GetASTMutationListener());
    CI.getDiagnostics().setIgnoreAllWarnings(true);
    if (&CI.getASTConsumer() == &Only)
      return;
    List = &ConsumerList::of(
        static_cast<MultiplexConsumer &>(CI.getASTConsumer()));
    List->swap(Others);
    List->emplace_back(&Only);
  }
  Seclusion(const Seclusion &) = delete;
  Seclusion &operator=(const Seclusion &) = delete;

  ~Seclusion() {
    CI.getASTContext().setASTMutationListener(Listener);
    CI.getDiagnostics().setIgnoreAllWarnings(IgnoredWarnings);
    if (!List)
      return;
    // Others still owns it.
    std::ignore = List->front().release();
    List->swap(Others);
  }

private:
  CompilerInstance &CI;
  ASTMutationListener *Listener;
  bool IgnoredWarnings;
  std::vector<std::unique_ptr<ASTConsumer>> *List = nullptr, Others;
};

/// Records what Sema announces, and replays it to a private generator at the
/// end.
class LoweringConsumer : public ASTConsumer, ASTMutationListener {
public:
  LoweringConsumer(CompilerInstance &CI, LoweringRequest Request)
      : CI(CI), Request(std::move(Request)) {
    Disabled.watch(CI.getPreprocessor());
    Unit.watch(CI.getPreprocessor());
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      record({SemaEvent::TopLevel, D});
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *D) override {
    record({SemaEvent::InlineFunction, D});
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    record({SemaEvent::StaticMemberInstantiation, D});
  }
  void CompleteTentativeDefinition(VarDecl *D) override {
    record({SemaEvent::TentativeDefinition, D});
  }
  void HandleVTable(CXXRecordDecl *D) override {
    record({SemaEvent::VTable, D});
  }
  void HandleTranslationUnit(ASTContext &Context) override;

  ASTMutationListener *GetASTMutationListener() override { return this; }
  void DeclarationMarkedUsed(const Decl *D) override;

private:
  void record(SemaEvent E) {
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

  void sortEvents();
  void restoreAsserts(BodyEdits &Edits);
  void lower(BodyEdits &Edits);

  CompilerInstance &CI;
  LoweringRequest Request;
  /// Whether the file is read to its end.
  bool HasEnded = false;
  /// Those that are not yet in Unit.
  std::vector<SemaEvent> Events;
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

void LoweringConsumer::DeclarationMarkedUsed(const Decl *D) {
  if (Running)
    return;
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (F)
    Unit.Used.push_back(F);
  if (!HasEnded)
    return;
  // A definition may have been left out if only an assert uses it.
  const auto *Variable = dyn_cast<VarDecl>(D);
  const Decl *Definition = F ? F->getDefinition() : nullptr;
  if (Variable && Variable->isFileVarDecl())
    Definition = Variable->getDefinition();
  if (Definition && (!isUsers(*D) || Unit.LeftOut.erase(Definition)))
    record({SemaEvent::TopLevel, const_cast<Decl *>(Definition)});
}

void LoweringConsumer::sortEvents() {
  for (size_t Next = 0; Next < Events.size(); ++Next)
    if (!Events[Next].D->isInvalidDecl())
      Unit.add(Events[Next]);
  Events.clear();
}

void LoweringConsumer::HandleTranslationUnit(ASTContext &Context) {
  DiagnosticsEngine &Diags = Context.getDiagnostics();
  if (Diags.hasErrorOccurred())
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

  HasEnded = true;
  sortEvents();
  if (!Unit.hasUserCode() && !Request.IsForStore && !Request.Opts.Statistics)
    return;
  // A proof needs all the code that writes a variable.
  if (!Request.Opts.Thorough && !Request.Opts.Verdicts)
    Unit.leaveOutUnused();
  BodyEdits Edits;
  bool IsWhole = true;
  Disabled.finish(CI.getPreprocessor());
  if (!Disabled.empty()) {
    Seclusion Alone(CI, *this);
    IsWhole = attempt([&] { restoreAsserts(Edits); });
  }
  if (!IsWhole || !attempt([&] { lower(Edits); }))
    Request.Skip(refute::diag::AnalysisCrashed);
}

void LoweringConsumer::restoreAsserts(BodyEdits &Edits) {
  llvm::TimeTraceScope Trace("Refute asserts");
  AssertRestorer Restorer(CI.getSema(), Disabled, Edits,
                          !Request.Opts.NoDebugParse);
  llvm::DenseSet<const FunctionDecl *> Done;
  // A condition may instantiate more functions.
  for (size_t Next = 0; Next < Unit.Functions.size(); ++Next) {
    FunctionDecl &F = *Unit.Functions[Next];
    if (hasCode(F) && Done.insert(&F).second)
      Restorer.restore(F);
    sortEvents();
  }
  Edits.commit();
}

void LoweringConsumer::lower(BodyEdits &Edits) {
  auto Lowered = std::make_unique<Generator>(CI);
  std::unique_ptr<ASTHost> Facts;
  {
    llvm::TimeTraceScope Trace("Refute lowering");
    for (const FunctionDecl *F : Unit.Functions)
      if (hasCode(*F))
        Lowered->contracts().editBody(*F, Edits);
    Edits.commit();
    for (const FunctionDecl *F : Unit.Functions)
      if (hasCode(*F))
        markHiddenFailures(*F, Edits);
    Edits.commit();
    llvm::SaveAndRestore Forwarding(Running, Lowered.get());
    Substitution(CI.getSema(), *Lowered, Unit).run([&](auto Work) {
      Seclusion Alone(CI, *this);
      llvm::SaveAndRestore<Generator *> Recording(Running, nullptr);
      Work();
      sortEvents();
    });
    Facts = std::make_unique<ASTHost>(CI, *Lowered, Unit, Request.Opts);
    markBuffers(*Lowered, *Facts);
    markVariables(*Lowered, *Facts, Request.Opts.Verdicts);
    markConstArguments(*Lowered);
    markRecords(Unit, *Lowered,
                Request.IsForStore      ? Marking::PublicFields
                : Request.Opts.Verdicts ? Marking::Fields
                                        : Marking::Members);
  }
  LoweredUnit Result{Lowered->module(), *Facts, {}};
  if (Request.Opts.Verdicts) {
    Result.Skipped = listSkipped(Unit, *Lowered);
    markUnseenCallers(Unit, *Lowered);
  }
  Request.Handle(Result);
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
  return std::make_unique<LoweringAction>(LoweringRequest{Opts,
                                                          std::move(Handle),
                                                          /*IsForStore=*/true});
}

//===- Generator.cpp - The private code generator -------------------------===//

#include "Generator.h"
#include "Contracts/Contracts.h"
#include "Synthesis.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTDiagnostic.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace refute;

/// Clang installs no header for this class. Its public interface emits inline
/// functions only once, when it completes the module.
class clang::CodeGen::CodeGenModule {
public:
  void EmitDeferred(); // NOLINT(readability-identifier-naming)
};

/// Starts from Clang's defaults, so that no instrumentation can slip in, and
/// takes from \p Real only what changes the meaning of the program.
static CodeGenOptions privateSettings(const CodeGenOptions &Real) {
  CodeGenOptions Settings;
  Settings.MainFileName = Real.MainFileName;
  Settings.FloatABI = Real.FloatABI;
  Settings.SoftFloat = Real.SoftFloat;
  Settings.NoCommon = Real.NoCommon;
  Settings.RelocationModel = Real.RelocationModel;
  Settings.NullPointerIsValid = Real.NullPointerIsValid;
  Settings.StrictFloatCastOverflow = Real.StrictFloatCastOverflow;
  Settings.StrictReturn = Real.StrictReturn;
  Settings.FPDenormalMode = Real.FPDenormalMode;
  Settings.FP32DenormalMode = Real.FP32DenormalMode;
  Settings.setExceptionHandling(Real.getExceptionHandling());

  // No pass runs. The level only brings in the bodies of C99 inline functions
  // and extern templates.
  Settings.OptimizationLevel = 1;
  Settings.DisableLLVMPasses = true;
  Settings.DisableLifetimeMarkers = true;
  Settings.RelaxedAliasing = true;
  Settings.CXXCtorDtorAliases = true;

  Settings.DiscardValueNames = true;
  Settings.EmitDeclMetadata = true;
  Settings.EnableNoundefAttrs = true;
  Settings.EmitVersionIdentMetadata = false;
  Settings.Autolink = false;
  Settings.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
  Settings.DebugColumnInfo = true;
  return Settings;
}

/// \p Real without the checks and extra code that it asks of the generator.
static LangOptions privateLanguage(LangOptions Real) {
  Real.Sanitize.clear();
  Real.EmitAllDecls = false;
  Real.DumpRecordLayouts = false;
  Real.setStackProtector(LangOptions::SSPOff);
  Real.setTrivialAutoVarInit(
      LangOptions::TrivialAutoVarInitKind::Uninitialized);
  if (Real.getSignedOverflowBehavior() == LangOptions::SOB_Trapping)
    Real.setSignedOverflowBehavior(LangOptions::SOB_Undefined);
  return Real;
}

Generator::Generator(CompilerInstance &CI)
    : Context(CI.getASTContext()), Classes(Context),
      Settings(privateSettings(CI.getCodeGenOpts())),
      Diagnostics(CI.getDiagnostics().getDiagnosticIDs(), DiagnosticSettings,
                  this, /*ShouldOwnClient=*/false),
      Annotations(std::make_unique<Contracts>(*this, CI.getSema())) {
  SourceManager &SM = CI.getSourceManager();
  Diagnostics.setSourceManager(&SM);
  Diagnostics.setIgnoreAllWarnings(true);
  Diagnostics.SetArgToStringFn(&FormatASTNodeDiagnosticArgument, &Context);
  Emitter = CreateLLVMCodeGen(
      Diagnostics, SM.getBufferOrFake(SM.getMainFileID()).getBufferIdentifier(),
      CI.getVirtualFileSystemPtr(), CI.getHeaderSearchOpts(),
      CI.getPreprocessorOpts(), Settings, IRContext);
}

Generator::~Generator() = default;

void Generator::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                 const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error)
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Errors.emplace_back(Info.getLocation(), Message);
  // One error would otherwise cost the whole module.
  Diagnostics.Reset(/*soft=*/true);
}

void Generator::forward(SemaEvent E) {
  switch (E.Kind) {
  case SemaEvent::TopLevel:
  case SemaEvent::InlineFunction:
    Emitter->HandleTopLevelDecl(DeclGroupRef(E.D));
    return;
  case SemaEvent::StaticMemberInstantiation:
    return Emitter->HandleCXXStaticMemberVarInstantiation(cast<VarDecl>(E.D));
  case SemaEvent::TentativeDefinition:
    return Emitter->CompleteTentativeDefinition(cast<VarDecl>(E.D));
  case SemaEvent::VTable:
    return Emitter->HandleVTable(cast<CXXRecordDecl>(E.D));
  }
}

GlobalDecl Generator::variantWithBody(const FunctionDecl &F) const {
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&F))
    return {Destructor, Dtor_Base};
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F);
  if (!Constructor)
    return &F;
  const CXXRecordDecl *Class = Constructor->getParent();
  // The complete variant only calls the base one, except in these cases.
  bool Repeats = (Class->getNumVBases() && !Class->isAbstract()) ||
                 !Context.getTargetInfo().getCXXABI().hasConstructorVariants();
  return {Constructor, Repeats ? Ctor_Complete : Ctor_Base};
}

/// Whether Clang's generator finds the body \p D by itself when it makes the
/// symbol. To announce it would cost the mangling of its name.
static bool isFoundOnDemand(const Decl &D) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  return F && !F->isMultiVersion() &&
         isa<CXXRecordDecl>(D.getLexicalDeclContext()) &&
         !D.getASTContext().DeclMustBeEmitted(&D);
}

void Generator::emit(const Definitions &Unit) {
  if (!Language) {
    Language.emplace(const_cast<LangOptions &>(Context.getLangOpts()),
                     privateLanguage(Context.getLangOpts()));
    Emitter->Initialize(Context);
  }
  auto NewFunctions =
      ArrayRef(Unit.Functions)
          .drop_front(std::exchange(Requested, Unit.Functions.size()));
  // Without locations, nothing in these functions could be reported.
  for (FunctionDecl *F : NewFunctions)
    if (auto *NoDebug = F->getAttr<NoDebugAttr>()) {
      Undebugged.emplace_back(F, NoDebug);
      F->dropAttr<NoDebugAttr>();
    }
  // At first no symbol exists that waits for its body.
  for (bool IsFirst = !Forwarded; Forwarded != Unit.Events.size(); ++Forwarded)
    if (SemaEvent E = Unit.Events[Forwarded];
        !IsFirst || !isFoundOnDemand(*E.D))
      forward(E);
  for (const FunctionDecl *F : NewFunctions)
    if (hasCode(*F) && !F->isMultiVersion() && !Unit.isOnDemand(*F))
      Emitter->GetAddrOfGlobal(variantWithBody(*F), /*isForDefinition=*/false);
  Annotations->request(Unit);
  if (Classes.hasLibrary())
    Emitter->CGM().EmitDeferred();
}

void Generator::request(const FunctionDecl &Definition) {
  Emitter->GetAddrOfGlobal(&Definition, /*isForDefinition=*/false);
  forward({SemaEvent::TopLevel, const_cast<FunctionDecl *>(&Definition)});
}

void Generator::complete(const Definitions &Unit) {
  Annotations->request(Unit);
  Emitter->HandleTranslationUnit(Context);
  Language.reset();

  for (auto [F, NoDebug] : Undebugged)
    F->addAttr(NoDebug);
  distrustFailedBodies(Unit);
  // A function that was left out may be what sets a header's variable.
  for (llvm::GlobalVariable &G : module().globals())
    if (const Decl *Variable =
            G.hasLocalLinkage() && !G.isConstant() ? madeFor(G) : nullptr;
        Variable && Unit.isOnDemand(*Variable))
      G.setExternallyInitialized(true);
  Annotations->apply(Unit);
  lowerMarkers(module());
}

void Generator::distrustFailedBodies(const Definitions &Unit) {
  if (Errors.empty())
    return;
  const SourceManager &SM = Context.getSourceManager();
  llvm::erase_if(Errors, [](const auto &E) { return E.first.isInvalid(); });
  for (auto &Error : Errors)
    Error.first = SM.getExpansionLoc(Error.first);
  llvm::sort(Errors);
  for (const FunctionDecl *F : Unit.Functions) {
    CharSourceRange Range = SM.getExpansionRange(F->getSourceRange());
    auto Error = llvm::partition_point(
        Errors, [&](const auto &E) { return E.first < Range.getBegin(); });
    if (Error == Errors.end() || Range.getEnd() < Error->first)
      continue;
    Failed[F] = Error->second;
    // The engine relies on no body that the linker may replace.
    if (llvm::Function *Symbol = symbolOf(*F); Symbol && !Symbol->empty()) {
      Symbol->setLinkage(llvm::GlobalValue::LinkOnceAnyLinkage);
      Symbol->setDSOLocal(false);
    }
  }
}

const Decl *Generator::declOf(const llvm::GlobalValue &G) const {
  return Annotations->declarationFor(madeFor(G));
}

llvm::Function *Generator::symbolOf(const FunctionDecl &F) const {
  if (!hasCode(F))
    return nullptr;
  return module().getFunction(Emitter->GetMangledName(variantWithBody(F)));
}

bool Generator::takesVTT(const FunctionDecl &F,
                         const llvm::Function &Symbol) const {
  if (!isa<CXXConstructorDecl, CXXDestructorDecl>(F) ||
      !cast<CXXMethodDecl>(F).getParent()->getNumVBases() ||
      !Context.getTargetInfo().getCXXABI().isItaniumFamily())
    return false;
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F);
  return Symbol.getName() ==
         Emitter->GetMangledName(Constructor
                                     ? GlobalDecl(Constructor, Ctor_Base)
                                     : variantWithBody(F));
}

StringRef Generator::errorIn(const FunctionDecl &F) const {
  return Failed.lookup(&F);
}

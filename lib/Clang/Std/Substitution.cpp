//===- Substitution.cpp - Puts models in the library's place --------------===//

#include "Substitution.h"
#include "../BodyIndex.h"
#include "../LateParser.h"
#include "Binding.h"
#include "Inlining.h"
#include "refute/Basic/Containers.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace refute;

/// Whether \p F is a part of a class that does not have the library's layout.
bool Substitution::mustBeReplaced(const FunctionDecl &F) {
  const CxxClass *Kind = Classes.find(ownerOf(F));
  return Kind && Kind->isReplaced() && !F.isStatic() && !Kept.contains(&F);
}

/// To generate the code that models replace would take most of the time.
void Substitution::hideBodies() {
  auto Hide = [&](const FunctionDecl *Named) {
    const FunctionDecl *F = Named && !Named->isFromASTFile() ? Named : nullptr;
    if (F && F->doesThisDeclarationHaveABody() &&
        (Broken.contains(F) || mustBeReplaced(*F)))
      Hidden.try_emplace(const_cast<FunctionDecl *>(F), F->getBody());
  };
  for (; SeenEvents != Unit.Events.size(); ++SeenEvents)
    Hide(dyn_cast<FunctionDecl>(Unit.Events[SeenEvents].D));
  for (; SeenUsed != Unit.Used.size(); ++SeenUsed)
    Hide(Unit.Used[SeenUsed]);
  for (FunctionDecl *F : Hidden.keys())
    if (!Kept.contains(F))
      F->setBody(nullptr);
}

/// Sema would instantiate them a second time.
void Substitution::showBodies() {
  for (auto [F, Body] : Hidden)
    F->setBody(Body);
}

const FunctionDecl *Substitution::declOf(const llvm::Function &F) const {
  return dyn_cast_or_null<FunctionDecl>(Lowered.declOf(F));
}

SmallVector<const FunctionDecl *> Substitution::newlyNamed() {
  SmallVector<const FunctionDecl *> Named;
  for (const llvm::Function &Symbol : Lowered.module())
    if (const FunctionDecl *F =
            SeenSymbols.insert(&Symbol).second ? declOf(Symbol) : nullptr)
      if ((modelledClassOf(*F, Classes) || mustBeReplaced(*F)) &&
          Twins.try_emplace(F->getCanonicalDecl()).second)
        Named.push_back(F);
  return Named;
}

void Substitution::bind(const FunctionDecl &F) {
  FunctionDecl *Twin = nullptr;
  if (modelledClassOf(F, Classes))
    Twin = bindToModel(Actions, Models, Classes, F,
                       (TwinPrefix + Twine(Bound++)).str());
  Actions.PerformPendingInstantiations();
  Twins[F.getCanonicalDecl()] = Twin;
}

/// Makes \p Real call \p Twin. Fails if the two pass their values differently.
static bool forward(llvm::Function &Real, llvm::Function &Twin) {
  // On some targets a constructor returns `this`.
  bool ReturnsThis =
      Twin.getReturnType()->isVoidTy() && Real.getReturnType()->isPointerTy();
  if (Real.getFunctionType()->params() != Twin.getFunctionType()->params() ||
      (Real.getReturnType() != Twin.getReturnType() && !ReturnsThis))
    return false;
  llvm::IRBuilder<> Builder(
      llvm::BasicBlock::Create(Real.getContext(), "", &Real));
  llvm::CallInst *Call = Builder.CreateCall(
      &Twin, SmallVector<llvm::Value *>(llvm::make_pointer_range(Real.args())));
  Call->setAttributes(
      Twin.getAttributes().removeFnAttributes(Real.getContext()));
  Call->setCallingConv(Twin.getCallingConv());
  if (Real.getReturnType()->isVoidTy())
    Builder.CreateRetVoid();
  else
    Builder.CreateRet(ReturnsThis ? static_cast<llvm::Value *>(Real.getArg(0))
                                  : Call);
  return true;
}

/// Whether \p F is given nothing that it could change.
static bool onlyReads(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return (!Method || Method->isConst()) &&
         llvm::all_of(F.parameters(), [](const ParmVarDecl *P) {
           QualType Target = P->getType()->getPointeeType();
           return Target.isNull() ? !P->getType()->isRecordType()
                                  : Target.isConstQualified();
         });
}

void Substitution::replaceBodies() {
  for (llvm::Function &Symbol : Lowered.module()) {
    const FunctionDecl *F = declOf(Symbol);
    if (!F)
      continue;
    const FunctionDecl *Twin = Twins.lookup(F->getCanonicalDecl());
    llvm::Function *Model = Twin ? Lowered.symbolOf(*Twin) : nullptr;
    bool IsLost = Models.contains(*F)
                      ? Symbol.isDeclaration() && !F->isExternC()
                      : mustBeReplaced(*F) || Broken.contains(F) ||
                            (!Symbol.isDeclaration() && isStandard(*F) &&
                             Classes.usesInternals(*F));
    if (!Model && !IsLost)
      continue;
    Symbol.deleteBody();
    Symbol.setComdat(nullptr);
    Symbol.removeFnAttr(llvm::Attribute::NoInline);
    if (Model && forward(Symbol, *Model)) {
      Symbol.setLinkage(F->isExternallyVisible()
                            ? llvm::GlobalValue::LinkOnceODRLinkage
                            : llvm::GlobalValue::InternalLinkage);
      continue;
    }
    Symbol.addFnAttr(UnmodelledAttribute);
    if (onlyReads(*F) && !Symbol.hasStructRetAttr())
      Symbol.setOnlyReadsMemory();
  }
}

/// A string that the compiler has initialised has the library's layout.
void Substitution::forgetConstantStrings() {
  for (llvm::GlobalVariable &G : Lowered.module().globals()) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(Lowered.declOf(G));
    if (!Variable || !G.hasInitializer() ||
        !Classes.holdsString(Variable->getType()) ||
        (G.getInitializer()->isNullValue() &&
         !Variable->hasConstantInitialization()))
      continue;
    G.setConstant(false);
    G.setExternallyInitialized(true);
  }
}

/// Whether code can be generated for the body of \p F.
static bool isSound(const FunctionDecl &F) {
  std::deque<StmtNode> Nodes;
  appendNodes(F.getBody(), Nodes);
  return llvm::none_of(Nodes, [](const StmtNode &N) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(N.S))
      return llvm::any_of(Declaration->decls(),
                          std::mem_fn(&Decl::isInvalidDecl));
    return isa<Expr>(N.S) && cast<Expr>(N.S)->containsErrors();
  });
}

void Substitution::run(SemaAccess WithSema) {
  hideBodies();
  Lowered.emit(Unit);
  if (!Classes.hasLibrary())
    return Lowered.complete(Unit);

  for (auto Named = newlyNamed(); !Named.empty(); Named = newlyNamed()) {
    showBodies();
    for (const FunctionDecl *F : Named) {
      size_t Before = Unit.Events.size();
      DiagnosticErrorTrap Errors(Actions.getDiagnostics());
      WithSema([&] {
        llvm::SaveAndRestore FileScope(Actions.TUScope, fileScope(Actions));
        llvm::SaveAndRestore NoGuesses(Actions.DisableTypoCorrection, true);
        bind(*F);
      });
      // What was instantiated meanwhile may be incomplete.
      if (Errors.hasErrorOccurred()) {
        Twins[F->getCanonicalDecl()] = nullptr;
        for (SemaEvent E : ArrayRef(Unit.Events).drop_front(Before))
          if (const auto *Made = dyn_cast<FunctionDecl>(E.D);
              Made && !isSound(*Made))
            Broken.insert(Made);
      }
      if (const FunctionDecl *Body = F->getDefinition();
          !Twins[F->getCanonicalDecl()] && Body && mustBeReplaced(*F) &&
          !isa<CXXConstructorDecl, CXXDestructorDecl>(F) &&
          !Body->isDefaulted() && !Classes.usesInternals(*Body))
        Kept.insert_range(F->redecls());
    }
    hideBodies();
    for (const FunctionDecl *F : Named)
      if (FunctionDecl *Twin = Twins[F->getCanonicalDecl()])
        Lowered.request(*Twin);
      else if (Kept.contains(F))
        Lowered.request(*F->getDefinition());
    Lowered.emit(Unit);
  }
  Lowered.complete(Unit);
  showBodies();

  llvm::TimeTraceScope Trace("Refute inline models");
  replaceBodies();
  forgetConstantStrings();
  inlineModels(Lowered, Models, [&](const FunctionDecl &F) {
    return Twins.lookup(F.getCanonicalDecl()) != nullptr;
  });
}

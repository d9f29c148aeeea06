//===- Definitions.cpp - What a translation unit defines ------------------===//

#include "Definitions.h"
#include "BodyIndex.h"
#include "Spans.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Basic/Limits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"
#include <cstring>

using namespace clang;
using namespace refute;

bool refute::isUsers(const Decl &D) {
  return !D.isImplicit() && D.getLocation().isValid() &&
         !D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation());
}

bool refute::hasCode(const FunctionDecl &F) {
  return !F.isTemplated() && !F.isImmediateFunction();
}

/// Whether only code that is visible here can name \p F.
static bool isHidden(const FunctionDecl &F) {
  if (!F.isExternallyVisible() || isLambdaCallOperator(&F) ||
      F.getParentFunctionOrMethod())
    return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && Method->isVirtual())
    return false;
  for (const Decl *Member = &F; Member;
       Member = dyn_cast<CXXRecordDecl>(Member->getDeclContext()))
    if (Member->getAccess() == AS_private)
      return true;
  return false;
}

bool refute::isInHeader(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  SourceLocation Loc = SM.getExpansionLoc(D.getLocation());
  return !SM.isInMainFile(Loc) &&
         !llvm::is_contained({".c", ".cc", ".cpp", ".cxx"},
                             llvm::sys::path::extension(SM.getFilename(Loc)));
}

/// Whether \p F is an inline function, or a member of a class, that no header
/// declares.
static bool isLocalToSource(const FunctionDecl &F) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F)) {
    const CXXRecordDecl *Class = Method->getParent();
    const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
    return !Method->isVirtual() && !isInHeader(Pattern ? *Pattern : *Class);
  }
  return F.getASTContext().GetGVALinkageForFunction(&F) == GVA_DiscardableODR &&
         !F.isTemplateInstantiation() && !isInHeader(*F.getFirstDecl());
}

FunctionRole Definitions::roleOf(const FunctionDecl &F) const {
  if (!isUsers(F) || F.isDefaulted())
    return FunctionRole::Library;
  return isHidden(F) || (ImplementsHeader && isLocalToSource(F))
             ? FunctionRole::Helper
             : FunctionRole::Entry;
}

std::string refute::displayName(const NamedDecl &D) {
  if (const auto *F = dyn_cast<FunctionDecl>(&D);
      F && isLambdaCallOperator(F)) {
    const auto *Outer = dyn_cast_or_null<NamedDecl>(
        F->getParent()->getParent()->getNonTransparentContext());
    return isa_and_present<FunctionDecl>(Outer)
               ? displayName(*Outer) + "::lambda"
               : "lambda";
  }
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(
          D.getDeclContext()->getEnclosingNamespaceContext());
      Namespace && Namespace->getName() == "__refute")
    return refute::diag::TheLibrary;
  PrintingPolicy Policy = D.getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  D.getNameForDiagnostic(OS, Policy, /*Qualified=*/true);
  return Name;
}

SourceSpan refute::nameSpan(const NamedDecl &D) {
  const ASTContext &Context = D.getASTContext();
  return spanOf(Context,
                Context.getSourceManager().getFileLoc(D.getLocation()));
}

/// The body of the lambda whose type is \p Class; null for any other class.
static FunctionDecl *lambdaBody(const CXXRecordDecl *Class) {
  return Class && Class->isLambda() ? Class->getLambdaCallOperator() : nullptr;
}

void Definitions::addFunction(SemaEvent::KindType Kind, FunctionDecl &F) {
  if (!isUsers(F)) {
    // The generator finds the bodies inside a class by itself.
    if (Kind == SemaEvent::TopLevel && (F.isUsed() || F.isReferenced()))
      Events.push_back({Kind, &F});
    return;
  }
  Events.push_back({Kind, &F});
  if (!F.doesThisDeclarationHaveABody() || F.isDefaulted())
    return;
  if (!ImplementsHeader && !F.isFirstDecl())
    ImplementsHeader = isUsers(*F.getFirstDecl()) &&
                       isInHeader(*F.getFirstDecl()) && !isInHeader(F);
  // Sema announces no lambdas. Those in a template are part of it.
  size_t Next = Functions.size();
  for (Functions.push_back(&F); Next < Functions.size(); ++Next)
    if (hasCode(*Functions[Next]))
      for (Decl *Local : Functions[Next]->noload_decls())
        if (FunctionDecl *Body = lambdaBody(dyn_cast<CXXRecordDecl>(Local)))
          Functions.push_back(Body);
}

void Definitions::add(SemaEvent E) {
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(E.D)) {
    for (Decl *Member : cast<DeclContext>(E.D)->noload_decls())
      add({E.Kind, Member});
    return;
  }
  if (FunctionDecl *F = E.D->getAsFunction())
    return addFunction(E.Kind, *F);
  if (isa<CXXRecordDecl, ClassTemplateDecl>(E.D) && isUsers(*E.D))
    addMemberTemplates(*E.D);
  if (isa<TypedefNameDecl, TemplateDecl, UsingDecl, UsingShadowDecl, EnumDecl,
          ImportDecl, FileScopeAsmDecl>(E.D))
    return;
  bool Users = isUsers(*E.D);
  if (Users || (E.Kind != SemaEvent::VTable && E.D->isReferenced()))
    Events.push_back(E);
  if (Users)
    addVariables(*E.D);
}

/// What Clang declares by itself, as `operator new`, counts as the main file's.
static FileID fileOf(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return D.getLocation().isValid()
             ? SM.getFileID(SM.getExpansionLoc(D.getLocation()))
             : SM.getMainFileID();
}

/// Whether \p F divides by an integer that it is given.
static bool dividesByParameter(const FunctionDecl &F) {
  if (llvm::none_of(F.parameters(), [](const ParmVarDecl *P) {
        return P->getType()->isIntegerType();
      }))
    return false;
  std::deque<StmtNode> Nodes;
  appendNodes(F.getBody(), Nodes);
  return llvm::any_of(Nodes, [](const StmtNode &N) {
    const auto *Operation = dyn_cast<BinaryOperator>(N.S);
    return Operation && Operation->getType()->isIntegerType() &&
           llvm::is_contained({BO_Div, BO_Rem, BO_DivAssign, BO_RemAssign},
                              Operation->getOpcode()) &&
           isa_and_present<ParmVarDecl>(
               Operation->getRHS()->getReferencedDeclOfCallee());
  });
}

bool Definitions::isOnDemand(const Decl &D) const {
  if (!OwnHeaders || OwnHeaders->contains(fileOf(D)) || !isInHeader(D))
    return false;
  // Such functions are few, and often fail.
  const auto *F = dyn_cast<FunctionDecl>(&D);
  return !F || !dividesByParameter(*F);
}

void Definitions::leaveOutUnused() {
  llvm::DenseSet<FileID> Implemented;
  for (const FunctionDecl *F : Functions)
    if (!isInHeader(*F))
      Implemented.insert(fileOf(*F->getFirstDecl()));
  // A file that defines nothing is compiled for the sake of its headers.
  if (Implemented.empty())
    return;
  OwnHeaders = std::move(Implemented);
  for (const FunctionDecl *F : Functions)
    if (hasCode(*F) && !F->isUsed() && isOnDemand(*F) &&
        !F->getASTContext().DeclMustBeEmitted(F))
      LeftOut.insert(F);
  if (LeftOut.size() <= limit::UnusedFunctions) {
    OwnHeaders.reset();
    LeftOut.clear();
  }
  llvm::erase_if(Functions, [&](const Decl *F) { return LeftOut.contains(F); });
  llvm::erase_if(Events, [&](SemaEvent E) { return LeftOut.contains(E.D); });
}

/// Sema announces none that is defined in its class.
void Definitions::addMemberTemplates(const Decl &D) {
  const auto *Template = dyn_cast<TemplateDecl>(&D);
  Decl *Pattern = Template ? Template->getTemplatedDecl() : nullptr;
  if (auto *F = dyn_cast_or_null<FunctionDecl>(Pattern);
      F && F->doesThisDeclarationHaveABody())
    Functions.push_back(F);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Pattern ? Pattern : &D))
    for (const Decl *Member : Class->noload_decls())
      addMemberTemplates(*Member);
}

void Definitions::addVariables(const Decl &D) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    for (const Decl *Member : Class->noload_decls())
      addVariables(*Member);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || !Variable->hasInit() || Variable->isTemplated())
    return;
  Variables.push_back(Variable);
  if (FunctionDecl *Body =
          lambdaBody(Variable->getType()->getAsCXXRecordDecl());
      Body && isUsers(*Body))
    Functions.push_back(Body);
}

namespace {

class SkipWatcher : public PPCallbacks {
public:
  SkipWatcher(const SourceManager &SM, std::vector<SourceLocation> &Skipped)
      : SM(SM), Skipped(Skipped) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    SourceLocation Loc = Range.getBegin();
    // No build has what is under `#if 0`.
    if (!SM.isInSystemHeader(Loc) &&
        std::strncmp(SM.getCharacterData(Loc), "#if 0", 5) != 0)
      Skipped.insert(llvm::upper_bound(Skipped, Loc), Loc);
  }

private:
  const SourceManager &SM;
  std::vector<SourceLocation> &Skipped;
};

} // namespace

void Definitions::watch(Preprocessor &PP) {
  PP.addPPCallbacks(
      std::make_unique<SkipWatcher>(PP.getSourceManager(), Skipped));
}

bool Definitions::hasUserCode() const {
  return !Functions.empty() || llvm::any_of(Variables, [](const VarDecl *V) {
    return V->getLangOpts().CPlusPlus && !V->hasConstantInitialization();
  });
}

llvm::SetVector<const FunctionDecl *> Definitions::uninstantiated() const {
  llvm::DenseSet<const FunctionDecl *> Patterns;
  for (const FunctionDecl *F : Functions)
    Patterns.insert(F->getTemplateInstantiationPattern());
  return {llvm::from_range,
          llvm::make_filter_range(Functions, [&](const FunctionDecl *F) {
            return F->isTemplated() && !Patterns.contains(F);
          })};
}

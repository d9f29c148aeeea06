//===- UnseenCallers.cpp - Helpers with callers out of sight --------------===//

#include "UnseenCallers.h"
#include "BodyIndex.h"
#include "Definitions.h"
#include "Generator.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/IR/Function.h"

using namespace clang;
using namespace refute;

DeclarationName refute::nameIn(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return Name->getNameInfo().getName();
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return Member->getMemberNameInfo().getName();
  if (const auto *Candidates = dyn_cast<OverloadExpr>(&S))
    return Candidates->getName();
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&S))
    return Member->getMember();
  if (const auto *Name = dyn_cast<DependentScopeDeclRefExpr>(&S))
    return Name->getDeclName();
  return {};
}

static llvm::DenseSet<DeclarationName>
namesInUnusedTemplates(const Definitions &Unit) {
  llvm::DenseSet<DeclarationName> Names;
  for (const FunctionDecl *F : Unit.uninstantiated()) {
    std::deque<StmtNode> Nodes = BodyIndex(*F).nodes();
    for (size_t Next = 0; Next != Nodes.size(); ++Next) {
      if (const auto *Lambda = dyn_cast<LambdaExpr>(Nodes[Next].S))
        appendNodes(Lambda->getBody(), Nodes);
      else if (DeclarationName Name = nameIn(*Nodes[Next].S))
        Names.insert(Name);
    }
  }
  return Names;
}

/// Adds the names in the constants that are only lowered where they are used.
static void addNamesInConstants(const Definitions &Unit,
                                llvm::DenseSet<DeclarationName> &Names) {
  for (const VarDecl *Variable : Unit.Variables)
    if (Variable->isInline() && Variable->isStaticDataMember()) {
      BodyIndex Value(*Variable);
      for (const StmtNode &N : Value.nodes())
        if (const auto *Unary = dyn_cast<UnaryOperator>(N.S);
            Unary && Unary->getOpcode() == UO_AddrOf)
          if (DeclarationName Name = nameIn(*Unary->getSubExpr()))
            Names.insert(Name);
    }
}

/// Whether other files can get an object of the unnamed or local class of \p F.
static bool isHandedOut(const Definitions &Unit, const FunctionDecl &F) {
  if (!isa<CXXMethodDecl>(F) || F.getAccess() == AS_private)
    return false;
  const auto *Outer =
      dyn_cast_or_null<FunctionDecl>(F.getParentFunctionOrMethod());
  if (!Outer)
    return cast<CXXMethodDecl>(F).getParent()->isLambda() &&
           F.isExternallyVisible();
  return Outer->getDeclaredReturnType()->getContainedDeducedType() &&
         !Outer->getReturnType()->isBuiltinType() &&
         (Unit.roleOf(*Outer) == FunctionRole::Entry ||
          isHandedOut(Unit, *Outer));
}

/// Whether \p D, a member or a friend of a class, stands for code that is not
/// in this file.
static bool isUnseen(const Decl *D) {
  if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    const auto *F = dyn_cast_or_null<FunctionDecl>(Friend->getFriendDecl());
    return !F || !F->isDefined();
  }
  if (D->isImplicit())
    return false;
  if (const auto *Template = dyn_cast<TemplateDecl>(D))
    return Template->getTemplatedDecl() &&
           isUnseen(Template->getTemplatedDecl());
  if (const auto *F = dyn_cast<FunctionDecl>(D)) {
    const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
    return !(Pattern ? Pattern : F)->isDefined() && !F->isDefaulted() &&
           !F->isPureVirtual();
  }
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return !Variable->getAnyInitializer() && !Variable->getDefinition();
  const auto *Nested = dyn_cast<CXXRecordDecl>(D);
  return Nested &&
         (!Nested->hasDefinition() || hasUnseenCode(*Nested->getDefinition()));
}

bool refute::hasUnseenCode(const CXXRecordDecl &Class) {
  return llvm::any_of(Class.decls(), isUnseen);
}

void refute::markUnseenCallers(const Definitions &Unit,
                               const Generator &Lowered) {
  llvm::DenseSet<DeclarationName> Named = namesInUnusedTemplates(Unit);
  addNamesInConstants(Unit, Named);
  llvm::DenseMap<const CXXRecordDecl *, bool> IsOpen;
  // A private class is open to the code of the classes around it.
  auto IsInOpenClass = [&](const FunctionDecl &F) {
    for (const auto *Class = dyn_cast<CXXRecordDecl>(F.getParent());
         Class && F.isExternallyVisible();
         Class = dyn_cast<CXXRecordDecl>(Class->getParent())) {
      auto [Known, IsNew] = IsOpen.try_emplace(Class);
      if (IsNew)
        Known->second = hasUnseenCode(*Class);
      if (Known->second)
        return true;
    }
    return false;
  };
  for (const FunctionDecl *F : Unit.Functions)
    if (Named.contains(F->getDeclName()) || isHandedOut(Unit, *F) ||
        (Unit.roleOf(*F) == FunctionRole::Helper && IsInOpenClass(*F)))
      if (llvm::Function *Symbol = Lowered.symbolOf(*F))
        Symbol->addFnAttr(UnseenCallersAttribute);
}

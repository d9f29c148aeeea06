//===- UnseenCallers.cpp - Helpers with callers out of sight --------------===//

#include "UnseenCallers.h"
#include "BodyIndex.h"
#include "Definitions.h"
#include "Generator.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/IR/Function.h"

using namespace clang;
using namespace refute;

/// The name that \p S uses, which need not have been resolved.
static DeclarationName nameIn(const Stmt &S) {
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
    std::deque<Node> Nodes = BodyIndex(*F).nodes();
    for (size_t Next = 0; Next != Nodes.size(); ++Next) {
      if (const auto *Lambda = dyn_cast<LambdaExpr>(Nodes[Next].S))
        appendNodes(Lambda->getBody(), Nodes);
      else if (DeclarationName Name = nameIn(*Nodes[Next].S))
        Names.insert(Name);
    }
  }
  return Names;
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

void refute::markUnseenCallers(const Definitions &Unit,
                               const Generator &Lowered) {
  llvm::DenseSet<DeclarationName> Named = namesInUnusedTemplates(Unit);
  for (const FunctionDecl *F : Unit.Functions)
    if (Named.contains(F->getDeclName()) || isHandedOut(Unit, *F))
      if (llvm::Function *Symbol = Lowered.symbolOf(*F))
        Symbol->addFnAttr(UnseenCallersAttribute);
}

//===- Preconditions.cpp - What the library requires, unchecked -----------===//

#include "Preconditions.h"
#include "Classes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace refute;

static bool isPartial(const FunctionDecl &F) {
  static constexpr llvm::StringLiteral Names[] = {
#define REFUTE_PARTIAL_MEMBER(Id, Name) Name,
#include "refute/Basic/CxxLibrary.inc"
  };
  // A `*` with two operands is a product.
  return isa<CXXMethodDecl>(F) && isStandard(F) &&
         (F.getOverloadedOperator() != OO_Star || F.param_empty()) &&
         llvm::is_contained(Names, F.getNameAsString());
}

/// Whether \p Class, or a base of it, declares a `difference_type` and a `*`.
static bool isIterator(const CXXRecordDecl *Class) {
  Class = Class ? Class->getDefinition() : nullptr;
  if (!Class)
    return false;
  DeclarationName Star =
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Star);
  return Class->hasMemberName(Star) &&
         Class->hasMemberName(
             &Class->getASTContext().Idents.get("difference_type"));
}

static bool isIterator(const ParmVarDecl *Parameter) {
  return isIterator(
      Parameter->getType().getNonReferenceType()->getAsCXXRecordDecl());
}

/// Whether \p F moves an iterator, or takes the distance between two.
static bool isIteratorArithmetic(const FunctionDecl &F) {
  if (!llvm::is_contained({OO_Plus, OO_Minus, OO_PlusEqual, OO_MinusEqual,
                           OO_PlusPlus, OO_MinusMinus},
                          F.getOverloadedOperator()))
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return Method ? isIterator(Method->getParent())
                : llvm::any_of(F.parameters(), [](const ParmVarDecl *P) {
                    return isIterator(P);
                  });
}

/// Whether the template \p F takes an iterator or a pointer by value.
static bool takesIterator(const FunctionDecl &F) {
  const FunctionTemplateDecl *Template = F.getPrimaryTemplate();
  if (!Template)
    return false;
  for (auto [Given, Declared] :
       llvm::zip(F.parameters(), Template->getTemplatedDecl()->parameters()))
    if (Declared->getType()->isTemplateTypeParmType() &&
        (Given->getType()->isObjectPointerType() || isIterator(Given)))
      return true;
  return false;
}

/// Whether \p Scope is in `std::ranges`.
static bool isInRanges(const DeclContext *Scope) {
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope);
        Space && Space->isInStdNamespace() && Space->getName() == "ranges")
      return true;
  return false;
}

std::string refute::algorithmName(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  if (!Method) {
    static constexpr llvm::StringLiteral Names[] = {
#define REFUTE_PARTIAL_FUNCTION(Id, Name) Name,
#include "refute/Basic/CxxLibrary.inc"
    };
    bool Counts = F.getIdentifier() && isStandard(F) &&
                  (llvm::is_contained(Names, F.getName()) || takesIterator(F));
    return Counts ? "std::" + F.getNameAsString() : "";
  }
  // Those of `std::ranges` are objects. Their classes are called `__sort_fn`,
  // `__sort` or `__sort::__fn`, and all take a projection or a second operand.
  const NamedDecl *Owner = Method->getParent();
  if (F.getOverloadedOperator() != OO_Call || F.param_size() < 2 ||
      !Owner->getIdentifier() || !isInRanges(Owner->getDeclContext()))
    return "";
  if (Owner->getName() == "__fn")
    Owner = cast<NamedDecl>(Owner->getDeclContext());
  StringRef Name = Owner->getName().ltrim('_');
  Name.consume_back("_fn");
  return "std::ranges::" + Name.lower();
}

bool refute::hasUncheckedPrecondition(const FunctionDecl &F, bool HasModel) {
  // The model of an iterator of a list or a map only knows the end.
  if (HasModel)
    return F.getOverloadedOperator() == OO_MinusMinus;
  return isPartial(F) || (isStandard(F) && isIteratorArithmetic(F)) ||
         !algorithmName(F).empty();
}

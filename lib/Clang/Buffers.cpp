//===- Buffers.cpp - Parameters that are declared as buffers --------------===//

#include "Buffers.h"
#include "Generator.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace refute;

namespace {
/// A number of bytes: Unit, times the value of Count if there is one.
struct DeclaredSize {
  const ParmVarDecl *Count;
  uint64_t Unit;
};
} // namespace

static std::optional<DeclaredSize> declaredExtent(const ParmVarDecl &P) {
  const ASTContext &Context = P.getASTContext();
  const ArrayType *Array = Context.getAsArrayType(P.getOriginalType());
  if (!Array || Array->getElementType()->isIncompleteType() ||
      !Array->getElementType()->isConstantSizeType())
    return std::nullopt;
  auto Bytes = [&](const Type *T) {
    return uint64_t(Context.getTypeSizeInChars(T).getQuantity());
  };
  // Without `static`, a constant is often written where callers pass less.
  if (isa<ConstantArrayType>(Array) &&
      Array->getSizeModifier() == ArraySizeModifier::Static)
    return DeclaredSize{nullptr, Bytes(Array)};
  const auto *Variable = dyn_cast<VariableArrayType>(Array);
  const Expr *Size = Variable ? Variable->getSizeExpr() : nullptr;
  const auto *Name =
      Size ? dyn_cast<DeclRefExpr>(Size->IgnoreParenImpCasts()) : nullptr;
  const auto *Count = Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
  if (!Count || Count->getDeclContext() != P.getDeclContext())
    return std::nullopt;
  return DeclaredSize{Count, Bytes(Array->getElementType().getTypePtr())};
}

static bool isPointerToBytes(QualType T) {
  QualType Element = T->isPointerType() ? T->getPointeeType() : QualType();
  return !Element.isNull() && Element.isConstQualified() &&
         (Element->isCharType() || Element->isChar8Type() ||
          Element->isStdByteType());
}

/// \p F is one of the declarations of \p Symbol.
static void mark(const FunctionDecl &F, llvm::Function &Symbol, Host &Facts) {
  auto ArgumentOf = [&](const ParmVarDecl &P) -> llvm::Argument * {
    // `this` comes before the others.
    ArrayRef<SourceParameter> All = Facts.function(Symbol).Parameters;
    if (All.size() < F.getNumParams())
      return nullptr;
    const SourceParameter &Passed =
        All.take_back(F.getNumParams())[P.getFunctionScopeIndex()];
    if (Passed.Pieces.size() != 1 || Passed.IsIndirect)
      return nullptr;
    auto [Number, Offset] = Passed.Pieces.front();
    return Symbol.getArg(Number);
  };
  for (const ParmVarDecl *P : F.parameters()) {
    if (F.doesThisDeclarationHaveABody() && Symbol.hasExternalLinkage() &&
        !Symbol.isDeclaration() && isPointerToBytes(P->getType()))
      if (llvm::Argument *Pointer = ArgumentOf(*P))
        Pointer->addAttr(
            llvm::Attribute::get(Symbol.getContext(), BytesAttribute));
    std::optional<DeclaredSize> Size = declaredExtent(*P);
    llvm::Argument *Pointer = Size ? ArgumentOf(*P) : nullptr;
    if (!Pointer || !Size->Unit)
      continue;
    llvm::Argument *Count = Size->Count ? ArgumentOf(*Size->Count) : nullptr;
    if (Count || !Size->Count)
      Pointer->addAttr(llvm::Attribute::get(
          Symbol.getContext(), HoldsAttribute,
          (Twine(Count ? int(Count->getArgNo()) : -1) + "," + Twine(Size->Unit))
              .str()));
  }
}

void refute::markBuffers(const Generator &Lowered, Host &Facts) {
  for (llvm::Function &Symbol : Lowered.module())
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(Lowered.declOf(Symbol)))
      for (const FunctionDecl *Declaration : F->redecls())
        mark(*Declaration, Symbol, Facts);
}

//===- Buffers.cpp - Parameters that are declared as buffers --------------===//

#include "Buffers.h"
#include "Generator.h"
#include "refute/Basic/Containers.h"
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

/// A span or a string_view that arrives as two arguments is a buffer.
static void markView(const SourceParameter &Passed, QualType Element,
                     llvm::Function &Symbol, const ASTContext &Context) {
  llvm::Argument *Pointer = Symbol.getArg(Passed.Pieces[0].ArgNo),
                 *Count = Symbol.getArg(Passed.Pieces[1].ArgNo);
  if (Count->getType()->isPointerTy())
    std::swap(Pointer, Count);
  if (!Pointer->getType()->isPointerTy() || !Count->getType()->isIntegerTy() ||
      Element->isIncompleteType())
    return;
  uint64_t Unit = Context.getTypeSizeInChars(Element).getQuantity();
  unsigned Width = Count->getType()->getIntegerBitWidth();
  llvm::LLVMContext &IR = Symbol.getContext();
  Pointer->addAttr(llvm::Attribute::get(
      IR, HoldsAttribute,
      (Twine(Count->getArgNo()) + "," + Twine(Unit)).str()));
  Count->addAttr(llvm::Attribute::get(IR, ContainerAttribute));
  Count->addAttr(llvm::Attribute::get(
      IR, llvm::Attribute::Range,
      llvm::ConstantRange(
          llvm::APInt(Width, 0),
          llvm::APInt(Width,
                      mostContainerBytes(Width) / std::max<uint64_t>(Unit, 1) +
                          1))));
}

/// Whether \p Element is a scalar, or a map's pair of two.
static bool isScalars(QualType Element) {
  const CXXRecordDecl *Pair = Element->getAsCXXRecordDecl();
  if (!Pair || !Pair->isInStdNamespace() || Pair->getName() != "pair" ||
      !Pair->hasDefinition())
    return Element->isScalarType();
  return llvm::all_of(Pair->fields(), [](const FieldDecl *Part) {
    return Part->getType()->isScalarType();
  });
}

static void markContainers(const FunctionDecl &F, llvm::Function &Symbol,
                           Host &Facts, CxxClasses &Classes) {
  for (const ParmVarDecl *P : F.parameters()) {
    QualType Type = P->getType(), Target = Type->getPointeeType();
    const CXXRecordDecl *Class =
        (Target.isNull() ? Type : Target)->getAsCXXRecordDecl();
    const CxxClass *Kind = Classes.find(Class);
    if (!Kind || !Class->hasDefinition() ||
        !(Kind->isContainer() || Kind->Layout == CxxLayout::View))
      continue;
    const SourceParameter &Passed =
        ArrayRef(Facts.function(Symbol).Parameters)
            .take_back(F.getNumParams())[P->getFunctionScopeIndex()];
    QualType Element = elementOf(*Class);
    if (Passed.Pieces.size() == 2)
      markView(Passed, Element, Symbol, F.getASTContext());
    else if (Passed.Pieces.size() == 1 &&
             (Passed.IsIndirect || !Target.isNull()))
      Symbol.addParamAttr(
          Passed.Pieces[0].ArgNo,
          llvm::Attribute::get(Symbol.getContext(), ContainerAttribute,
                               isScalars(Element) ? "scalars" : ""));
  }
}

void refute::markBuffers(const Generator &Lowered, Host &Facts) {
  for (llvm::Function &Symbol : Lowered.module()) {
    const auto *F = dyn_cast_or_null<FunctionDecl>(Lowered.declOf(Symbol));
    if (!F)
      continue;
    for (const FunctionDecl *Declaration : F->redecls())
      mark(*Declaration, Symbol, Facts);
    if (!Symbol.isDeclaration() && isUsers(*F))
      markContainers(*F, Symbol, Facts, Lowered.classes());
  }
}

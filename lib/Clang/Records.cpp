//===- Records.cpp - Marks the classes that guard their fields ------------===//

#include "Records.h"
#include "Definitions.h"
#include "FieldUses.h"
#include "Generator.h"
#include "UnseenCallers.h"
#include "refute/Basic/Records.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace refute;

/// Whether no other file can know the fields of \p Type: it is local, or
/// headers declare it and leave its definition to this file.
static bool isOpaque(const RecordDecl &Type) {
  if (isInHeader(Type))
    return false;
  if (Type.getASTContext().getLangOpts().CPlusPlus &&
      Type.isInAnonymousNamespace())
    return true;
  return isInHeader(*Type.getFirstDecl());
}

/// Whether \p Type is a struct of the user's as C has them, and others may know
/// it.
static bool isPublic(const RecordDecl &Type) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Type);
  return isUsers(Type) && !isOpaque(Type) && !Type.isDependentType() &&
         (!Class || Class->isCLike()) &&
         (Type.getIdentifier() || Type.getTypedefNameForAnonDecl());
}

namespace {
/// One record, and its marks.
class Marker {
public:
  Marker(const RecordDecl &Type, const Generator &Lowered);

  bool hasFields() const { return !Fields.empty(); }
  void markMembers(llvm::ArrayRef<const CXXMethodDecl *> Members);
  /// Returns the record's sealed fields by their offsets, in \p Into.
  void seal(FieldUses &Uses, llvm::DenseMap<uint64_t, unsigned> &Into);
  /// Tells the other modules what this one does to a public record.
  void publish(FieldUses &Uses,
               const llvm::DenseMap<uint64_t, unsigned> &Sealed);
  llvm::MDNode &node() const { return *Node; }

private:
  uint64_t offsetOf(const FieldDecl &Field) const {
    return Context.getFieldOffset(&Field) / Context.getCharWidth();
  }
  llvm::Constant *constantOf(const FieldDecl &Field, const Expr *Value);
  void
  addStandIn(MemberKind Kind,
             llvm::function_ref<llvm::Constant *(const FieldDecl &)> First);

  const RecordDecl &Type;
  const CXXRecordDecl *Class;
  const Generator &Lowered;
  ASTContext &Context;
  SmallVector<const FieldDecl *> Fields;
  Record Facts;
  llvm::MDNode *Node = nullptr;
};
} // namespace

static bool isCopied(const CXXRecordDecl &Class) {
  return Class.hasTrivialCopyAssignment() || Class.hasTrivialMoveAssignment() ||
         Class.hasTrivialCopyConstructor() ||
         Class.hasTrivialMoveConstructor() ||
         llvm::any_of(Class.methods(), [](const CXXMethodDecl *Method) {
           return Method->getOverloadedOperator() == OO_Equal &&
                  Method->isDefaulted() && Method->isUsed();
         });
}

Marker::Marker(const RecordDecl &Type, const Generator &Lowered)
    : Type(Type), Class(dyn_cast<CXXRecordDecl>(&Type)), Lowered(Lowered),
      Context(Lowered.context()) {
  Facts.IsPublic = isPublic(Type);
  bool HasAll = Facts.IsPublic || isOpaque(Type);
  for (const FieldDecl *Field : Type.fields()) {
    QualType T = Field->getType();
    if ((HasAll || Field->getAccess() == AS_private) && !Field->isBitField() &&
        (T->isIntegralOrEnumerationType() || T->isPointerType()) &&
        !T->isBitIntType())
      Fields.push_back(Field);
  }
  if (Type.isUnion() || Fields.empty() ||
      (Class &&
       (Class->isLambda() || Class->getNumVBases() || hasUnseenCode(*Class)))) {
    Fields.clear();
    return;
  }
  Facts.Name = displayName(Type);
  Facts.Size = Context.getASTRecordLayout(&Type).getSize().getQuantity();
  Facts.IsPlain =
      !Class || Class->isAggregate() || Class->hasTrivialDefaultConstructor();
  Facts.IsCopied = !Class || isCopied(*Class);
  for (const FieldDecl *Field : Fields) {
    QualType T = Field->getType();
    Facts.Fields.push_back({Field->getNameAsString(), offsetOf(*Field),
                            Context.getTypeSize(T),
                            T->isSignedIntegerOrEnumerationType(),
                            T->isPointerType(), T.isVolatileQualified()});
  }
  Node = Facts.encode(Lowered.module().getContext());
}

/// What \p Field holds if \p Value initialises it, or zeros without one. Null
/// if that is no plain constant.
llvm::Constant *Marker::constantOf(const FieldDecl &Field, const Expr *Value) {
  QualType T = Field.getType();
  if (Field.isBitField() || !Context.getBaseElementType(T)->isScalarType() ||
      T->isIncompleteType() ||
      Context.getBaseElementType(T)->isMemberPointerType())
    return nullptr;
  llvm::Type *As = CodeGen::convertTypeForMemory(Lowered.internals(), T);
  const auto *List = dyn_cast_or_null<InitListExpr>(Value);
  if (!Value || isa<ImplicitValueInitExpr>(Value) ||
      (List && List->getNumInits() == 0))
    return llvm::Constant::getNullValue(As);
  Expr::EvalResult Result;
  if (T->isArrayType() || Value->isValueDependent() ||
      !Value->EvaluateAsRValue(Result, Context) || Result.HasSideEffects)
    return nullptr;
  if (Result.Val.isInt() && As->isIntegerTy())
    return llvm::ConstantInt::get(
        As, Result.Val.getInt().extOrTrunc(As->getIntegerBitWidth()));
  if (Result.Val.isFloat() && As->isFloatingPointTy())
    return llvm::ConstantFP::get(As, Result.Val.getFloat());
  return Result.Val.isLValue() && Result.Val.isNullPointer()
             ? llvm::Constant::getNullValue(As)
             : nullptr;
}

/// Adds a function that gives each field what \p First has for it.
void Marker::addStandIn(
    MemberKind Kind,
    llvm::function_ref<llvm::Constant *(const FieldDecl &)> First) {
  llvm::Module &M = Lowered.module();
  llvm::IRBuilder<> Builder(M.getContext());
  auto *F = llvm::Function::Create(
      llvm::FunctionType::get(Builder.getVoidTy(), Builder.getPtrTy(), false),
      llvm::GlobalValue::InternalLinkage, "refute.new", M);
  Builder.SetInsertPoint(llvm::BasicBlock::Create(M.getContext(), "", F));
  for (const FieldDecl *Field : Type.fields()) {
    llvm::Constant *Value = First(*Field);
    if (!Value)
      continue;
    llvm::Value *Address = Builder.CreateConstInBoundsGEP1_64(
        Builder.getInt8Ty(), F->getArg(0), offsetOf(*Field));
    if (Value->getType()->isArrayTy())
      Builder.CreateMemSet(Address, Builder.getInt8(0),
                           M.getDataLayout().getTypeAllocSize(Value->getType()),
                           llvm::Align());
    else
      Builder.CreateAlignedStore(Value, Address, llvm::Align());
  }
  Builder.CreateRetVoid();
  markMember(*F, *Node, Kind);
}

void Marker::markMembers(llvm::ArrayRef<const CXXMethodDecl *> Members) {
  if (!Class)
    return;
  auto KindOfConstructor = [&](AccessSpecifier Access, MemberKind IfPublic) {
    return Access == AS_public && !Class->isAbstract()
               ? IfPublic
               : MemberKind::Initializer;
  };
  for (const CXXMethodDecl *Member : Members) {
    llvm::Function *F = Lowered.symbolOf(*Member);
    if (!F || F->isDeclaration() || F->hasStructRetAttr())
      continue;
    if (isa<CXXConstructorDecl>(Member))
      markMember(
          *F, *Node,
          KindOfConstructor(Member->getAccess(), MemberKind::Constructor));
    else if (isa<CXXDestructorDecl>(Member))
      markMember(*F, *Node, MemberKind::Destructor);
    else if (Member->getAccess() == AS_public)
      markMember(*F, *Node, MemberKind::Method);
  }

  // An inherited constructor leaves the class's own fields as this one does.
  std::optional<AccessSpecifier> Provided;
  if (Class->hasInheritedConstructor())
    Provided = AS_private;
  if (Class->needsImplicitDefaultConstructor())
    Provided = AS_public;
  for (const CXXConstructorDecl *Constructor : Class->ctors()) {
    const FunctionDecl *Definition = Constructor->getDefinition();
    if (Constructor->isDefaultConstructor() && !Constructor->isDeleted() &&
        (Definition ? Definition : Constructor)->isDefaulted())
      Provided = Constructor->getAccess();
  }
  if (!Provided || Class->hasTrivialDefaultConstructor())
    return;
  addStandIn(KindOfConstructor(*Provided, MemberKind::DefaultConstructor),
             [&](const FieldDecl &Field) {
               const Expr *Value = Field.getInClassInitializer();
               return Value ? constantOf(Field, Value) : nullptr;
             });
}

void Marker::seal(FieldUses &Uses, llvm::DenseMap<uint64_t, unsigned> &Into) {
  constexpr unsigned MaxLists = 16;
  llvm::ArrayRef<const InitListExpr *> Lists = Uses.listsOf(Type);
  if (Lists.size() > MaxLists ||
      (!Lists.empty() &&
       ((Class && Class->getNumBases()) ||
        llvm::any_of(Type.fields(),
                     std::mem_fn(&FieldDecl::isUnnamedBitField)))))
    return;
  // Without a constructor, volatile fields may be the registers of a device.
  for (auto [Index, Field] : llvm::enumerate(Fields))
    if (Uses.isSealed(*Field) &&
        !(Facts.IsPlain && Field->getType().isVolatileQualified()))
      Into[offsetOf(*Field)] = Index;
  if (Into.empty() || !Facts.IsPlain || (Facts.IsPublic && !Uses.writes(Type)))
    return;
  addStandIn(MemberKind::Initializer, [&](const FieldDecl &Field) {
    return constantOf(Field, nullptr);
  });
  for (const InitListExpr *List : Lists)
    addStandIn(MemberKind::Initializer, [&](const FieldDecl &Field) {
      unsigned Index = Field.getFieldIndex();
      return constantOf(
          Field, Index < List->getNumInits() ? List->getInit(Index) : nullptr);
    });
}

void Marker::publish(FieldUses &Uses,
                     const llvm::DenseMap<uint64_t, unsigned> &Sealed) {
  llvm::Module &M = Lowered.module();
  if (!Facts.IsPublic)
    return;
  if (Sealed.empty())
    return listUnder(M, Facts.openKey());
  if (Uses.writes(Type))
    listUnder(M, Facts.writerKey());
  for (const Record::Field &Part : Facts.Fields)
    if (!Sealed.contains(Part.Offset))
      listUnder(M, Facts.openKey(Part.Name));
}

/// Adds the structs that \p D defines for this file alone.
static void addOpaque(const Decl &D,
                      llvm::SmallVectorImpl<const RecordDecl *> &Found) {
  const auto *Type = dyn_cast<RecordDecl>(&D);
  if (Type && Type->isThisDeclarationADefinition() && isUsers(*Type) &&
      !Type->isDependentType() && isOpaque(*Type))
    Found.push_back(Type);
}

void refute::markRecords(const Definitions &Unit, const Generator &Lowered,
                         Marking How) {
  bool MarksFields = How != Marking::Members;
  llvm::MapVector<const RecordDecl *, SmallVector<const CXXMethodDecl *>> Types;
  for (const FunctionDecl *F : Unit.Functions)
    if (const auto *Member = dyn_cast<CXXMethodDecl>(F);
        Member && Member->isImplicitObjectMemberFunction() && hasCode(*F) &&
        !Unit.isOnDemand(*Member->getParent()))
      Types[Member->getParent()].push_back(Member);
  SmallVector<const RecordDecl *> Opaque;
  for (const SemaEvent &E : Unit.Events)
    if (MarksFields)
      addOpaque(*E.D, Opaque);
  for (const RecordDecl *Type : Opaque)
    Types.try_emplace(Type);

  struct Sealed {
    llvm::MDNode *Of = nullptr;
    llvm::DenseMap<uint64_t, unsigned> Fields;
  };
  llvm::DenseMap<llvm::Type *, Sealed> ByLayout;
  std::optional<FieldUses> Uses;
  if (How == Marking::PublicFields)
    for (const RecordDecl *Type : Uses.emplace(Unit).records())
      if (isPublic(*Type))
        Types.try_emplace(Type);
  for (auto &[Type, Members] : Types) {
    Marker Own(*Type, Lowered);
    if (!Own.hasFields())
      continue;
    Own.markMembers(Members);
    if (!MarksFields)
      continue;
    if (!Uses)
      Uses.emplace(Unit);
    Sealed Marks;
    Marks.Of = &Own.node();
    Own.seal(*Uses, Marks.Fields);
    Own.publish(*Uses, Marks.Fields);
    if (Marks.Fields.empty())
      continue;
    auto *Layout = cast<llvm::StructType>(CodeGen::convertTypeForMemory(
        Lowered.internals(), Lowered.context().getCanonicalTagType(Type)));
    ByLayout[Layout] = Marks;
    // Without its tail padding, a class has a second layout.
    if (auto *AsBase = llvm::StructType::getTypeByName(
            Layout->getContext(), (Layout->getName() + ".base").str()))
      ByLayout[AsBase] = Marks;
  }
  if (ByLayout.empty())
    return;

  const llvm::DataLayout &Layout = Lowered.module().getDataLayout();
  for (llvm::Function &F : Lowered.module())
    for (llvm::Instruction &I : llvm::instructions(F)) {
      auto *Address = dyn_cast<llvm::GetElementPtrInst>(&I);
      auto Marks = Address && Address->getNumIndices() == 2
                       ? ByLayout.find(Address->getSourceElementType())
                       : ByLayout.end();
      if (Marks == ByLayout.end())
        continue;
      llvm::APInt Offset(Layout.getIndexTypeSizeInBits(I.getType()), 0);
      if (!Address->accumulateConstantOffset(Layout, Offset))
        continue;
      if (auto Field = Marks->second.Fields.find(Offset.getZExtValue());
          Field != Marks->second.Fields.end())
        markField(I, *Marks->second.Of, Field->second);
    }
}

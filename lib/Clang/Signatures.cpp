//===- Signatures.cpp - Types and parameters as the user wrote them -------===//

#include "Signatures.h"
#include "Generator.h"
#include "refute/Basic/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/RecordLayout.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace refute;
using CodeGen::ABIArgInfo;

SourceType *TypeTable::entryFor(QualType Type) {
  Type = Type.getUnqualifiedType();
  auto [Slot, IsNew] = Known.try_emplace(Type);
  if (IsNew) {
    Unfilled.emplace_back(&Entries.emplace_back(), Type);
    Slot->second = &Entries.back();
  }
  return Slot->second;
}

const SourceType *TypeTable::get(QualType Type) {
  const SourceType *Result = entryFor(Type);
  while (!Unfilled.empty()) {
    auto [Entry, Next] = Unfilled.pop_back_val();
    fill(*Entry, Next);
  }
  return Result;
}

namespace {

/// Finds the declarations that the user's code names as the size of an array.
struct ArraySizeFinder : DynamicRecursiveASTVisitor {
  void add(const Expr *Size) {
    if (const auto *Name = dyn_cast_if_present<DeclRefExpr>(
            Size ? Size->IgnoreParenCasts() : nullptr))
      Found.insert(Name->getDecl());
  }

  bool TraverseDecl(Decl *D) override {
    return !D ||
           D->getASTContext().getSourceManager().isInSystemHeader(
               D->getLocation()) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitArrayTypeLoc(ArrayTypeLoc Array) override {
    add(Array.getSizeExpr());
    return true;
  }
  bool VisitCXXNewExpr(CXXNewExpr *New) override {
    add(New->getArraySize().value_or(nullptr));
    return true;
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Use) override {
    const TemplateDecl *Template =
        Use.getTypePtr()->getTemplateName().getAsTemplateDecl();
    if (Template && Template->isInStdNamespace() &&
        Template->getName() == "array" && Use.getNumArgs() == 2 &&
        Use.getArgLoc(1).getArgument().getKind() ==
            TemplateArgument::Expression)
      add(Use.getArgLoc(1).getSourceExpression());
    return true;
  }

  llvm::DenseSet<const Decl *> Found;
};

} // namespace

const SourceType *TypeTable::getWithArraySizes(QualType Type) {
  if (get(Type)->Kind != SourceType::Enum)
    return get(Type);
  SourceType *Entry = entryFor(Type);
  for (auto [Named, Value] :
       llvm::zip(Entry->Enumerators, Type->castAsEnumDecl()->enumerators())) {
    if (!Value->isReferenced())
      continue;
    if (!ArraySizes) {
      ArraySizeFinder Finder;
      Finder.TraverseDecl(Context.getTranslationUnitDecl());
      ArraySizes = std::move(Finder.Found);
    }
    Named.SizesArray = ArraySizes->contains(Value);
  }
  return Entry;
}

void TypeTable::fillFields(SourceType &Entry, const RecordDecl &Record) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      // Where a virtual base lies depends on the whole object.
      const CXXRecordDecl *BaseClass = Base.getType()->getAsCXXRecordDecl();
      if (!Base.isVirtual() && !BaseClass->isEmpty())
        Entry.Fields.push_back(
            {"", uint64_t(Context.toBits(Layout.getBaseClassOffset(BaseClass))),
             0, entryFor(Base.getType())});
    }
  for (const FieldDecl *Field : Record.fields())
    if (!Field->isUnnamedBitField() && !Field->isZeroSize(Context))
      Entry.Fields.push_back(
          {Field->getName().str(),
           Layout.getFieldOffset(Field->getFieldIndex()),
           Field->isBitField() ? Field->getBitWidthValue() : 0,
           entryFor(Field->getType())});
}

static SourceType::KindType kindOf(QualType Type) {
  if (Type->isBooleanType())
    return SourceType::Bool;
  if (Type->isEnumeralType())
    return Type->isIncompleteType() ? SourceType::Opaque : SourceType::Enum;
  if (Type->isIntegerType())
    return SourceType::Integer;
  if (Type->isRealFloatingType())
    return SourceType::Float;
  if (Type->isPointerType() || Type->isNullPtrType())
    return SourceType::Pointer;
  if (Type->isReferenceType())
    return SourceType::Reference;
  if (Type->isRecordType())
    return SourceType::Record;
  return Type->isArrayType() ? SourceType::Array : SourceType::Opaque;
}

void TypeTable::fill(SourceType &Entry, QualType Type) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.FullyQualifiedName = Context.getLangOpts().CPlusPlus;
  Policy.SuppressUnwrittenScope = true;
  Policy.AnonymousTagLocations = false;
  Entry.Name = Type.getAsString(Policy);
  Entry.Kind = kindOf(Type);
  Entry.IsSigned = Type->isSignedIntegerOrEnumerationType();
  if (!Type->isIncompleteType() && !Type->isFunctionType() &&
      !Type->isSizelessType() && Type->isConstantSizeType())
    Entry.Bits = Context.getTypeSize(Type);

  if (Type->isPointerType() || Type->isReferenceType()) {
    if (!Type->isVoidPointerType())
      Entry.Element = entryFor(Type->getPointeeType());
  } else if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    Entry.Element = entryFor(Array->getElementType());
  } else if (Entry.Kind == SourceType::Enum) {
    for (const EnumConstantDecl *Value : Type->castAsEnumDecl()->enumerators())
      Entry.Enumerators.push_back({Context.getLangOpts().CPlusPlus
                                       ? displayName(*Value)
                                       : Value->getName().str(),
                                   Value->getInitVal()});
  } else if (Entry.Kind == SourceType::Record && !Type->isIncompleteType()) {
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    if (!Class || !fillAsLibraryClass(Entry, *Class))
      fillFields(Entry, *Type->castAsRecordDecl());
  }
}

/// Gives \p Parameter the arguments from \p Next on that \p Passing takes.
/// Fails on the conventions that only a few old targets have.
static bool assignPieces(SourceParameter &Parameter, const ABIArgInfo &Passing,
                         const llvm::Function &Symbol, unsigned &Next) {
  auto Take = [&](uint64_t Offset) {
    if (Next < Symbol.arg_size() && Symbol.getArg(Next)->hasStructRetAttr())
      ++Next;
    Parameter.Pieces.push_back({Next++, Offset});
  };
  if (Passing.getPaddingType())
    ++Next;
  if (Passing.isIgnore())
    return true;
  if (Passing.isIndirect() || Passing.isIndirectAliased()) {
    Parameter.IsIndirect = true;
    Take(0);
    return true;
  }
  if (Passing.isExpand()) {
    // A record of scalars is passed field by field.
    for (const SourceType::Field &Field : Parameter.Type->Fields)
      Take(Field.BitOffset / 8);
    return true;
  }
  if (!Passing.isDirect() && !Passing.isExtend())
    return false;
  auto *Parts = dyn_cast<llvm::StructType>(Passing.getCoerceToType());
  if (!Parts || !Passing.isDirect() || !Passing.getCanBeFlattened()) {
    Take(Passing.getDirectOffset());
    return true;
  }
  if (Parts->isScalableTy())
    return false;
  for (llvm::TypeSize Offset :
       Symbol.getDataLayout().getStructLayout(Parts)->getMemberOffsets())
    Take(Passing.getDirectOffset() + Offset.getFixedValue());
  return true;
}

/// Whether the convention of \p F can be worked out. A function that is only
/// declared may have incomplete types.
static bool isComplete(const FunctionDecl &F) {
  return (F.getReturnType()->isVoidType() ||
          !F.getReturnType()->isIncompleteType()) &&
         llvm::none_of(F.parameters(), [](const ParmVarDecl *P) {
           return P->getType()->isIncompleteType();
         });
}

static bool assignPieces(MutableArrayRef<SourceParameter> Parameters,
                         ArrayRef<CanQualType> Types, const FunctionDecl &F,
                         const llvm::Function &Symbol,
                         const Generator &Lowered) {
  if (!isComplete(F))
    return false;
  const CodeGen::CGFunctionInfo &Info =
      (isa<CXXMethodDecl>(F) && !F.isStatic()
           ? CodeGen::arrangeCXXMethodCall
           : static_cast<decltype(&CodeGen::arrangeCXXMethodCall)>(
                 CodeGen::arrangeFreeFunctionCall))(
          Lowered.internals(), F.getReturnType()->getCanonicalTypeUnqualified(),
          Types, F.getType()->castAs<FunctionType>()->getExtInfo(), {},
          F.isVariadic() ? CodeGen::RequiredArgs(Types.size())
                         : CodeGen::RequiredArgs::All);
  unsigned Next = 0;
  for (auto [Parameter, Argument] : llvm::zip(Parameters, Info.arguments())) {
    if (!assignPieces(Parameter, Argument.info, Symbol, Next))
      return false;
    size_t Index = &Parameter - Parameters.begin();
    size_t First = Parameters.size() - F.getNumParams();
    // Some are followed by an argument that the source does not spell.
    if (Index < First
            ? Lowered.takesVTT(F, Symbol)
            : F.getParamDecl(Index - First)->hasAttr<PassObjectSizeAttr>())
      ++Next;
  }
  if (Next < Symbol.arg_size() && Symbol.getArg(Next)->hasStructRetAttr())
    ++Next;
  return Next == Symbol.arg_size();
}

/// The name of a parameter, or its position if it has none of its own, as in a
/// pack.
static std::string nameOf(const FunctionDecl &F, unsigned Index) {
  auto NameAt = [&](unsigned I) {
    return I < F.getNumParams() ? F.getParamDecl(I)->getName() : "";
  };
  StringRef Name = NameAt(Index);
  if (Name.empty() || Name == NameAt(Index - 1) || Name == NameAt(Index + 1))
    return message(refute::diag::PositionalName, Index + 1);
  return Name.str();
}

std::vector<SourceParameter> refute::parametersOf(const FunctionDecl &F,
                                                  const llvm::Function &Symbol,
                                                  const Generator &Lowered,
                                                  TypeTable &Types) {
  const ASTContext &Context = F.getASTContext();
  std::vector<SourceParameter> Parameters;
  SmallVector<CanQualType> Passed;
  // Only the arguments of the user's own definitions are ever chosen freely.
  bool IsOwn = !Symbol.isDeclaration() &&
               !Context.getSourceManager().isInSystemHeader(F.getLocation());
  auto Add = [&](std::string Name, QualType Type, QualType PassedAs) {
    Parameters.push_back(
        {std::move(Name),
         IsOwn ? Types.getWithArraySizes(Type) : Types.get(Type),
         {}});
    Passed.push_back(Context.getCanonicalParamType(PassedAs));
  };
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && Method->isImplicitObjectMemberFunction())
    Add("this", Method->getThisType(), Method->getThisType());
  // An old-style definition has a prototype of promoted types.
  const auto *Prototype = F.getType()->getAs<FunctionProtoType>();
  for (auto [Index, P] : llvm::enumerate(F.parameters()))
    Add(nameOf(F, Index), P->getType(),
        Prototype ? Prototype->getParamType(Index) : P->getType());

  if (!assignPieces(Parameters, Passed, F, Symbol, Lowered))
    for (SourceParameter &Parameter : Parameters) {
      Parameter.Pieces.clear();
      Parameter.IsIndirect = false;
    }
  return Parameters;
}

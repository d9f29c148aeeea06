//===- Types.cpp - The library's classes, as users know them --------------===//

#include "../Signatures.h"
#include "Classes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;
using namespace refute;

/// Where \p Class has the last field, at any depth, that \p Matches.
static std::optional<uint64_t>
findField(const CXXRecordDecl &Class,
          llvm::function_ref<bool(QualType)> Matches) {
  const ASTRecordLayout &Layout =
      Class.getASTContext().getASTRecordLayout(&Class);
  std::optional<uint64_t> Found;
  auto Look = [&](QualType Type, uint64_t Offset) {
    const CXXRecordDecl *Part = Type->getAsCXXRecordDecl();
    std::optional<uint64_t> Inside = Matches(Type) ? 0
                                     : Part && isStandard(*Part)
                                         ? findField(*Part, Matches)
                                         : std::nullopt;
    if (Inside)
      Found = std::max(Found.value_or(0), Offset + *Inside);
  };
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (!Base.isVirtual())
      Look(Base.getType(),
           Class.getASTContext().toBits(Layout.getBaseClassOffset(
               Base.getType()->getAsCXXRecordDecl())));
  for (const FieldDecl *Field : Class.fields())
    Look(Field->getType(), Layout.getFieldOffset(Field->getFieldIndex()));
  return Found;
}

const SourceType *TypeTable::pointerTo(SourceType Target) {
  const SourceType *Element = &Entries.emplace_back(std::move(Target));
  SourceType &Pointer = Entries.emplace_back();
  Pointer.Kind = SourceType::Pointer;
  Pointer.Bits = Context.getTypeSize(Context.VoidPtrTy);
  Pointer.Element = Element;
  return &Pointer;
}

/// Names the fields by the members that give them. Fails for any other class.
bool TypeTable::fillAsLibraryClass(SourceType &Entry,
                                   const CXXRecordDecl &Class) {
  const CxxClass *Kind = Classes.find(&Class);
  Entry.IsInputStream =
      Class.isInStdNamespace() &&
      llvm::is_contained({"basic_istream", "basic_ifstream"}, Class.getName());
  if (!Kind)
    return Entry.IsInputStream;
  uint64_t Word = Context.getTypeSize(Context.VoidPtrTy);
  auto Add = [&](StringRef Name, std::optional<uint64_t> Offset,
                 const SourceType *Type) {
    if (Offset)
      Entry.Fields.push_back({Name.str(), *Offset, 0, Type});
  };
  auto Size = [&] { return entryFor(Context.getSizeType()); };
  auto Elements = [&] {
    SourceType Array;
    Array.Kind = SourceType::Array;
    Array.Element = entryFor(elementOf(Class));
    return pointerTo(std::move(Array));
  };
  Entry.IsContainer = Kind->isContainer() || Kind->Layout == CxxLayout::View;
  switch (Kind->Layout) {
  case CxxLayout::Vector:
  case CxxLayout::String:
    Add("data()", 0, Elements());
    Add("size()", Word, Size());
    Add("capacity()", 2 * Word, Size());
    return true;
  case CxxLayout::Chain: {
    SourceType Node;
    QualType Element = elementOf(Class);
    Node.Kind = SourceType::Record;
    Node.Bits =
        2 * Word +
        (Element->isIncompleteType() ? 0 : Context.getTypeSize(Element));
    Node.Fields.push_back({"", 2 * Word, 0, entryFor(Element)});
    Add("begin()", 0, pointerTo(std::move(Node)));
    Add("size()", Word, Size());
    return true;
  }
  case CxxLayout::View:
    Add("data()",
        findField(Class, [](QualType T) { return T->isPointerType(); }),
        Elements());
    Add("size()",
        findField(Class, [](QualType T) { return T->isIntegerType(); }),
        Size());
    return true;
  case CxxLayout::Optional:
    Add("has_value()",
        findField(Class, [](QualType T) { return T->isBooleanType(); }),
        entryFor(Context.BoolTy));
    Add("value()", 0, entryFor(firstArgument(Class)));
    return true;
  case CxxLayout::Owner: {
    // A deleter with state, or with a pointer type of its own, may come first.
    QualType Target = firstArgument(Class);
    if (Kind->Name == "unique_ptr" && Entry.Bits != Word)
      return false;
    Add("", 0,
        entryFor(Context.getPointerType(
            Target->isArrayType()
                ? Context.getAsArrayType(Target)->getElementType()
                : Target)));
    return true;
  }
  case CxxLayout::Pointer:
    Add("", 0, entryFor(firstArgument(Class)));
    return true;
  case CxxLayout::Adaptor:
    Add("", 0, entryFor(Class.field_begin()->getType()));
    return true;
  default:
    return Entry.IsInputStream;
  }
}

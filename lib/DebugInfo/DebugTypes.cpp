//===- DebugTypes.cpp - Source types from debug information ---------------===//

#include "DebugTypes.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace refute;

/// \p Type without typedefs and qualifiers; null for `void`.
static const DIType *underlying(const DIType *Type) {
  while (Type &&
         is_contained({DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type,
                       DW_TAG_restrict_type, DW_TAG_atomic_type},
                      Type->getTag()))
    Type = cast<DIDerivedType>(Type)->getBaseType();
  return Type;
}

static std::string nameOf(const DIType *Type) {
  std::string Suffix;
  for (; isa_and_present<DIDerivedType>(Type) && Type->getName().empty();
       Type = cast<DIDerivedType>(Type)->getBaseType())
    if (Type->getTag() == DW_TAG_pointer_type)
      Suffix.insert(0, "*");
    else if (Type->getTag() == DW_TAG_reference_type)
      Suffix.insert(0, "&");
  StringRef Name = Type ? Type->getName() : "void";
  return (Name + (Suffix.empty() ? "" : " ") + Suffix).str();
}

static bool isSigned(const DIType *Type) {
  const auto *Basic = dyn_cast_if_present<DIBasicType>(underlying(Type));
  return !Basic || Basic->getSignedness() == DIBasicType::Signedness::Signed;
}

static SourceType::KindType kindOf(const DIType &Type) {
  if (const auto *Basic = dyn_cast<DIBasicType>(&Type)) {
    if (Basic->getEncoding() == DW_ATE_boolean)
      return SourceType::Bool;
    if (Basic->getEncoding() == DW_ATE_float)
      return SourceType::Float;
    return Basic->getSignedness() || Basic->getEncoding() == DW_ATE_UTF
               ? SourceType::Integer
               : SourceType::Opaque;
  }
  switch (Type.getTag()) {
  case DW_TAG_pointer_type:
    return SourceType::Pointer;
  case DW_TAG_reference_type:
  case DW_TAG_rvalue_reference_type:
    return SourceType::Reference;
  case DW_TAG_enumeration_type:
    return SourceType::Enum;
  case DW_TAG_array_type:
    return SourceType::Array;
  case DW_TAG_structure_type:
  case DW_TAG_class_type:
  case DW_TAG_union_type:
    return SourceType::Record;
  default:
    return SourceType::Opaque;
  }
}

/// Whether \p Member has a fixed place in its record.
static bool isField(const DIDerivedType &Member) {
  return is_contained({DW_TAG_member, DW_TAG_inheritance}, Member.getTag()) &&
         !Member.isStaticMember() && !Member.isVirtual();
}

const SourceType *DebugTypes::reserve(const DIType *Type) {
  if (!underlying(Type))
    return nullptr;
  auto [Entry, IsNew] = Known.try_emplace(Type);
  if (IsNew) {
    Entry->second = &Storage.emplace_back();
    Entry->second->Name = nameOf(Type);
    Unfilled.push_back(Type);
  }
  return Entry->second;
}

/// One DWARF array has every dimension; a source type has one.
void DebugTypes::fillArray(SourceType &Result, const DIType &Type) {
  const auto &Array = cast<DICompositeType>(Type);
  SourceType *Row = &Result;
  DINodeArray Dimensions = Array.getElements();
  for (unsigned I = 1; I < Dimensions.size(); ++I) {
    const auto *Outer = dyn_cast<DISubrange>(Dimensions[I - 1]);
    const auto *Count =
        Outer ? dyn_cast_if_present<ConstantInt *>(Outer->getCount()) : nullptr;
    SourceType &Inner = Storage.emplace_back();
    Inner.Kind = SourceType::Array;
    if (Count && Count->getSExtValue() > 0)
      Inner.Bits = Row->Bits / Count->getZExtValue();
    Row->Element = &Inner;
    Row = &Inner;
  }
  Row->Element = reserve(Array.getBaseType());
}

void DebugTypes::fill(SourceType &Result, const DIType &Type) {
  Result.Kind = kindOf(Type);
  Result.Bits = Type.getSizeInBits();
  if (const auto *Pointer = dyn_cast<DIDerivedType>(&Type))
    Result.Element = reserve(Pointer->getBaseType());
  else if (Result.Kind == SourceType::Integer)
    Result.IsSigned = isSigned(&Type);
  else if (Result.Kind == SourceType::Array)
    return fillArray(Result, Type);

  const auto *Composite = dyn_cast<DICompositeType>(&Type);
  if (!Composite)
    return;
  if (Result.Kind == SourceType::Enum)
    Result.IsSigned = isSigned(Composite->getBaseType());
  for (const DINode *Part : Composite->getElements()) {
    if (const auto *E = dyn_cast<DIEnumerator>(Part); E && Result.Bits)
      Result.Enumerators.push_back(
          {E->getName().str(),
           APSInt(E->getValue().sextOrTrunc(Result.Bits), !Result.IsSigned)});
    const auto *Member = dyn_cast<DIDerivedType>(Part);
    if (Member && isField(*Member))
      Result.Fields.push_back(
          {Member->getName().str(), Member->getOffsetInBits(),
           Member->isBitField() ? unsigned(Member->getSizeInBits()) : 0,
           reserve(Member->getBaseType())});
  }
}

const SourceType *DebugTypes::of(const DIType *Type) {
  const SourceType *Result = reserve(Type);
  while (!Unfilled.empty()) {
    const DIType *Next = Unfilled.pop_back_val();
    fill(*Known.lookup(Next), *underlying(Next));
  }
  return Result;
}

const SourceType *DebugTypes::of(Type &Type, const DataLayout &Layout,
                                 bool IsSigned) {
  if (!Type.isSized())
    return nullptr;
  SourceType &Result = Storage.emplace_back();
  raw_string_ostream(Result.Name) << Type;
  Result.Bits = Layout.getTypeAllocSizeInBits(&Type).getKnownMinValue();
  if (Type.isIntegerTy(1)) {
    Result.Kind = SourceType::Bool;
  } else if (Type.isIntegerTy()) {
    Result.Kind = SourceType::Integer;
    Result.IsSigned = IsSigned;
  } else if (Type.isFloatingPointTy()) {
    Result.Kind = SourceType::Float;
  } else if (Type.isPointerTy()) {
    Result.Kind = SourceType::Pointer;
  }
  return &Result;
}

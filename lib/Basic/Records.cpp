//===- Records.cpp - Classes that guard their own fields ------------------===//

#include "refute/Basic/Records.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace refute;

static constexpr StringLiteral MemberMetadata = "refute.method",
                               FieldMetadata = "refute.sealed",
                               KeysMetadata = "refute.records";

static Metadata *encodeNumber(LLVMContext &Context, uint64_t Value) {
  return ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt64Ty(Context), Value));
}

static uint64_t numberAt(const MDNode &Node, unsigned Index) {
  return mdconst::extract<ConstantInt>(Node.getOperand(Index))->getZExtValue();
}

/// A name, and then numbers.
static MDNode *encodeRow(LLVMContext &Context, StringRef Name,
                         ArrayRef<uint64_t> Numbers) {
  SmallVector<Metadata *> Parts = {MDString::get(Context, Name)};
  for (uint64_t Number : Numbers)
    Parts.push_back(encodeNumber(Context, Number));
  return MDNode::get(Context, Parts);
}

static std::string nameIn(const MDNode &Row) {
  return cast<MDString>(Row.getOperand(0))->getString().str();
}

MDNode *Record::encode(LLVMContext &Context) const {
  SmallVector<Metadata *> Rows = {
      encodeRow(Context, Name, {Size, IsPlain, IsCopied, IsPublic})};
  for (const Field &F : Fields)
    Rows.push_back(
        encodeRow(Context, F.Name,
                  {F.Offset, F.Bits, F.IsSigned, F.IsPointer, F.IsVolatile}));
  return MDNode::get(Context, Rows);
}

Record Record::decode(const MDNode &Node) {
  const auto &Own = cast<MDNode>(*Node.getOperand(0));
  Record Result = {nameIn(Own),           numberAt(Own, 1),
                   numberAt(Own, 2) != 0, numberAt(Own, 3) != 0,
                   numberAt(Own, 4) != 0, {}};
  for (const MDOperand &Operand : drop_begin(Node.operands())) {
    const auto &Row = cast<MDNode>(*Operand);
    Result.Fields.push_back({nameIn(Row), numberAt(Row, 1), numberAt(Row, 2),
                             numberAt(Row, 3) != 0, numberAt(Row, 4) != 0,
                             numberAt(Row, 5) != 0});
  }
  return Result;
}

static MDNode *encodeMark(MDNode &Of, unsigned Number) {
  LLVMContext &Context = Of.getContext();
  return MDNode::get(Context, {&Of, encodeNumber(Context, Number)});
}

void refute::markMember(Function &F, MDNode &Of, MemberKind Kind) {
  F.setMetadata(MemberMetadata, encodeMark(Of, static_cast<unsigned>(Kind)));
}

MemberMark refute::memberMark(const Function &F) {
  const MDNode *Mark = F.getMetadata(MemberMetadata);
  if (!Mark)
    return {};
  return {cast<MDNode>(Mark->getOperand(0)),
          static_cast<MemberKind>(numberAt(*Mark, 1))};
}

void refute::markField(Instruction &Address, MDNode &Of, unsigned Index) {
  Address.setMetadata(FieldMetadata, encodeMark(Of, Index));
}

FieldMark refute::fieldMark(const Instruction &Address) {
  const MDNode *Mark = Address.hasMetadataOtherThanDebugLoc()
                           ? Address.getMetadata(FieldMetadata)
                           : nullptr;
  if (!Mark)
    return {};
  return {cast<MDNode>(Mark->getOperand(0)),
          static_cast<unsigned>(numberAt(*Mark, 1))};
}

void refute::listUnder(Module &M, StringRef Key) {
  M.getOrInsertNamedMetadata(KeysMetadata)
      ->addOperand(encodeRow(M.getContext(), Key, {}));
}

std::vector<StringRef> refute::recordKeys(const Module &M) {
  std::vector<StringRef> Keys;
  if (const NamedMDNode *Rows = M.getNamedMetadata(KeysMetadata))
    for (const MDNode *Row : Rows->operands())
      Keys.push_back(cast<MDString>(Row->getOperand(0))->getString());
  return Keys;
}

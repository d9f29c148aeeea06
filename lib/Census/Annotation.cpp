//===- Annotation.cpp - Code that stands for an annotation ----------------===//

#include "refute/Census/Annotation.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using namespace refute;

static constexpr StringLiteral Name = "refute.annotation";

std::optional<Annotation> Annotation::of(const Instruction &I) {
  const MDNode *Node =
      I.hasMetadataOtherThanDebugLoc() ? I.getMetadata(Name) : nullptr;
  if (!Node || Node->getNumOperands() != 3)
    return std::nullopt;
  const auto *Kind =
      mdconst::dyn_extract_or_null<ConstantInt>(Node->getOperand(0));
  const auto *Text = dyn_cast_or_null<MDString>(Node->getOperand(1));
  const auto *Callee = dyn_cast_or_null<MDString>(Node->getOperand(2));
  if (!Kind || !Text || !Callee)
    return std::nullopt;
  return Annotation{static_cast<KindType>(Kind->getLimitedValue()),
                    Text->getString(), Callee->getString()};
}

void Annotation::mark(Instruction &I) const {
  LLVMContext &Context = I.getContext();
  I.setMetadata(Name,
                MDNode::get(Context, {ConstantAsMetadata::get(ConstantInt::get(
                                          Type::getInt8Ty(Context), Kind)),
                                      MDString::get(Context, Text),
                                      MDString::get(Context, Callee)}));
}

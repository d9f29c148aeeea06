//===- Containers.cpp - What the IR says of containers --------------------===//

#include "refute/Basic/Containers.h"
#include "refute/Basic/Limits.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

static constexpr StringLiteral Mark = "refute.container";

StringRef refute::memberOf(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return Call->getAttributes().getFnAttr(MemberAttribute).getValueAsString();
  const MDNode *Node = I.hasMetadataOtherThanDebugLoc()
                           ? I.getMetadata(MemberAttribute)
                           : nullptr;
  return Node ? cast<MDString>(Node->getOperand(0))->getString() : "";
}

std::optional<ContainerField> ContainerField::of(const LoadInst &Load) {
  const MDNode *Node =
      Load.hasMetadataOtherThanDebugLoc() ? Load.getMetadata(Mark) : nullptr;
  if (!Node)
    return std::nullopt;
  auto Number = [&](unsigned Index) {
    return mdconst::extract<ConstantInt>(Node->getOperand(Index))
        ->getZExtValue();
  };
  return ContainerField{static_cast<RoleType>(Number(0)),
                        static_cast<KindType>(Number(1)), Number(2),
                        cast<MDString>(Node->getOperand(3))->getString()};
}

void ContainerField::attachTo(LoadInst &Load) const {
  LLVMContext &Context = Load.getContext();
  auto Number = [&](uint64_t Value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(llvm::Type::getInt64Ty(Context), Value));
  };
  Load.setMetadata(
      Mark, MDNode::get(Context, {Number(Role), Number(Kind), Number(Unit),
                                  MDString::get(Context, Type)}));
}

uint64_t ContainerField::mostInWitness() const {
  return limit::ContainerBytes /
         (Kind == Chain ? Unit + 64 : std::max<uint64_t>(Unit, 1));
}

static constexpr StringLiteral ElementMark = "refute.element";

void refute::markElement(Instruction &Address, uint64_t Bytes) {
  LLVMContext &Context = Address.getContext();
  Address.setMetadata(
      ElementMark,
      MDNode::get(Context, ConstantAsMetadata::get(ConstantInt::get(
                               Type::getInt64Ty(Context), Bytes))));
}

bool refute::isInElement(const Value &Pointer, uint64_t Bytes) {
  const auto *Step = dyn_cast<GetElementPtrInst>(&Pointer);
  if (!Step)
    return false;
  APInt Offset(Step->getDataLayout().getIndexTypeSizeInBits(Step->getType()),
               0);
  for (; Step; Step = dyn_cast<GetElementPtrInst>(Step->getPointerOperand())) {
    if (const MDNode *Node = Step->hasMetadataOtherThanDebugLoc()
                                 ? Step->getMetadata(ElementMark)
                                 : nullptr) {
      uint64_t Room =
          mdconst::extract<ConstantInt>(Node->getOperand(0))->getZExtValue();
      return Bytes <= Room && Offset.ule(Room - Bytes);
    }
    if (!Step->hasAllConstantIndices() ||
        !Step->accumulateConstantOffset(Step->getDataLayout(), Offset))
      break;
  }
  return false;
}

bool refute::isContainerArgument(const Function &F, unsigned ArgNo,
                                 bool WithElements) {
  Attribute Mark = F.getAttributes().getParamAttr(ArgNo, ContainerAttribute);
  return Mark.isValid() && (!WithElements || !Mark.getValueAsString().empty());
}

void refute::markFieldStore(Instruction &Store) {
  Store.setMetadata(Mark, MDNode::get(Store.getContext(), {}));
}

bool refute::isFieldStore(const Instruction &I) {
  return isa<StoreInst>(I) && I.hasMetadataOtherThanDebugLoc() &&
         I.hasMetadata(Mark);
}

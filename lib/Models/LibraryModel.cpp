//===- LibraryModel.cpp - What a library function does --------------------===//

#include "refute/Models/LibraryModel.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace refute;

const ModelStep &ModelStep::start() const {
  return Op == Primitive::Bytes || Op == Primitive::At ? Operands[0]->start()
                                                       : *this;
}

bool ModelStep::contains(Primitive Wanted) const {
  return Op == Wanted || any_of(Operands, [&](const ModelStep *S) {
           return S->contains(Wanted);
         });
}

const ModelStep *LibraryModel::find(Primitive Op) const {
  auto Found =
      has(Op) ? find_if(Steps, [&](const ModelStep &S) { return S.Op == Op; })
              : Steps.end();
  return Found == Steps.end() ? nullptr : &*Found;
}

const ModelStep *LibraryModel::make(Primitive Op,
                                    ArrayRef<const ModelStep *> Operands,
                                    int64_t Value) {
  ModelStep Wanted = {Op, Value, SmallVector<const ModelStep *, 2>(Operands)};
  auto Same = has(Op) ? llvm::find(Steps, Wanted) : Steps.end();
  Used.set(static_cast<unsigned>(Op));
  return Same == Steps.end() ? &Steps.emplace_back(std::move(Wanted)) : &*Same;
}

static bool isOfKind(const Type &T, char Kind) {
  switch (Kind) {
  case 'p':
    return T.isPointerTy();
  case 'f':
    return T.isFloatingPointTy();
  case '.':
    return true;
  default:
    return T.isIntegerTy() && T.getIntegerBitWidth() <= 64;
  }
}

bool LibraryModel::fits(const CallBase &Call) const {
  StringRef Kinds = Signature.drop_front(2);
  return (Call.getType()->isVoidTy() ||
          isOfKind(*Call.getType(), Signature.front())) &&
         Call.arg_size() >= Kinds.size() &&
         all_of(zip(Kinds, Call.args()), [](const auto &Pair) {
           return isOfKind(*std::get<1>(Pair)->getType(), std::get<0>(Pair));
         });
}

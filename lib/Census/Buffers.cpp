//===- Buffers.cpp - A pointer argument with its length -------------------===//

#include "refute/Census/Buffers.h"
#include "refute/Basic/Host.h"

using namespace llvm;
using namespace refute;

SmallVector<BufferArgument, 0> refute::declaredBuffers(const Function &F) {
  SmallVector<BufferArgument, 0> Found;
  for (const Argument &A : F.args()) {
    Attribute Holds =
        F.getAttributes().getParamAttr(A.getArgNo(), HoldsAttribute);
    if (!Holds.isValid() || !A.getType()->isPointerTy())
      continue;
    auto [Count, Bytes] = Holds.getValueAsString().split(',');
    BufferArgument Buffer = {.ArgNo = A.getArgNo(), .IsDeclared = true};
    if (Count.getAsInteger(10, Buffer.CountArgNo) ||
        Bytes.getAsInteger(10,
                           Buffer.CountArgNo < 0 ? Buffer.Least : Buffer.Unit))
      continue;
    if (Buffer.CountArgNo < 0 ||
        (static_cast<unsigned>(Buffer.CountArgNo) < F.arg_size() &&
         F.getArg(Buffer.CountArgNo)->getType()->isIntegerTy()))
      Found.push_back(Buffer);
  }
  return Found;
}

bool refute::pointsToBytes(const Argument &A) {
  return A.getParent()->getAttributes().hasParamAttr(A.getArgNo(),
                                                     BytesAttribute);
}

//===- Variadics.cpp - Variable arguments as the target passes them -------===//
//
// Each ABI has a way to say that the registers are used up, so that `va_arg`
// takes all from the stack.
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// Lays out the arguments of \p Call from number \p First on. Null unless they
/// are all scalars of at most a word, which every ABI stacks alike.
ObjectId Interpreter::stackArguments(const CallBase &Call, unsigned First,
                                     ArrayRef<Datum> Arguments) {
  constexpr unsigned Word = 8;
  Scalar Stack = Scalar::pointer(
      M.Objects.allocate(uint64_t(Call.arg_size() - First) * Word), Word * 8);
  for (unsigned ArgNo : seq(First, Call.arg_size())) {
    const Datum &Given = Arguments[ArgNo];
    if (Given.size() != 1 || Given[0].width() > Word * 8 ||
        Call.isByValArgument(ArgNo))
      return 0;
    M.Objects.store(Stack.advanced(int64_t(ArgNo - First) * Word), Given[0]);
  }
  return Stack.Base;
}

/// The size of a `va_list`, or zero if its layout is not known.
static unsigned listSize(const Function &F) {
  const Triple &Target = F.getParent()->getTargetTriple();
  if (!Target.isOSLinux() || F.getDataLayout().getPointerSize() != 8 ||
      F.getCallingConv() != CallingConv::C)
    return 0;
  if (Target.getArch() == Triple::x86_64)
    return 24;
  return Target.getArch() == Triple::aarch64 ? 32 : 0;
}

/// A list that stays uninitialised can still be passed on.
void Interpreter::startList(const VAStartInst &Call) {
  unsigned Size = listSize(*Call.getFunction());
  Scalar List = scalar(Call.getArgList());
  M.Objects[List.Base].MayBeSet = true;
  if (!Size || !Frames.back().Variadics)
    return;
  Scalar Stack = Scalar::pointer(Frames.back().Variadics, 64);
  auto Set = [&](int64_t Offset, const Scalar &Field) {
    M.expect(M.Objects.store(List.advanced(Offset), Field));
  };
  if (Call.getModule()->getTargetTriple().isAArch64()) {
    Set(0, Stack);
    Set(24, Scalar::number(64, 0));
  } else {
    Set(0, Scalar::number(32, 48));
    Set(4, Scalar::number(32, 176));
    Set(8, Stack);
  }
}

void Interpreter::copyList(const VACopyInst &Call) {
  M.expect(M.Objects.copy(scalar(Call.getDest()), scalar(Call.getSrc()),
                          listSize(*Call.getFunction())));
}

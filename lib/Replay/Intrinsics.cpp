//===- Intrinsics.cpp - LLVM's intrinsics on concrete values --------------===//

#include "refute/Census/Intrinsics.h"
#include "Interpreter.h"
#include "OutsideCall.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

Datum Interpreter::intrinsic(const IntrinsicInst &Call) {
  auto Argument = [&](unsigned ArgNo) {
    return scalar(Call.getArgOperand(ArgNo));
  };
  auto Number = [&](uint64_t Bits) -> Datum {
    return {Scalar::number(Call.getType()->getIntegerBitWidth(), Bits)};
  };
  if (isa<MemTransferInst>(Call)) {
    copyBytes(M, Argument(0), Argument(1), Argument(2));
    return {};
  }
  if (isa<MemSetInst>(Call)) {
    fillBytes(M, Argument(0), Argument(1), Argument(2));
    return {};
  }

  if (returnsFirstArgument(Call))
    return get(Call.getArgOperand(0));
  switch (Call.getIntrinsicID()) {
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    if (Call.hasFnAttr(InexactAttribute))
      return {};
    end(Argument(0).Base, &Call);
    M.Objects[Argument(0).Base].IsLive =
        Call.getIntrinsicID() == Intrinsic::lifetime_start;
    return {};
  case Intrinsic::assume:
    // It holds in every run, so it is nothing that a witness has to name.
    M.expect(!Argument(0).isNull());
    return {};
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
  case Intrinsic::ubsantrap:
    M.stop(ReplayResult::Finished);
    return {};
  case Intrinsic::is_constant:
    return Number(isa<ConstantData>(Call.getArgOperand(0)));
  case Intrinsic::objectsize:
    return Number(Argument(1).isNull() ? -1 : 0);
  case Intrinsic::eh_typeid_for:
    return Number(Argument(0).Base);
  case Intrinsic::fmuladd:
    return multiplyAdd(Call);
  case Intrinsic::vastart:
    startList(cast<VAStartInst>(Call));
    return {};
  case Intrinsic::vacopy:
    copyList(cast<VACopyInst>(Call));
    return {};
  case Intrinsic::ptrmask:
    return {align(Argument(0), Argument(1))
                .value_or(Scalar::unknown(Argument(0).width()))};
  case Intrinsic::vaend:
  case Intrinsic::stacksave:
  case Intrinsic::stackrestore:
  case Intrinsic::prefetch:
    return unknown(Call.getType());
  default:
    return fold(Call);
  }
}

Datum Interpreter::fold(const IntrinsicInst &Call) {
  if (Call.isAssumeLikeIntrinsic() ||
      !M.expect(Call.doesNotAccessMemory() && Call.willReturn()))
    return unknown(Call.getType());
  SmallVector<Datum, 3> Arguments;
  for (const Value *Argument : Call.args())
    Arguments.push_back(get(Argument));
  Taint From = 0;
  const Constant *Folded = foldCall(M, Call, Arguments, From);
  if (!Folded)
    return unknown(Call.getType());
  Datum Result = get(Folded);
  for (Scalar &Part : Result)
    Part.From = From;
  return Result;
}

/// The target may round once or twice; a result that depends on it is unknown.
Datum Interpreter::multiplyAdd(const IntrinsicInst &Call) {
  Type *T = Call.getType()->getScalarType();
  Datum Fused = fold(Call);
  for (auto [Result, A, B, C] :
       zip(Fused, get(Call.getArgOperand(0)), get(Call.getArgOperand(1)),
           get(Call.getArgOperand(2)))) {
    Scalar Product = M.Calculate.binary(Instruction::FMul, T, A, B);
    if (M.Calculate.binary(Instruction::FAdd, T, Product, C).Bits !=
        Result.Bits)
      Result = Scalar::unknown(Result.width());
  }
  return Fused;
}

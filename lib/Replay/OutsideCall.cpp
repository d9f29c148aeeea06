//===- OutsideCall.cpp - Calls whose callee has no body -------------------===//

#include "OutsideCall.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

void concrete::copyBytes(Machine &M, const Scalar &To, const Scalar &From,
                         const Scalar &Length) {
  M.steer(Length.From);
  M.expect(Length.isNumber() &&
           M.Objects.copy(To, From, Length.Bits.getLimitedValue()));
}

void concrete::fillBytes(Machine &M, const Scalar &To, const Scalar &Byte,
                         const Scalar &Length) {
  M.steer(Length.From);
  M.expect(Length.isNumber() &&
           M.Objects.put(To, Length.Bits.getLimitedValue(),
                         Segment::Repeated{M.Calculate.resize(Byte, 8)}));
}

static Constant *asConstant(Machine &M, const Datum &Lanes, Type *T,
                            Taint &From) {
  Type *Lane = T->getScalarType();
  if (!Lane->isIntegerTy() && !Lane->isFloatingPointTy())
    return nullptr;
  SmallVector<Constant *, 4> Parts;
  for (const Scalar &S : Lanes) {
    if (!S.isNumber())
      return nullptr;
    From = M.Flow.join(From, S.From);
    Parts.push_back(
        Lane->isIntegerTy()
            ? ConstantInt::get(Lane, S.Bits)
            : ConstantFP::get(Lane, APFloat(Lane->getFltSemantics(), S.Bits)));
  }
  return T->isVectorTy() ? ConstantVector::get(Parts) : Parts.front();
}

const Constant *concrete::foldCall(Machine &M, const CallBase &Call,
                                   ArrayRef<Datum> Arguments, Taint &From) {
  Function *Callee = Call.getCalledFunction();
  if (!M.IsRunning || !Callee || !canConstantFoldCallTo(&Call, Callee))
    return nullptr;
  SmallVector<Constant *, 3> Operands;
  for (auto [Lanes, Argument] : zip(Arguments, Call.args()))
    if (!Operands.emplace_back(asConstant(M, Lanes, Argument->getType(), From)))
      return nullptr;
  if (Callee->isIntrinsic())
    return ConstantFoldCall(&Call, Callee, Operands);

  // Describing the target's library takes as long as this many instructions.
  M.Work.spend(100);
  TargetLibraryInfoImpl Target(Call.getModule()->getTargetTriple());
  TargetLibraryInfo Library(Target);
  return ConstantFoldCall(&Call, Callee, Operands, &Library);
}

Datum OutsideCall::unknownResult() const {
  Datum Unknown;
  for (const Leaf &Part : Result)
    Unknown.push_back(Scalar::unknown(Part.Width));
  return Unknown;
}

Datum OutsideCall::chosenResult() {
  Made.IsChosen = true;
  InputRegion &From = result();
  if (From.Inputs.empty() && Occurrence) {
    for (auto [Offset, Index] : M.Around.result(Call, Occurrence - 1).Inputs) {
      Input Last = M.Around[Index];
      M.Around.add(From, Offset, Last.Value, Last.IsPointer);
    }
  }
  Datum Chosen;
  for (const Leaf &Part : Result)
    Chosen.push_back(M.Objects.take(From, Part));
  if (Call.getType()->isPointerTy() && Call.isReturnNonNull())
    M.expect(Chosen[0].Base);
  return Chosen;
}

void OutsideCall::change(unsigned ArgNo) {
  const Scalar &Pointer = argument(ArgNo);
  InputRegion &Stored = output(ArgNo);
  for (auto [Offset, Index] : Stored.Inputs)
    M.expect(M.Objects.put(Pointer.advanced(Offset),
                           M.Around.sizeOf(M.Around[Index]), &Stored, Offset));
  M.Objects.fillGaps(Pointer, Stored);
  M.Objects[Pointer.Base].MayBeSet = true;
}

Datum OutsideCall::computedResult(const Scalar &Computed) {
  if (std::optional<unsigned> Index = M.Around.find(result(), 0)) {
    Input &Given = M.Around[*Index];
    Given.Value = Given.IsPointer ? APInt(Computed.width(), !Computed.isNull())
                                  : Computed.Bits;
  }
  return {Computed};
}

/// Whether the call gives a function of the C++ library an object of the run's
/// own as its first argument, and not one that it got from outside. A
/// constructor does not count: what it sets up may come from outside too.
bool OutsideCall::isSettled() {
  StringRef Name = Callee ? Callee->getName() : "";
  unsigned First = Call.hasStructRetAttr();
  if (none_of(std::array{"_ZSt", "_ZNS", "_ZNKS", "__dynamic_cast"},
              [&](StringRef Prefix) { return Name.starts_with(Prefix); }) ||
      First >= Call.arg_size() ||
      !Call.getArgOperand(First)->getType()->isPointerTy())
    return false;
  ItaniumPartialDemangler Demangler;
  std::string Symbol = Name.str();
  if (!Demangler.partialDemangle(Symbol.c_str()) && Demangler.isCtorOrDtor())
    return false;
  const Object &Subject = M.Objects[argument(First).Base];
  if (Subject.Identity)
    return Subject.IsSettled;
  return argument(First).Base &&
         !(Subject.Symbol && (isa<GlobalVariable>(Subject.Symbol) ||
                              isFileStream(*Subject.Symbol)));
}

Datum OutsideCall::runUnknown() {
  if (Call.doesNotReturn()) {
    M.stop(ReplayResult::Finished);
    return {};
  }
  if (Call.hasFnAttr(UnmodelledAttribute)) {
    M.expect(Call.onlyReadsMemory());
    return unknownResult();
  }
  // Only a `longjmp` could make `setjmp` return anything else.
  if (Call.hasFnAttr(Attribute::ReturnsTwice) && Call.getType()->isIntegerTy())
    return computedResult(Scalar::number(Result[0].Width, 0));
  if (Callee && Call.arg_empty() && Call.doesNotAccessMemory()) {
    auto [Entry, IsNew] = M.FixedResults.try_emplace(Callee);
    auto &[First, Chosen] = Entry->second;
    if (IsNew) {
      Chosen = chosenResult();
      First = Made;
    }
    Made = First;
    return Chosen;
  }

  // Noting what the call gives takes as long as this many instructions.
  M.Work.spend(20);
  Made.IsSettled = isSettled();
  SmallVector<ObjectId> Given;
  for (unsigned ArgNo : seq(Call.arg_size())) {
    // An address may also travel as a number, or in a small struct.
    for (const Scalar &Part : Arguments[ArgNo])
      if (Part.Base && !Call.isByValArgument(ArgNo))
        Given.push_back(Part.Base);
    if (!Call.getArgOperand(ArgNo)->getType()->isPointerTy() ||
        Call.isByValArgument(ArgNo) || Call.onlyReadsMemory())
      continue;
    if (Callee && builtinHas(Callee->getName(), Primitive::Rearranges))
      M.Objects[argument(ArgNo).Base].Segments.clear();
    else
      change(ArgNo);
  }
  if (!Call.onlyReadsMemory())
    M.Objects.expose(Given);
  Datum Chosen = chosenResult();
  // An operator of a stream returns the stream.
  if (Made.IsSettled && Call.getType()->isPointerTy())
    M.Objects[Chosen[0].Base].IsSettled = true;
  return Chosen;
}

//===- Validity.cpp - Null, released and unset values in a replay ---------===//

#include "Interpreter.h"
#include "refute/Replay/Counterexample.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// Ends the life of an object.
void Interpreter::end(ObjectId Id, const Instruction *At) {
  Object &Ended = M.Objects[Id];
  Ended.IsLive = false;
  Ended.Segments.clear();
  Ended.EndedAt = At;
}

void Interpreter::misuse(const Obligation &O, const Scalar &Pointer,
                         Misuse::KindType Kind) {
  const Object &Subject = M.Objects[Pointer.Base];
  M.Outcome.Misused = {Kind, Subject.Maker ? Subject.Maker : Subject.Symbol,
                       Subject.EndedAt, Subject.Family};
  fail(O, Pointer.Bits, Pointer.From);
}

void Interpreter::checkUse(const Obligation &O) {
  std::optional<Scalar> Used = scalar(O.Operand);
  if (O.InModel)
    Used = M.Objects.load(*Used, {Type::getInt8Ty(O.At->getContext()), 0, 8});
  // A byte may hold bit-fields, and bits to spare.
  if (!Used || !Used->Unset || (O.InModel && !Used->Unknown.isAllOnes()))
    return;
  M.Outcome.Misused = {Misuse::NeverSet, Used->Unset};
  fail(O, APInt(), 0);
}

void Interpreter::checkValidity(const Obligation &O) {
  if (!M.IsRunning || (O.IsOnResult && Frames.size() != 1))
    return;
  // To look for a body may load another module, so that comes last.
  Scalar Pointer = scalar(O.Operand);
  if (O.IsOnArgument && ((!Pointer.Unset && M.Objects[Pointer.Base].IsLive) ||
                         M.P.body(*Program::callee(cast<CallBase>(*O.At)))))
    return;
  if (O.Shape == Obligation::Use)
    return checkUse(O);
  if (O.Shape == Obligation::Liveness) {
    bool HasEnded =
        !M.Objects[Pointer.Base].IsLive ||
        (O.IsOnResult && is_contained(Frames.back().Locals, Pointer.Base));
    if (Pointer.Base && HasEnded)
      misuse(O, Pointer, Misuse::Ended);
  } else if (Pointer.isNumber() && Pointer.Bits.ult(NullPageBytes) &&
             (Pointer.isNull() || !isa<IntToPtrInst>(O.Operand))) {
    fail(O, Pointer.Bits, Pointer.From);
  }
}

/// Checks the Release \p O, and carries it out.
void Interpreter::release(const Obligation &O, BlockFamily Family) {
  Scalar Pointer = scalar(O.Operand);
  if (!M.IsRunning || Pointer.isNull() || !M.expect(Pointer.isDefined()))
    return;
  Object &Block = M.Objects[Pointer.Base];
  bool IsOwn = isa_and_present<CallBase>(Block.Maker);
  if (!Pointer.Base || (Block.Symbol && !Block.Identity))
    return misuse(O, Pointer, Misuse::NoBlock);
  if (!Block.IsLive)
    return misuse(O, Pointer, Misuse::Ended);
  if (IsOwn && Block.Family != Family &&
      M.P.keepsFamiliesApart(cast<Instruction>(*Block.Maker), *O.At))
    return misuse(O, Pointer, Misuse::WrongFamily);
  if (IsOwn && !Pointer.Bits.isZero())
    return misuse(O, Pointer, Misuse::Inside);

  Block.Family = Family;
  if (Block.Identity) {
    Input &Given = M.Around[M.Flow.inputOf(Block.Identity)];
    Given.ReleasedAs = Family;
    Given.BlockStart = Pointer.Bits.getSExtValue();
  }
  const Instruction *At = O.At;
  for (const Frame &F : reverse(Frames))
    if (F.Caller && inLibrary(M.P, *At))
      At = F.Caller;
  end(Pointer.Base, At);
}

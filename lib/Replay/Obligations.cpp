//===- Obligations.cpp - Tests obligations on concrete values -------------===//

#include "Interpreter.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

void Interpreter::check(const Obligation &O) {
  if (O.IsTrivial || O.IsSpeculative || !M.IsRunning)
    return;
  switch (O.Shape) {
  case Obligation::FloatDivisor:
    if (&O == Target)
      checkLanes(O);
    return;
  case Obligation::Divisor:
  case Obligation::Quotient:
  case Obligation::ShiftCount:
  case Obligation::Subscript:
    return checkLanes(O);
  case Obligation::Arithmetic:
    return checkOverflow(O);
  case Obligation::Access:
    return checkAccess(O);
  case Obligation::Assertion:
    return fail(O, APInt(), LastBranch);
  case Obligation::Conversion:
    // Out of range, its result is unknown.
    return;
  case Obligation::Folded:
    // Poison that is not chosen does no harm.
    M.expect(isa<PHINode, SelectInst>(O.At));
    return;
  }
}

/// What the operand of \p O amounts to, if it fails. \p Extra is zero if \p O
/// has none.
static std::optional<APInt>
failingOperand(const Obligation &O, const APInt &Operand, const APInt &Extra) {
  bool Fails;
  if (O.Shape == Obligation::Subscript) {
    unsigned Width = std::max(Operand.getBitWidth(), Extra.getBitWidth());
    APInt Index = Operand.sext(Width) + Extra.sext(Width);
    if (Index.isNegative() || Index.uge(O.Limit))
      return Index;
    return std::nullopt;
  }
  if (O.Shape == Obligation::Divisor)
    Fails = Operand.isZero();
  else if (O.Shape == Obligation::Quotient)
    Fails = Operand.isAllOnes() && Extra.isMinSignedValue();
  else if (O.Shape == Obligation::ShiftCount)
    Fails = Operand.uge(O.Limit);
  else
    Fails = APFloat(O.Operand->getType()->getScalarType()->getFltSemantics(),
                    Operand)
                .isZero();
  return Fails ? std::optional(Operand) : std::nullopt;
}

void Interpreter::checkLanes(const Obligation &O) {
  Datum Operands = get(O.Operand);
  Datum Extras =
      O.Extra ? get(O.Extra) : Datum(Operands.size(), Scalar::number(1, 0));
  for (auto [Operand, Extra] : zip(Operands, Extras)) {
    if (!M.expect(Operand.isNumber()))
      return;
    // Only a divisor of -1 makes the dividend matter.
    if (O.Shape == Obligation::Quotient && !Operand.Bits.isAllOnes())
      continue;
    if (!M.expect(Extra.isNumber()))
      return;
    if (std::optional<APInt> Bad = failingOperand(O, Operand.Bits, Extra.Bits))
      return fail(O, *Bad, M.Flow.join(Operand.From, Extra.From));
  }
}

/// An unknown operand gives an unknown result, and matters only if that does.
void Interpreter::checkOverflow(const Obligation &O) {
  bool IsMagnitude = isa<CallBase>(O.At);
  Datum Left = get(O.At->getOperand(0));
  Datum Right = IsMagnitude ? Left : get(O.At->getOperand(1));
  for (auto [A, B] : zip(Left, Right))
    if (A.isNumber() && B.isNumber() &&
        (IsMagnitude ? A.Bits.isMinSignedValue()
                     : overflows(O.At->getOpcode(), A.Bits, B.Bits, true)))
      return fail(O, A.Bits, M.Flow.join(A.From, B.From));
}

void Interpreter::checkAccess(const Obligation &O) {
  Scalar Pointer = scalar(O.Operand);
  Scalar Length = O.Extra ? scalar(O.Extra) : Scalar::number(64, O.Limit);
  const Object &Accessed = M.Objects[Pointer.Base];
  if (!Accessed.Symbol || !Accessed.IsLive || !Pointer.isDefined() ||
      !Length.isNumber() || Length.Bits.ule(M.Objects.room(Pointer)))
    return;
  if (std::optional<uint64_t> Size = M.P.sizeOf(*Accessed.Symbol)) {
    M.Outcome.Object = Accessed.Symbol;
    M.Outcome.ObjectSize = *Size;
    M.Outcome.AccessSize = Length.Bits.getLimitedValue();
    fail(O, Pointer.Bits, M.Flow.join(Pointer.From, Length.From));
  }
}

void Interpreter::fail(const Obligation &O, const APInt &Operand, Taint Cause) {
  bool IsWanted = &O == Target || O.Shape == Obligation::Assertion ||
                  (!O.IsSilent && M.P.options().Checks.contains(O.Kind));
  bool IsBeforeMain =
      any_of(drop_begin(Frames), [](const Frame &F) { return !F.Caller; });
  if (!M.IsRunning || !M.expect(IsWanted && !IsBeforeMain))
    return;

  ReplayResult &Outcome = M.Outcome;
  Outcome.Failure = &O;
  Outcome.Operand = Operand;
  Outcome.Reached.insert_range(M.Objects.variables());
  M.Flow.markCausing(Cause, Outcome.Inputs);
  for (const Frame &F : drop_begin(Frames))
    Outcome.Calls.push_back(F.Caller);
  for (const Argument &A : O.At->getFunction()->args()) {
    std::optional<APInt> &Shown = Outcome.CalleeArguments.emplace_back();
    Datum Given = get(&A);
    if (Given.size() != 1 || !Given[0].isDefined())
      continue;
    if (A.getType()->isPointerTy())
      Shown = APInt(Given[0].width(), !Given[0].isNull());
    else if (!Given[0].Base)
      Shown = Given[0].Bits;
  }
  M.stop(ReplayResult::Failed);
}

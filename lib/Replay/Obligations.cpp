//===- Obligations.cpp - Tests obligations on concrete values -------------===//

#include "Interpreter.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

void Interpreter::check(const Obligation &O) {
  if (O.IsTrivial || O.IsSpeculative || O.InModel || !M.IsRunning)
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
  case Obligation::Index:
  case Obligation::Precondition:
    return checkLanes(O);
  case Obligation::Arithmetic:
    return checkOverflow(O);
  case Obligation::Access:
    return checkAccess(O, scalar(O.Operand),
                       O.Extra ? scalar(O.Extra) : Scalar::number(64, O.Limit));
  case Obligation::Dereference:
  case Obligation::Liveness:
  case Obligation::Release:
  case Obligation::Use:
    if (Scalar Count = O.Extra ? scalar(O.Extra) : Scalar::number(1, 1);
        Count.isNumber() && !Count.isNull())
      checkValidity(O);
    return;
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
  if (O.Shape == Obligation::Divisor || O.Shape == Obligation::Precondition)
    Fails = Operand.isZero();
  else if (O.Shape == Obligation::Index)
    Fails = Operand.uge(Extra);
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
    if (O.Shape == Obligation::Index)
      M.Outcome.Outside.Size = Extra.Bits.getLimitedValue();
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

/// The start and the size of the member array that a pointer with this \p
/// Source comes from, in the top frame or in a caller.
std::optional<std::pair<Scalar, uint64_t>>
Interpreter::memberArray(PointerSource Source) {
  auto In = Frames.rbegin();
  for (; Source.Start && !Source.Size && In->Caller; ++In) {
    const auto &Parameter = cast<Argument>(*Source.Start);
    if (Parameter.hasByValAttr())
      return std::nullopt;
    Source = sourceOf(*In->Caller->getArgOperand(Parameter.getArgNo()),
                      M.P.layout());
  }
  if (!Source.Size)
    return std::nullopt;
  Datum Start = isa<Constant>(Source.Start) ? get(Source.Start)
                                            : In->Values.lookup(Source.Start);
  return Start.empty() ? std::nullopt
                       : std::optional(std::pair(Start.front(), Source.Size));
}

void Interpreter::checkAccess(const Obligation &O, const Scalar &Pointer,
                              const Scalar &Length) {
  const Object &Accessed = M.Objects[Pointer.Base];
  if (!Pointer.Base || !Accessed.IsLive || !Pointer.isDefined() ||
      !Length.isNumber() || Length.isNull())
    return;
  Overrun Found = {Accessed.Maker ? Accessed.Maker : Accessed.Symbol, false,
                   static_cast<uint64_t>(Accessed.End),
                   Length.Bits.getLimitedValue()};
  APInt Offset = Pointer.Bits;
  Taint Cause = M.Flow.join(Pointer.From, Length.From);
  auto IsInside = [&] {
    return Offset.ule(Found.Size) &&
           Found.Length <= Found.Size - Offset.getZExtValue();
  };

  if (Accessed.HasSize && !IsInside()) {
    M.expect(!Accessed.MayBeReplaced ||
             !isa_and_present<CallBase>(Accessed.Maker));
    Cause = M.Flow.join(Cause, Accessed.SizeFrom);
  } else {
    auto Member = memberArray(O.Source);
    if (!Member || Member->first.Base != Pointer.Base ||
        !Member->first.isDefined())
      return;
    Found.IsMember = true;
    Found.Size = Member->second;
    Offset -= Member->first.Bits;
    if (IsInside())
      return;
  }
  M.Outcome.Outside = Found;
  fail(O, Offset, Cause);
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

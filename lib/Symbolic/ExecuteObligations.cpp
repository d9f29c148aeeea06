//===- ExecuteObligations.cpp - When obligations fail ---------------------===//

#include "Executor.h"

using namespace llvm;
using namespace refute;

/// Whether \p O fails on one lane of its operands.
Term Executor::failure(const Obligation &O, Term Operand, Term Extra) {
  unsigned Width = Operand->width();
  auto IsAtLeast = [&](Term Value, uint64_t Limit) {
    if (!isUIntN(Value->width(), Limit))
      return Arena.truth(false);
    return Arena.compare(CmpInst::ICMP_UGE, Value,
                         Arena.constant(APInt(Value->width(), Limit)));
  };
  auto IsLeast = [&](Term Value) {
    return Arena.equal(Value, Arena.constant(APInt::getSignedMinValue(Width)));
  };
  switch (O.Shape) {
  case Obligation::Divisor:
    return Arena.isZero(Operand);
  case Obligation::FloatDivisor:
    // The form of the test that guards it, so that the two cancel out.
    return Arena.binary(Op::FEq, Operand, Arena.constant(Width, 0));
  case Obligation::Quotient:
    return Arena.makeAnd(Arena.equal(Operand, Arena.constant(Width, -1)),
                         IsLeast(Extra));
  case Obligation::ShiftCount:
    return IsAtLeast(Operand, O.Limit);
  case Obligation::Conversion:
    return Encoder.isOutOfRange(cast<Operator>(*O.At), Operand);
  case Obligation::Subscript: {
    unsigned Wide = std::max(Width, P.layout().getPointerSizeInBits());
    Term Index = Arena.resize(Operand, Wide, /*Signed=*/true);
    if (Extra)
      Index = Arena.add(Index, Arena.resize(Extra, Wide, /*Signed=*/true));
    return IsAtLeast(Index, O.Limit);
  }
  default:
    switch (O.At->getOpcode()) {
    case Instruction::Add:
      return Arena.binary(Op::AddOverflows, Operand, Extra);
    case Instruction::Sub:
      return Arena.binary(Op::SubOverflows, Operand, Extra);
    case Instruction::Mul:
      return Arena.binary(Op::MulOverflows, Operand, Extra);
    default:
      return IsLeast(Operand);
    }
  }
}

/// The size that a reference argument is declared with, if \p Target is at a
/// variable distance from one.
static std::optional<uint64_t>
indexedReferenceSize(Symbols &Variables, const PointerTarget &Target) {
  if (!Variables.is(Target.Base, Origin::Argument) ||
      Target.Offset->isConstant() || !Variables[Target.Base].IsPointer)
    return std::nullopt;
  uint64_t Size =
      cast<Argument>(Variables[Target.Base].Source)->getDereferenceableBytes();
  return Size ? std::optional(Size) : std::nullopt;
}

/// Whether the access \p O, at \p Offset, leaves an object of \p Room bytes.
Term Executor::overruns(const Obligation &O, Term Offset, Term Room) {
  Term Length = O.Extra ? Arena.resize(value(*O.Extra), Room->width(), false)
                        : bytes(Room, O.Limit);
  return Arena.makeAnd(
      Arena.makeNot(Arena.isZero(Length)),
      Arena.makeOr(Arena.binary(Op::Ult, Room, Length),
                   Arena.binary(Op::Ult, Arena.sub(Room, Length), Offset)));
}

void Executor::meetAccess(Site &S) {
  const Obligation &O = *S.Obligation;
  Term Pointer = value(*O.Operand);
  for (const PointerTarget &Target : Heap.targets(Pointer)) {
    std::optional<uint64_t> Size;
    // A size that only a proof may go by.
    Term Supposed = nullptr;
    if (Variables.is(Target.Base, Origin::Object)) {
      Size = Variables[Target.Base].Size;
      Supposed = Variables[Target.Base].Length;
    } else if (P.options().Verdicts) {
      S.IsLost |= Heap.mayBeLost(Target.Base);
      // What a reference is bound to may be part of something larger.
      if (auto Declared = indexedReferenceSize(Variables, Target))
        Supposed = bytes(Pointer, *Declared);
    }
    if (!Size && !Supposed)
      continue;
    Term Outside =
        overruns(O, Target.Offset, Size ? bytes(Pointer, *Size) : Supposed);
    S.IsSupposed |= !Size;
    if (!Size)
      Outside = Arena.makeAnd(Outside, Variables.opaque(1, O.At));
    S.Fails = Arena.makeOr(S.Fails, Arena.makeAnd(Target.Guard, Outside));
  }
  S.Operand = S.Fails;
}

/// Records \p O, unless it plainly holds.
void Executor::meet(const Obligation &O) {
  if (O.IsTrivial)
    return;
  Site S = {now(), &O, Arena.truth(false), nullptr, nullptr};
  const Value *Operand = O.Operand, *Extra = O.Extra;
  if (O.Shape == Obligation::Arithmetic) {
    Operand = O.At->getOperand(0);
    Extra = O.At->getOperand(1);
  }

  if (O.Shape == Obligation::Assertion) {
    S.Fails = Arena.truth(true);
  } else if (O.Shape == Obligation::Folded ||
             !Encoder.isModelled(Operand->getType())) {
    S.Operand = S.Fails = Variables.opaque(1, O.At);
  } else if (O.Shape == Obligation::Access) {
    meetAccess(S);
  } else {
    Term First = value(*Operand), Second = Extra ? value(*Extra) : nullptr;
    for (unsigned I = 0; I != Encoder.lanesOf(Operand->getType()); ++I)
      S.Fails = Arena.makeOr(
          S.Fails,
          failure(O, Encoder.lane(First, Operand->getType(), I),
                  Extra ? Encoder.lane(Second, Extra->getType(), I) : nullptr));
    S.Operand = Extra ? S.Fails : First;
    if (isa<BinaryOperator>(O.At) && O.Shape == Obligation::Arithmetic)
      S.Subject = Encoder.operation(cast<Operator>(*O.At), {First, Second});
    else if (O.Shape != Obligation::FloatDivisor)
      S.Subject = First;
  }
  if (!S.Fails->isFalse() || S.IsLost)
    Run.Sites.push_back(S);
}

//===- ObligationEncoder.cpp - When obligations fail ----------------------===//

#include "ObligationEncoder.h"
#include "refute/Logic/Traversal.h"

using namespace llvm;
using namespace refute;

/// Whether \p O fails on one lane of its operands.
Term ObligationEncoder::failure(const Obligation &O, Term Operand, Term Extra) {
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
  case Obligation::Precondition:
    return Arena.isZero(Operand);
  case Obligation::Index:
    return Arena.makeNot(Arena.binary(Op::Ult, Operand, Extra));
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
    unsigned Wide = std::max(Width, State.P.layout().getPointerSizeInBits());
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

/// A subscript is checked by itself, so what it needs of the object is its
/// whole array.
void ObligationEncoder::recordUnsized(const Obligation &O, PointerTarget Target,
                                      Term Length) {
  if (!Target.Offset->isConstant() && !isa<CallBase>(O.At) &&
      isa<GEPOperator>(O.Operand)) {
    WrittenRange Array = writtenRange(*O.Operand, O.Limit, State.P.layout());
    auto Anchors = State.Heap.targets(State.value(*Array.Anchor));
    if (Array.Range.isBounded() && Anchors.size() == 1 &&
        Anchors[0].Base == Target.Base) {
      Target.Offset =
          Arena.add(Anchors[0].Offset, State.bytes(Length, Array.Range.Begin));
      Length = State.bytes(Length, Array.Range.End - Array.Range.Begin);
    }
  }
  State.Run.UnsizedAccesses.push_back({State.now(), &O, Target, Length});
}

void ObligationEncoder::access(const Obligation &O, Term Pointer,
                               function_ref<Term()> Length, Term Guard) {
  AccessCheck Check = State.Heap.checkAccess(Pointer, Length);
  MemberArray Member = State.memberArray(O.Source);
  if (Member.Start && Member.Start->width() == Pointer->width()) {
    Term Outside =
        overruns(Arena, State.bytes(Pointer, Member.Size),
                 State.Heap.distance(Member.Start, Pointer), Length());
    Check.Fails = Arena.makeOr(Check.Fails, Outside);
    Check.Cause = Check.Cause ? Arena.makeOr(Check.Cause, Outside) : Outside;
  }
  for (PointerTarget Target : Check.Unsized) {
    Target.Guard = Arena.makeAnd(Guard, Target.Guard);
    // Inside a member array, it needs no more than the whole of that.
    if (Member.Start && Check.Unsized.size() == 1 &&
        State.Heap.targets(Member.Start).front().Base == Target.Base)
      State.Run.UnsizedAccesses.push_back(
          {State.now(),
           &O,
           {Target.Guard, Target.Base,
            State.Heap.targets(Member.Start).front().Offset},
           State.bytes(Pointer, Member.Size)});
    else
      recordUnsized(O, Target, O.IsText ? nullptr : Length());
  }
  if (Term Fails = Arena.makeAnd(Guard, Check.Fails); !Fails->isFalse())
    State.Run.Sites.push_back(
        {State.now(), &O, Fails, Check.Cause, nullptr, Check.Object});
}

/// Whether a pointer that the run has no name for may lead to the same block as
/// \p Pointer.
static bool mayHaveAlias(Memory &Heap, Term Pointer) {
  return Pointer->traits() != trait::Address ||
         any_of(Heap.targets(Pointer), [&](const PointerTarget &T) {
           const MemoryObject *Object = Heap.objectAt(T.Base);
           return Object && Object->Kind == MemoryObject::Heap &&
                  Object->Escaped != ~0U;
         });
}

/// Whether \p Operand is not fit for \p O.
Term ObligationEncoder::flaw(const Obligation &O, Term Operand) {
  Validity &Flaws = State.Run.Flaws;
  if (O.Shape == Obligation::Use) {
    if (Operand->traits() &
        (trait::Aliased | trait::Clobbered | trait::Skipped))
      State.Run.LastVagueUse = State.now().Time;
    return O.InModel ? Flaws.pointsToUnset(State.Contents, Operand)
                     : Flaws.isUnset(Operand);
  }
  if (Operand->traits() & trait::Clobbered &&
      (O.IsOnResult || O.Shape == Obligation::Release ||
       (O.InModel && O.InModel->Op == Primitive::Handle)))
    State.Run.ClobberedUses.push_back(
        {State.now(), &O, Operand, State.Contents});
  if (O.Kind == Check::Lifetime && !O.IsOnArgument && !O.IsOnResult &&
      Flaws.hasUnnamedRelease() && mayHaveAlias(State.Heap, Operand))
    State.Run.LateUses.push_back({State.now(), &O, Operand, State.Contents});
  return Flaws.isUnfit(O, State.Contents, Operand, State.Variables.tick());
}

/// Whether the run has not been through \p Key, the same check, on this path.
/// If \p IsCertain, it is now.
bool ObligationEncoder::isNew(std::tuple<Term, Term, unsigned> Key,
                              bool IsCertain) {
  Path &Last = Passed[Key];
  if (Last && extends(State.Here, Last))
    return false;
  if (IsCertain)
    Last = State.Here;
  return true;
}

void ObligationEncoder::validity(const Obligation &O,
                                 function_ref<Term()> Guard) {
  if (!O.isChecked(State.P.options().Checks) ||
      !Encoder.isModelled(O.Operand->getType()) ||
      (O.IsOnResult && State.Current->Caller) ||
      (O.IsOnArgument && State.Context.callees().effectsOf(
                             *Program::callee(cast<CallBase>(*O.At)))))
    return;
  Term Operand = State.value(*O.Operand), Fails = flaw(O, Operand);
  // What unknown code may have changed, it may also have left as it was.
  Term Given = O.Shape == Obligation::Release &&
                       State.Variables.is(Operand, Origin::Changed)
                   ? State.Heap.usualValue(Operand)
                   : Operand;
  if (O.Shape != Obligation::Use && !O.IsSilent && !O.IsOnResult &&
      (Operand->traits() & (trait::State | trait::Aliased) ||
       Given->traits() & trait::State) &&
      (!State.How.KnowsBuffers || O.Shape == Obligation::Release) &&
      isNew({nullptr, Operand, O.Shape}, !O.Extra))
    State.Run.GivenUses.push_back({State.now(), &O, Operand});
  if (Fails->isFalse())
    return;
  // Most pointers are tested just before they are used.
  SmallVector<Term, 4> Parts;
  appendConjuncts(Arena, Fails, Parts);
  if (any_of(Parts, [&](Term Part) {
        return State.Run.Paths.contradicts(State.Here, Part);
      }))
    return;
  // No run gets past the first failure.
  Term Applies = Guard();
  if (!isNew({Fails, Fails->isTrue() ? Operand : Fails, O.Shape},
             Applies->isTrue() && !O.IsSilent))
    return;
  if (Fails = Arena.makeAnd(Applies, Fails); !Fails->isFalse())
    State.Run.Sites.push_back({State.now(), &O, Fails, Fails, nullptr});
}

void ObligationEncoder::meet(const Obligation &O) {
  if (O.IsTrivial || O.InModel)
    return;
  if (O.isAboutValidity())
    return validity(O, [&] {
      return O.Extra ? Arena.makeNot(Arena.isZero(State.value(*O.Extra)))
                     : Arena.truth(true);
    });
  Site S = {State.now(), &O, Arena.truth(false), nullptr, nullptr};
  const Value *Operand = O.Operand, *Extra = O.Extra;
  if (O.Shape == Obligation::Arithmetic) {
    Operand = O.At->getOperand(0);
    Extra = O.At->getOperand(1);
  }

  if (O.Shape == Obligation::Assertion) {
    S.Fails = Arena.truth(true);
  } else if (O.Shape == Obligation::Folded ||
             !Encoder.isModelled(Operand->getType())) {
    S.Operand = S.Fails = State.Variables.opaque(1, O.At);
  } else if (O.Shape == Obligation::Access) {
    Term Pointer = State.value(*Operand);
    Term Length =
        Extra ? Arena.resize(State.value(*Extra), Pointer->width(), false)
              : State.bytes(Pointer, O.Limit);
    access(O, Pointer, [&] { return Length; }, Arena.truth(true));
  } else {
    Term First = State.value(*Operand),
         Second = Extra ? State.value(*Extra) : nullptr;
    for (unsigned I = 0; I != Encoder.lanesOf(Operand->getType()); ++I)
      S.Fails = Arena.makeOr(
          S.Fails,
          failure(O, Encoder.lane(First, Operand->getType(), I),
                  Extra ? Encoder.lane(Second, Extra->getType(), I) : nullptr));
    S.Operand = Extra ? S.Fails : First;
    if (O.Shape == Obligation::Index)
      S.Limit = Second;
    if (isa<BinaryOperator>(O.At) && O.Shape == Obligation::Arithmetic)
      S.Subject = Encoder.operation(cast<Operator>(*O.At), {First, Second});
    else if (O.Shape != Obligation::FloatDivisor)
      S.Subject = First;
  }
  if (!S.Fails->isFalse())
    State.Run.Sites.push_back(S);
}

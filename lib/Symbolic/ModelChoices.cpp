//===- ModelChoices.cpp - What the arguments of a model leave open --------===//

#include "ModelEncoder.h"

using namespace llvm;
using namespace refute;

Term ModelEncoder::any(std::optional<ConstantRange> Domain) {
  const LibraryModel &Model = *Record->Model;
  if (State.Run.HasFullReads && Model.has(Primitive::TestsRead) && !Domain)
    return Arena.constant(State.Encoder.widthOf(Record->Call->getType()), 0);
  uint16_t Traits =
      Model.has(Primitive::Outside) ? trait::Outside : trait::Unknown;
  if (Model.has(Primitive::Pure) || Model.has(Primitive::Folded))
    return State.pureResult(*Record, Traits, std::move(Domain));
  return State.result(*Record, Traits, std::move(Domain));
}

Term ModelEncoder::choose(const ModelStep &S) {
  Type *T = Record->Call->getType();
  int64_t Least = S[0].Value;
  Term Most = number(S[1]);
  bool IsFull = State.Run.HasFullReads &&
                Record->Model->has(Primitive::Waits) &&
                Record->Model->has(Primitive::Outside);
  if (!T->isIntegerTy() || (IsFull && (S[1].Op != Primitive::Number ||
                                       Record->Model->has(Primitive::Scans))))
    return Most;
  if (IsFull && Most->value() == UINT8_MAX)
    Least = 0;
  unsigned Width = T->getIntegerBitWidth();
  // Bounds beyond the signed type, as for a source of bytes, are unsigned.
  bool Fits = Most->isConstant() &&
              (Least < 0 || Width == 64 ? Most->value().isSignedIntN(Width) &&
                                              Most->value().sge(Least)
                                        : Most->value().isIntN(Width));
  APInt Top =
      Fits ? Most->value().trunc(Width) : APInt::getSignedMaxValue(Width);
  APInt Bottom = isIntN(Width, Least) || Least >= 0
                     ? APInt(64, Least, true).trunc(Width)
                     : APInt::getSignedMinValue(Width);
  Term Free = any(ConstantRange::getNonEmpty(Bottom, Top + 1));

  // A stream that has ended gives no more, and any two may be the same.
  if (Least == -1 && Record->Model->has(Primitive::Waits) &&
      Record->Model->has(Primitive::Outside) && S[1].Op == Primitive::Number &&
      S[1].Value == UINT8_MAX) {
    Term End = Arena.constant(Width, -1);
    if (Term Last = std::exchange(LastCharacter, Free);
        Last && Last->width() == Width)
      State.Variables[Free].Needs =
          Arena.implies(Arena.equal(Last, End), Arena.equal(Free, End));
  }

  Free = Arena.resize(Free, 64, /*Signed=*/Least < 0);
  if (Most->isConstant())
    return Free;
  Term Excess = Arena.binary(Op::Ult, Most, Free);
  if (Least < 0)
    Excess = Arena.makeAnd(Arena.binary(Op::Slt, Arena.constant(64, 0), Free),
                           Excess);
  return Arena.ite(Excess, Most, Free);
}

Term ModelEncoder::chooseLength(const ModelStep &S) {
  PointerTarget Target = State.Heap.targets(evaluate(S[0])).back();
  unsigned Width = Target.Offset->width();
  Term Most = number(S[2]);
  APInt Least(Width, S[1].Value);
  APInt Top(Width, Arena.range(Most).getUnsignedMax().getLimitedValue(
                       maxIntN(std::min(Width - 1, 32U))));
  // A zero byte in a stream may end the text sooner, though no witness has one.
  bool MayEndSooner = Record->Model->has(Primitive::Waits) && !Least.isZero();
  Term Free = State.Variables.create(
      ConstantRange(MayEndSooner ? APInt::getZero(Width) : Least,
                    APIntOps::umax(Top, Least) + 1),
      trait::Outside,
      {.Kind = Origin::Output,
       .ArgNo = static_cast<unsigned>(S[0].Value),
       .Where = {Target.Base, Target.Offset, Location::Length},
       .Call = Record});
  if (MayEndSooner)
    State.Variables[Free].Needs =
        Arena.compare(CmpInst::ICMP_UGE, Free, Arena.constant(Least));
  Free = Arena.resize(Free, 64, /*Signed=*/false);
  return Most->isConstant()
             ? Free
             : Arena.ite(Arena.binary(Op::Ult, Most, Free), Most, Free);
}

Term ModelEncoder::lengthAt(Term Text) {
  Term Length = State.Heap.load(State.Contents, Text, Location::Length, false);
  // Code tells an empty text by its first byte.
  if (Length->isVariable() && !State.Run.Facts.contains(Length)) {
    Term First = byteAt(Text, 0);
    State.Run.Facts.try_emplace(
        Length, ValueFact{State.now(), Arena.equal(Arena.isZero(Length),
                                                   Arena.isZero(First))});
  }
  return Arena.resize(Length, 64, /*Signed=*/false);
}

/// Any position in \p Text below \p Limit, or else \p Otherwise. It is as free
/// as the bytes there are.
Term ModelEncoder::position(Term Text, Term Limit, Term Otherwise) {
  Type *T = Record->Call->getType();
  if (T->isVoidTy())
    return Otherwise;
  unsigned Width = State.Encoder.widthOf(T);
  Term First = byteAt(Text, 0);
  if (State.Variables.is(First, Origin::Changed))
    First = State.Heap.usualValue(First);
  uint16_t Traits = First->traits() & (trait::Argument | trait::Outside);
  bool IsFree = Traits && !(First->traits() & (trait::State | trait::Opaque));
  Term Free = Arena.resize(
      State.pureResult(*Record, IsFree ? Traits : uint16_t(trait::Unknown),
                       ConstantRange(APInt::getAllOnes(Width),
                                     APInt::getSignedMinValue(Width))),
      64, /*Signed=*/true);
  return Arena.ite(Arena.binary(Op::Ult, Free, Limit), Free, Otherwise);
}

/// A search in a few known bytes is worked out, as that for `strchr(" \t", c)`.
Term ModelEncoder::find(const ModelStep &S) {
  constexpr uint64_t MaxBytes = 64;
  Term Start = evaluate(S[0]), Limit = number(S[2]),
       Position = Arena.constant(64, -1);
  auto IsFixed = [&](uint64_t At) { return byteAt(Start, At)->isConstant(); };
  if (!Limit->isConstant() || Limit->value().ugt(MaxBytes) ||
      !(State.isConstantData(Start) ||
        all_of(seq(Limit->value().getZExtValue()), IsFixed)))
    return Record->Chosen ? State.Variables.opaque(64)
                          : position(Start, Limit, Position);
  Term Sought = Arena.extract(number(S[1]), 0, 8);
  uint64_t Count = Limit->value().getZExtValue();
  for (uint64_t I : seq(Count)) {
    uint64_t At = S.Op == Primitive::FindLast ? I : Count - 1 - I;
    Position =
        Arena.ite(Arena.equal(byteAt(Start, At), Sought),
                  Arena.constant(64, static_cast<int64_t>(At)), Position);
  }
  return Position;
}

Term ModelEncoder::byteAt(Term Text, uint64_t Index) {
  return State.Heap.load(
      State.Contents, Arena.binary(Op::Offset, Text, State.bytes(Text, Index)),
      8, false);
}

Term ModelEncoder::compare(const ModelStep &S) {
  constexpr uint64_t MaxBytes = 32;
  if (!State.How.ComparesBytes || S[4].Value)
    return any();
  Term A = evaluate(S[0]), B = evaluate(S[1]), Limit = number(S[2]);
  bool IsText = S[3].Value;
  // Texts are equal if they agree up to the end of one whose length is known.
  uint64_t Count =
      Limit->isConstant() ? Limit->value().getZExtValue() : UINT64_MAX;
  if (IsText) {
    Term Length = lengthAt(State.isConstantData(A) ? A : B);
    Count = Limit->isConstant() && Length->isConstant()
                ? std::min(Count, Length->value().getZExtValue() + 1)
                : UINT64_MAX;
  }
  if (Count > MaxBytes)
    return any();

  Term AllEqual = Arena.truth(true);
  for (uint64_t I : seq(Count)) {
    Term Left = byteAt(A, I);
    AllEqual = Arena.makeAnd(AllEqual, Arena.equal(Left, byteAt(B, I)));
  }
  // Which number tells that they differ is no input, so it has no traits.
  APInt Zero(State.Encoder.widthOf(Record->Call->getType()), 0);
  Term Differs = State.Variables.create(ConstantRange(Zero + 1, Zero), 0,
                                        {Origin::Opaque, Record->Call});
  return Arena.ite(AllEqual, Arena.constant(Zero), Differs);
}

/// What tells \p Text from other texts. One that a call like `getenv` gives is
/// known by what was asked for.
static Term identityOf(Symbols &Variables, Term Text) {
  const CallRecord *Call =
      Variables.is(Text, Origin::Result) ? Variables[Text].Call : nullptr;
  return Call && Call->Model && !Call->Arguments.empty() ? Call->Arguments[0]
                                                         : Text;
}

/// A text that is parsed twice spells the same number, unless it has changed.
Term ModelEncoder::parse(const ModelStep &S) {
  Term Text = evaluate(S[0]), End = evaluate(S[2]);
  if (!End->isZero()) {
    // The number ends somewhere in the text.
    Term Length = Arena.resize(lengthAt(Text), Text->width(), false);
    Term Used = State.Variables.create(Text->width(), 0,
                                       {Origin::Opaque, Record->Call});
    State.Run.Facts.try_emplace(
        Used,
        ValueFact{State.now(), Arena.compare(CmpInst::ICMP_ULE, Used, Length)});
    Term Stop = Arena.binary(Op::Offset, Text, Used);
    State.Contents =
        State.Heap.write(State.Contents, End,
                         {.Kind = MemoryNode::Store,
                          .Guard = Arena.makeNot(Arena.isZero(End)),
                          .Size = State.bytes(End, Text->width() / 8),
                          .Value = Stop});
  }

  auto [Last, Then] = std::exchange(Parsed[identityOf(State.Variables, Text)],
                                    {Record, State.Contents});
  if (Last && Then == Record->Before && Last->Callee == Record->Callee &&
      Last->Arguments == Record->Arguments && Last->Chosen)
    return Record->Chosen = Last->Chosen;
  bool IsNew = !State.isConstantData(Text);
  if (IsNew && Last) {
    Term First = State.Heap.load(Record->Before, Text, 8, false);
    IsNew = First->birth() > Last->Time &&
            First->traits() & (trait::Outside | trait::Opaque);
  }
  return State.result(*Record, IsNew ? trait::Outside : trait::Opaque);
}

//===- ModelCall.cpp - Calls of modelled functions ------------------------===//

#include "ModelCall.h"
#include "Containers.h"
#include "refute/Basic/Limits.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

Datum ModelCall::run() {
  if (Model.leaves()) {
    M.stop(ReplayResult::Finished);
    return {};
  }
  if (Model.has(Primitive::FromStream))
    M.expect(Made.Stream = outsideStream(M, argument(0)));
  if (Model.has(Primitive::Outside))
    M.Around.markOutside(result());
  evaluate(Model.body());
  if (!M.IsRunning)
    return {};
  if (Returned)
    return *Returned;
  Datum Chosen = chosenResult();
  M.expect(!Model.has(Primitive::NeverFails) || Chosen.empty() ||
           !Chosen[0].isNull());
  return Chosen;
}

Scalar ModelCall::evaluate(const ModelStep &S) {
  if (auto Known = Values.find(&S); Known != Values.end())
    return Known->second;
  Scalar Value = M.IsRunning ? compute(S) : Scalar::unknown(64);
  return Values[&S] = Value;
}

uint64_t ModelCall::number(const ModelStep &S) {
  Scalar Value = evaluate(S);
  return M.expect(Value.isNumber()) ? Value.Bits.getLimitedValue() : 0;
}

bool ModelCall::holds(const ModelStep &S) {
  Scalar Value = evaluate(S);
  M.steer(Value.From);
  if (S.Op == Primitive::Any || S.Op == Primitive::If)
    M.steer(M.Objects[Value.Base].Identity);
  return M.expect(Value.isDefined()) && !Value.isNull();
}

/// A primitive on two numbers.
Scalar ModelCall::arithmetic(const ModelStep &S) {
  Scalar Left = evaluate(S[0]), Right = evaluate(S[1]);
  if (!Left.isNumber() || !Right.isNumber())
    return Scalar::unknown(64);
  APInt A = Left.Bits.zextOrTrunc(64), B = Right.Bits.zextOrTrunc(64);
  auto Gives = [&](const APInt &Bits) {
    return Scalar::number(Bits, M.Flow.join(Left.From, Right.From));
  };
  switch (S.Op) {
  case Primitive::Add:
    return Gives(A + B);
  case Primitive::Sub:
    return Gives(A - B);
  case Primitive::Mul:
    return Gives(A.umul_sat(B));
  case Primitive::Min:
    return Gives(APIntOps::umin(A, B));
  case Primitive::And:
    return Gives(A & B);
  case Primitive::Or:
    return Gives(A | B);
  case Primitive::Less:
    return Gives(APInt(64, A.slt(B)));
  case Primitive::Equal:
    return Gives(APInt(64, A == B));
  default:
    assert(S.Op == Primitive::NetworkOrder &&
           "a replay prints numbers for real");
    A = A.trunc(S[1].Value);
    return Gives((M.P.layout().isBigEndian() ? A : A.byteSwap()).zext(64));
  }
}

/// Unless an input says otherwise, all that was asked for is done.
Scalar ModelCall::choose(const ModelStep &S) {
  APInt Least(64, S[0].Value, true), Most(64, number(S[1]));
  if (!Call.getType()->isIntegerTy())
    return Scalar::number(Most);
  unsigned Width = Result[0].Width;
  if (result().Inputs.empty() &&
      (S[1].Op != Primitive::Number || Model.has(Primitive::Scans)))
    M.Around.add(result(), 0,
                 APIntOps::umin(Most, APInt::getSignedMaxValue(Width).zext(64))
                     .trunc(Width));
  Scalar Chosen = chosenResult()[0];
  APInt Value =
      Least.isNegative() ? Chosen.Bits.sext(64) : Chosen.Bits.zext(64);
  if (Value.slt(Least))
    Value = Least;
  else if (Value.isNonNegative()
               ? Value.ugt(Most)
               : S[1].Op == Primitive::Number && Value.sgt(Most))
    Value = Most;
  return Scalar::number(Value, Chosen.From);
}

/// Unless an input says otherwise, a text that may be empty is, and any other
/// is as short as it can be.
Scalar ModelCall::chooseLength(const ModelStep &S) {
  InputRegion &Data = output(S[0].Value);
  if (!Data.Texts.contains(0) && S[1].Value == 0)
    return Scalar::number(64, 0);
  if (!Data.Texts.contains(0))
    M.Around.addText(Data,
                     APInt(M.P.layout().getPointerSizeInBits(), S[1].Value));
  unsigned Index = Data.Texts[0];
  // That of a scanned text is made to fit, and is tested later.
  if (!S[2].contains(Primitive::Length))
    M.Around[Index].Value = M.Around[Index].Value.getLimitedValue(number(S[2]));
  return M.Calculate.resize(M.Objects.valueOf(Index), 64);
}

Scalar ModelCall::fold() {
  Taint From = 0;
  const Constant *Folded =
      Result.size() == 1 ? foldCall(M, Call, Arguments, From) : nullptr;
  if (!Folded)
    return Scalar::unknown(64);
  Scalar Computed = M.Objects.constant(*Folded, Result[0].Width);
  Computed.From = From;
  return Computed;
}

Scalar ModelCall::allocate(const ModelStep &S) {
  uint64_t Size = number(S[0]);
  if (std::optional<unsigned> Asked = M.Around.find(result(), 0);
      Asked && M.Around[*Asked].IsPointer && M.Around[*Asked].Value.isZero() &&
      !Model.has(Primitive::NeverFails))
    return chosenResult()[0];
  M.expect(Size <= limit::HeapBytes);
  ObjectId Id = M.Objects.allocate(Size);
  Object &Block = M.Objects[Id];
  Block.Maker = &Call;
  Block.HasSize = true;
  Block.Family = Model.family();
  Block.SizeFrom = evaluate(S[0]).From;
  return Scalar::pointer(Id, M.P.layout().getPointerSizeInBits());
}

void ModelCall::finish(const ModelStep &S) {
  Scalar Value = evaluate(S);
  if (Result.size() != 1 || !Value.isDefined()) {
    Returned = unknownResult();
    return;
  }
  Value = M.Calculate.resize(Value, Result[0].Width);
  for (auto [ArgNo, Given] : enumerate(Arguments))
    if (Value.Base && Given[0].Base == Value.Base &&
        Given[0].Bits == Value.Bits && !Made.Returned)
      Made.Returned = ArgNo;
  // The input for a pointer into a text stays the position that was found.
  std::optional<unsigned> Given = M.Around.find(result(), 0);
  bool IsPosition =
      Given && Call.getType()->isPointerTy() && !M.Around[*Given].IsPointer;
  Returned = IsPosition ? Datum{Value} : computedResult(Value);
}

/// Records what the call does at \p Bytes, if they are where an argument
/// points.
void ModelCall::note(ArgumentUse::KindType Kind, const ModelStep &Bytes,
                     uint64_t Count, uint64_t Value) {
  if (Bytes[0].Op == Primitive::Argument)
    Made.Uses.push_back(
        {Kind, static_cast<unsigned>(Bytes[0].Value), Count, Value});
}

/// How far a write of unknown length at \p Pointer can reach.
uint64_t ModelCall::roomAt(const ModelStep &Pointer) {
  uint64_t Room = M.Objects.room(evaluate(Pointer));
  uint64_t Member =
      Pointer.Op == Primitive::Argument
          ? sourceOf(*Call.getArgOperand(Pointer.Value), M.P.layout()).Size
          : 0;
  return Member ? std::min(Member, Room) : Room;
}

void ModelCall::write(const ModelStep &S) {
  // What is read is checked first.
  Scalar Source = S.Operands.size() > 1 ? evaluate(S[1]) : Scalar::unknown(64);
  Scalar Pointer = evaluate(S[0]);
  bool IsSized = S[0].Op == Primitive::Bytes;
  Scalar Size = IsSized ? evaluate(S[0][1]) : Scalar::unknown(64);
  if (!M.IsRunning)
    return;
  switch (S.Op) {
  case Primitive::Copy:
    return copyBytes(M, Pointer, Source, Size);
  case Primitive::Fill:
    return fillBytes(M, Pointer, Source, Size);
  case Primitive::Carry:
    M.expect(M.Objects.copy(Pointer, Source,
                            std::min(M.Objects.room(Source), number(S[2]))));
    return;
  case Primitive::Store:
    if (Source.Base)
      note(ArgumentUse::StoresBlock, S[0], M.Objects.room(Source));
    else
      note(ArgumentUse::StoresNumber, S[0], number(S[0][1]), number(S[1]));
    M.expect(M.Objects.store(Pointer,
                             M.Calculate.resize(Source, 8 * number(S[0][1]))));
    return;
  default:
    if (S.Op == Primitive::Print && Printed && Size.isNumber()) {
      for (uint64_t I = 0, End = Size.Bits.getLimitedValue();
           I != End && M.expect(M.Work.spend()); ++I)
        M.expect(M.Objects.store(
            Pointer.advanced(I),
            Scalar::number(8, I + 1 == End ? 0 : (*Printed)[I], Size.From)));
      return;
    }
    M.expect(M.Objects.forget(Pointer, Size.isNumber()
                                           ? Size.Bits.getLimitedValue()
                                           : roomAt(IsSized ? S[0][0] : S[0])));
  }
}

void ModelCall::input(const ModelStep &S) {
  const ModelStep &Start = S[0].start();
  InputRegion &Data = output(Start.Op == Primitive::Argument ? Start.Value : 0);
  uint64_t Count = number(S[0][1]);
  Made.IsChosen = true;
  M.Around.markOutside(Data);
  note(ArgumentUse::Fills, S[0], Count);
  Scalar Pointer = evaluate(S[0]);
  if (S.Op == Primitive::InputText) {
    // The text may be made to spell something, as far as there is room.
    Count = std::max(Count, std::min(number(S[1]), roomAt(S[0][0])));
    M.expect(M.IsRunning &&
             M.Objects.store(Pointer.advanced(--Count), Scalar::number(8, 0)));
  }
  M.expect(M.IsRunning && M.Objects.put(Pointer, Count, &Data));
}

/// Unknown for a step that has no value.
Scalar ModelCall::compute(const ModelStep &S) {
  switch (S.Op) {
  case Primitive::Number:
    return Scalar::number(64, S.Value);
  case Primitive::Argument: {
    const Scalar &Given = argument(S.Value);
    if (!Call.getArgOperand(S.Value)->getType()->isIntegerTy())
      return Given;
    return Given.isNumber() && Model.isSigned(S.Value)
               ? Scalar::number(Given.Bits.sext(64), Given.From)
               : M.Calculate.resize(Given, 64);
  }
  case Primitive::Add:
  case Primitive::Sub:
  case Primitive::Mul:
  case Primitive::Min:
  case Primitive::And:
  case Primitive::Or:
  case Primitive::Less:
  case Primitive::Equal:
  case Primitive::NetworkOrder:
    return arithmetic(S);
  case Primitive::Narrow: {
    Scalar Low = M.Calculate.extract(evaluate(S[0]), 0, S[1].Value);
    return S[2].Value && Low.isNumber()
               ? Scalar::number(Low.Bits.sext(64), Low.From)
               : M.Calculate.resize(Low, 64);
  }
  case Primitive::If: {
    Scalar Condition = evaluate(S[0]);
    if (!Condition.isDefined())
      return Scalar::unknown(64);
    Scalar Chosen = evaluate(S[Condition.isNull() ? 2 : 1]);
    Chosen.From = M.Flow.join(Chosen.From, Condition.From);
    return Chosen;
  }
  case Primitive::At: {
    Scalar Pointer =
        evaluate(S[0]).advanced(static_cast<int64_t>(number(S[1])));
    Pointer.From = M.Flow.join(Pointer.From, evaluate(S[1]).From);
    return Pointer;
  }
  case Primitive::Load: {
    unsigned Bits = 8 * S[1].Value;
    std::optional<Scalar> Loaded = M.Objects.load(
        evaluate(S[0]), {Type::getIntNTy(Call.getContext(), Bits), 0, Bits});
    return Loaded.value_or(Scalar::unknown(64));
  }

  case Primitive::Any:
    return Result.size() == 1 ? chosenResult()[0] : Scalar::number(64, 1);
  case Primitive::Choose:
    return choose(S);
  case Primitive::ChooseLength:
    return chooseLength(S);
  case Primitive::Folded:
    return fold();
  case Primitive::Catch:
    return evaluate(S[0]);

  case Primitive::Length:
    return length(evaluate(S[0]));
  case Primitive::Compare:
    return compare(S);
  case Primitive::Find:
  case Primitive::FindLast:
    return find(S);
  case Primitive::FindText:
    return findText(S);
  case Primitive::Span:
    return span(S);
  case Primitive::Parse:
    return parse(S);
  case Primitive::Classify:
  case Primitive::ChangeCase:
    return classify(S);
  case Primitive::CharacterTable:
    return characterTable(S[0].Value);
  case Primitive::Printed:
    return printed();

  case Primitive::When:
  case Primitive::Do:
  case Primitive::Prints:
    if (S.Op != Primitive::When || holds(S[0]))
      for (const ModelStep *Next : S.Operands)
        evaluate(*Next);
    break;
  case Primitive::Returns:
    finish(S[0]);
    break;
  case Primitive::Bytes:
    // The length of a text can only be taken once it is known to be there.
    if (S[1].contains(Primitive::Length))
      Check(S, evaluate(S[0].start()), Scalar::unknown(64));
    Check(S, evaluate(S[0]), evaluate(S[1]));
    return evaluate(S[0]);
  case Primitive::MayRead:
    if (S[0][1].Op != Primitive::Argument || !evaluate(S[0][1]).isNull())
      Check(S[0], evaluate(S[0].start()), Scalar::unknown(64));
    break;
  case Primitive::Read:
    evaluate(S[0]);
    if (Scalar Count = evaluate(S[0][1]); Count.isNumber()) {
      note(ArgumentUse::Reads, S[0], Count.Bits.getLimitedValue());
      M.expect(Count.Bits.ule(M.Objects.room(evaluate(S[0]))));
    }
    break;
  case Primitive::Copy:
  case Primitive::Carry:
  case Primitive::Fill:
  case Primitive::Store:
  case Primitive::Write:
  case Primitive::Print:
    write(S);
    break;
  case Primitive::Change:
    if (S[0].Op == Primitive::Argument)
      change(S[0].Value);
    break;
  case Primitive::Input:
  case Primitive::InputText:
    input(S);
    break;
  case Primitive::Scans:
    scan(S);
    break;
  case Primitive::Allocate:
    return allocate(S);
  case Primitive::Release:
  case Primitive::Handle:
    Check(S, evaluate(S[0]), Scalar::unknown(64));
    break;
  case Primitive::Ensures:
    M.expect(number(S[0]));
    break;
  default:
    // The rest are not known, are marks, or are for the census or for proofs.
    break;
  }
  return Scalar::unknown(64);
}

//===- ModelEncoder.cpp - Calls of modelled functions as terms ------------===//

#include "ModelEncoder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

Term ModelEncoder::encode(CallRecord &Call) {
  const LibraryModel &Model = *Call.Model;
  Record = &Call;
  Values.clear();
  Guard = Arena.truth(true);
  Result = nullptr;

  if (Model.has(Primitive::Waits) || Model.has(Primitive::EndCatch))
    State.Contents = State.Heap.clobber(State.Contents, {trait::Aliased});
  else if (!Model.has(Primitive::Pure) && !Model.leaves())
    State.Contents =
        State.Heap.changeLibraryState(State.Contents, Call.Arguments);
  evaluate(Model.body());

  if (Call.Call->getType()->isVoidTy() || Model.leaves())
    return nullptr;
  if (Result)
    return Result;
  // The result may be any of the pointers that the call is given.
  if (Call.Call->getType()->isPointerTy() && !Call.Call->use_empty() &&
      Model.signature().starts_with('.'))
    for (Term Argument : Call.Arguments)
      State.Heap.lose(Argument);
  return any();
}

Term ModelEncoder::evaluate(const ModelStep &S) {
  if (auto Known = Values.find(&S); Known != Values.end())
    return Known->second;
  Term Value = compute(S);
  return Values[&S] = Value;
}

/// Each arm of a choice is resized by itself, which keeps its range in sight.
Term ModelEncoder::evaluateAs(const ModelStep &S, unsigned Width) {
  if (S.Op != Primitive::If)
    return Arena.resize(evaluate(S), Width, /*Signed=*/false);
  Term Condition = holds(S[0]);
  if (Condition->isConstant())
    return evaluateAs(S[Condition->isTrue() ? 1 : 2], Width);
  Term Then = evaluateAs(S[1], Width);
  return Arena.ite(Condition, Then, evaluateAs(S[2], Width));
}

Term ModelEncoder::digits(Term Number, uint64_t Base) {
  ConstantRange Range = Arena.range(Number);
  Term Count = Arena.constant(64, 1);
  bool Overflows = false;
  APInt Power(64, Base);
  for (int64_t N = 2; !Overflows && Power.ule(Range.getUnsignedMax());
       Power = Power.umul_ov(APInt(64, Base), Overflows))
    Count = Arena.ite(Arena.binary(Op::Ult, Number, Arena.constant(Power)),
                      Count, Arena.constant(64, N++));
  return Count;
}

/// A primitive on two numbers.
Term ModelEncoder::arithmetic(const ModelStep &S) {
  Term A = number(S[0]), B = number(S[1]);
  auto AsNumber = [&](Term Condition) {
    ConstantRange Range = Arena.range(Condition);
    return Arena.resize(
        Range.isSingleElement() ? Arena.constant(Range.getLower()) : Condition,
        64, false);
  };
  switch (S.Op) {
  case Primitive::Add:
    return Arena.add(A, B);
  case Primitive::Sub:
    return Arena.sub(A, B);
  case Primitive::Mul:
    return saturatingProduct(Arena, A, B);
  case Primitive::Min:
    return Arena.ite(Arena.isZero(AsNumber(Arena.binary(Op::Ult, B, A))), A, B);
  case Primitive::And:
    return Arena.binary(Op::And, A, B);
  case Primitive::Or:
    return Arena.binary(Op::Or, A, B);
  case Primitive::Less:
    return AsNumber(Arena.binary(Op::Slt, A, B));
  case Primitive::Equal:
    return AsNumber(Arena.equal(A, B));
  case Primitive::Narrow:
    return Arena.resize(Arena.extract(A, 0, S[1].Value), 64, S[2].Value);
  case Primitive::Digits:
    return digits(A, S[1].Value);
  default:
    assert(S.Op == Primitive::NetworkOrder);
    A = Arena.extract(A, 0, S[1].Value);
    return Arena.resize(
        State.P.layout().isBigEndian() ? A : State.Encoder.reversed(A, 8), 64,
        false);
  }
}

/// Records the sites of \p Bytes, or of a Handle or a Release, and returns the
/// pointer.
Term ModelEncoder::check(const ModelStep &Bytes) {
  Term Pointer = evaluate(Bytes[0]);
  for (const Obligation *O :
       State.Current->Obligations.find(*Record->Call, Bytes))
    if (O->Shape == Obligation::Access)
      Checks.access(*O, Pointer, [&] { return countOf(Bytes); }, Guard);
    else
      Checks.validity(*O, [&] {
        // A text is never empty, for its zero counts.
        return Bytes.Op != Primitive::Bytes || Bytes[1].Op == Primitive::Add
                   ? Guard
                   : Arena.makeAnd(Guard,
                                   Arena.makeNot(Arena.isZero(countOf(Bytes))));
      });
  return Pointer;
}

void ModelEncoder::write(const ModelStep &S) {
  // What is read is checked first.
  Term Source = S.Operands.size() > 1 ? evaluate(S[1]) : nullptr;
  Term Pointer = evaluate(S[0]);
  Term Size = S[0].Op == Primitive::Bytes ? countOf(S[0]) : nullptr;
  if (Pointer->isZero())
    return;
  MemoryNode Node = {
      .Kind = MemoryNode::Overwrite, .Guard = Guard, .Size = Size};
  switch (S.Op) {
  case Primitive::Copy:
  case Primitive::Fill:
    return State.transfer(S.Op == Primitive::Copy ? MemoryNode::Copy
                                                  : MemoryNode::Fill,
                          Pointer, Source, Size, Guard);
  case Primitive::Carry:
    if (!Source->isZero())
      State.transfer(MemoryNode::Copy, Pointer, Source, evaluate(S[2]), Guard);
    return;
  case Primitive::Store:
    Node.Kind = MemoryNode::Store;
    Node.Value = Arena.resize(Source, 8 * Size->value().getZExtValue(), false);
    break;
  case Primitive::Change:
    if (S[0].Op == Primitive::Argument)
      Node.By = {trait::Unknown, Record, static_cast<unsigned>(S[0].Value)};
    break;
  case Primitive::Print: {
    Node.TextLength = Arena.sub(Size, State.bytes(Size, 1));
    // A `%c` may print a zero, so the text may end sooner.
    const std::optional<Format> &Known = Record->Model->CallFormat;
    if (!Known || any_of(*Known, [](const Directive &D) {
          return D.Conversion == 'c';
        })) {
      Term Sooner = State.Variables.opaque(Size->width());
      Node.TextLength =
          Arena.ite(Arena.binary(Op::Ult, Sooner, Node.TextLength), Sooner,
                    Node.TextLength);
    }
    break;
  }
  default:
    assert(S.Op == Primitive::Write);
  }
  State.Contents = State.Heap.write(State.Contents, Pointer, std::move(Node));
}

void ModelEncoder::input(const ModelStep &S) {
  Term Pointer = evaluate(S[0]), Arrived = countOf(S[0]);
  const ModelStep &Start = S[0].start();
  MemoryNode Node = {.Kind = MemoryNode::Overwrite,
                     .Guard = Guard,
                     .Size = evaluateAs(S[1], Pointer->width()),
                     .By = {trait::Outside, Record,
                            Start.Op == Primitive::Argument
                                ? static_cast<unsigned>(Start.Value)
                                : 0}};
  if (S.Op == Primitive::InputText)
    Node.TextLength = Arena.sub(Arrived, State.bytes(Pointer, 1));
  else if (Arrived != Node.Size)
    Node.By.Arrived = Arrived;
  Term IsFull = Node.By.Arrived
                    ? Arena.makeAnd(Guard, Arena.equal(Arrived, Node.Size))
                    : Guard;
  Record->Succeeds =
      Record->Succeeds ? Arena.makeAnd(Record->Succeeds, IsFull) : IsFull;
  State.Contents = State.Heap.write(State.Contents, Pointer, std::move(Node));

  // The length that was chosen is that of the bytes which have now arrived.
  if (const ModelStep *Chosen =
          S.Op == Primitive::InputText ? &S[0][1][0] : nullptr)
    for (Term V :
         State.Variables.support(evaluate(*Chosen)).value_or(ArrayRef<Term>()))
      if (Origin &From = State.Variables[V];
          From.Call == Record && From.Where.Base == State.Contents->Base)
        From.Node = State.Contents;
}

Term ModelEncoder::allocate(const ModelStep &S) {
  Term Address = State.allocate(MemoryObject::Heap, *Record->Call, number(S[0]),
                                Record->Model->family());
  if (Record->Model->has(Primitive::NeverFails))
    return Address;
  return State.orNull(*Record, Address);
}

/// Null for a step that has no value.
Term ModelEncoder::compute(const ModelStep &S) {
  const CallBase &Call = *Record->Call;
  unsigned PointerBits = State.P.layout().getPointerSizeInBits();
  switch (S.Op) {
  case Primitive::Number:
    return Arena.constant(64, S.Value);
  case Primitive::Argument: {
    Term Given = Record->Arguments[S.Value];
    return Call.getArgOperand(S.Value)->getType()->isIntegerTy()
               ? Arena.resize(Given, 64, Record->Model->isSigned(S.Value))
               : Given;
  }
  case Primitive::Add:
  case Primitive::Sub:
  case Primitive::Mul:
  case Primitive::Min:
  case Primitive::And:
  case Primitive::Or:
  case Primitive::Less:
  case Primitive::Equal:
  case Primitive::Narrow:
  case Primitive::Digits:
  case Primitive::NetworkOrder:
    return arithmetic(S);
  case Primitive::If:
    return evaluateAs(S, 64);
  case Primitive::At: {
    Term Pointer = evaluate(S[0]);
    return Arena.binary(Op::Offset, Pointer,
                        evaluateAs(S[1], Pointer->width()));
  }
  case Primitive::Load:
    return State.Heap.load(State.Contents, evaluate(S[0]), 8 * S[1].Value,
                           false);
  case Primitive::LoadPointer:
    return State.Heap.load(State.Contents, evaluate(S[0]), PointerBits, true);

  case Primitive::Any:
  case Primitive::Folded:
  case Primitive::Classify:
  case Primitive::ChangeCase:
  case Primitive::CharacterTable:
    return any();
  case Primitive::Choose:
    return choose(S);
  case Primitive::ChooseLength:
    return chooseLength(S);
  case Primitive::Unknown:
    if (!S.Operands.empty())
      return State.Variables.create(
          ConstantRange(APInt(64, S[0].Value, true),
                        APInt(64, S[1].Value + 1, true)),
          trait::Opaque, {Origin::Opaque, &Call});
    [[fallthrough]];
  case Primitive::Catch:
    return State.Encoder.opaque(Call);

  case Primitive::Length:
    return lengthAt(evaluate(S[0]));
  case Primitive::Compare:
    return compare(S);
  case Primitive::Find:
  case Primitive::FindLast:
    return find(S);
  case Primitive::FindText:
    return position(evaluate(S[0]),
                    Arena.add(lengthAt(evaluate(S[0])), Arena.constant(64, 1)),
                    Arena.constant(64, -1));
  case Primitive::Span: {
    Term Length = lengthAt(evaluate(S[0]));
    return position(evaluate(S[0]), Length, Length);
  }
  case Primitive::Parse:
    return parse(S);
  case Primitive::Printed:
    return evaluate(S[0]);

  case Primitive::When: {
    SaveAndRestore Within(Guard, Arena.makeAnd(Guard, holds(S[0])));
    for (const ModelStep *Next : drop_begin(S.Operands))
      if (!Guard->isFalse())
        evaluate(*Next);
    return nullptr;
  }
  case Primitive::Do:
  case Primitive::Prints:
  case Primitive::Scans:
  case Primitive::Read:
  case Primitive::MayRead:
    for (const ModelStep *Next : S.Operands)
      evaluate(*Next);
    return nullptr;
  case Primitive::Returns:
    if (!Call.getType()->isVoidTy())
      Result = evaluateAs(S[0], State.Encoder.widthOf(Call.getType()));
    return nullptr;
  case Primitive::Bytes:
  case Primitive::Handle:
    return check(S);
  case Primitive::Release: {
    Term Pointer = check(S);
    State.Contents = State.Run.Flaws.release(State.Contents, Pointer, Guard);
    return nullptr;
  }
  case Primitive::Copy:
  case Primitive::Carry:
  case Primitive::Fill:
  case Primitive::Store:
  case Primitive::Write:
  case Primitive::Change:
  case Primitive::Print:
    write(S);
    return nullptr;
  case Primitive::Input:
  case Primitive::InputText:
    input(S);
    return nullptr;
  case Primitive::Ensures: {
    Term Holds = holds(S[0]);
    if (Record->Chosen)
      State.Variables[Record->Chosen].Needs = Holds;
    return nullptr;
  }
  case Primitive::Allocate:
    return allocate(S);
  case Primitive::Unchecked:
    State.Run.Promises.push_back({State.now(), &Call});
    return nullptr;
  case Primitive::Escape:
  case Primitive::Throw:
    State.Heap.escape(evaluate(S[0]));
    return nullptr;
  default:
    // The rest are marks, are for the census or the replay, or end the run.
    return nullptr;
  }
}

//===- ExecuteModels.cpp - Calls of modelled functions --------------------===//

#include "Executor.h"

using namespace llvm;
using namespace refute;

Term Executor::model(const CallRecord &Record, Edges &Raises) {
  const LibraryModel &Model = *Record.Model;
  const CallBase &Call = *Record.Call;
  ArrayRef<Term> Arguments = Record.Arguments;
  switch (Model.Kind) {
  case ModelKind::Copy:
  case ModelKind::Fill:
    transfer(Model.Kind == ModelKind::Copy ? MemoryNode::Copy
                                           : MemoryNode::Fill,
             Arguments[Model.Buffer], Arguments[1], Arguments[Model.Count]);
    return Call.getType()->isPointerTy() ? Arguments[Model.Buffer] : nullptr;
  case ModelKind::Absolute:
    return Encoder.magnitude(Arguments[0]);
  case ModelKind::Network:
    return P.layout().isBigEndian() ? Arguments[0]
                                    : Encoder.reversed(Arguments[0], 8);
  case ModelKind::Throw:
    Heap.escape(Arguments[0]);
    if (followsUnwind(Call))
      Raises.push_back({Here, Contents});
    [[fallthrough]];
  case ModelKind::AssertHandler:
  case ModelKind::Abort:
  case ModelKind::Exit:
    Here = nullptr;
    return nullptr;
  case ModelKind::Catch:
    return Encoder.opaque(Call);
  case ModelKind::Parse:
    return parse(Record);
  default:
    break;
  }

  if (Model.Destroys)
    Contents = Heap.clobber(Contents, {trait::Aliased});
  // Of the pure functions, only the mathematical ones set `errno`.
  if (Model.Kind != ModelKind::Pure || any_of(Call.args(), [](const Value *V) {
        return V->getType()->isFloatingPointTy();
      }))
    Contents = Heap.changeLibraryState(Contents, Arguments);
  if (Call.getType()->isPointerTy() && !Call.use_empty() && !Model.Chains)
    for (Term Argument : Arguments)
      Heap.lose(Argument);

  if (Model.Kind == ModelKind::Source)
    return readOutside(Record);
  if (Model.Kind == ModelKind::Scan)
    return scan(Record);
  if (Model.Kind == ModelKind::Allocate ||
      Model.Kind == ModelKind::AllocateZeroed)
    return allocate(Record);
  if (Model.Buffer >= 0)
    overwrite(
        Arguments[Model.Buffer],
        Model.Count < 0 ? nullptr : extent(Record, Arguments[Model.Count]), {});
  if (Model.Chains)
    return Arguments[0];
  Term Result = modelledResult(Record, trait::Unknown);
  return Model.Measures ? positionIn(Record, Result) : Result;
}

/// The length of \p Text, if the run knows each of its characters; else null.
Term Executor::knownLength(Term Text) {
  constexpr unsigned MaxLength = 256;
  for (unsigned Length = 0; Length != MaxLength; ++Length) {
    Term Character =
        Heap.load(Contents, Arena.binary(Op::Offset, Text, bytes(Text, Length)),
                  8, false);
    if (!Character->isConstant())
      break;
    if (Character->isZero())
      return bytes(Text, Length);
  }
  return nullptr;
}

/// \p Position, held inside the variable that the call's text is in: a text
/// that does not end there has been read out of bounds already.
Term Executor::positionIn(const CallRecord &Record, Term Position) {
  Term Text = Record.Arguments[0];
  if (Position->width() != Text->width())
    return Position;
  if (Record.Arguments.size() == 1) {
    if (Term Length = knownLength(Text))
      return Length;
    Term IsEmpty = Arena.isZero(Heap.load(Contents, Text, 8, false));
    note(Position, Arena.equal(IsEmpty, Arena.isZero(Position)));
  }
  auto Targets = Heap.targets(Text);
  Term Base = Targets.front().Base;
  if (Targets.size() != 1 || !Variables.is(Base, Origin::Object) ||
      !Variables[Base].Size)
    return Position;
  // Data that the linker supplies is declared with a token size.
  if (const auto *G = dyn_cast<GlobalValue>(Variables[Base].Source);
      G && G->isDeclaration())
    return Position;
  Term Last =
      Arena.sub(bytes(Text, *Variables[Base].Size - 1), Targets.front().Offset);
  return Arena.ite(Arena.binary(Op::Ult, Last, Position), Last, Position);
}

/// A result within the model's range, and no larger than the count if it
/// counts.
Term Executor::modelledResult(const CallRecord &Record, uint16_t Traits) {
  const LibraryModel &Model = *Record.Model;
  Type *T = Record.Call->getType();
  std::optional<ConstantRange> Domain;
  if (T->isIntegerTy() && Encoder.isModelled(T))
    Domain = resultRange(Model, T->getIntegerBitWidth());
  if (!Model.ResultCounts || Model.Count < 0)
    return Model.Kind == ModelKind::Pure ? pureResult(Record, Traits, Domain)
                                         : result(Record, Traits, Domain);

  Term Free = result(Record, Traits, Domain);
  Term Most = Arena.resize(Record.Arguments[Model.Count], Free->width(), false);
  Term Zero = Arena.constant(Free->width(), 0);
  Term Excess = Arena.makeAnd(Arena.binary(Op::Slt, Zero, Free),
                              Arena.binary(Op::Ult, Most, Free));
  return Arena.ite(Excess, Most, Free);
}

/// The bytes in \p Count items of the call's size.
Term Executor::extent(const CallRecord &Record, Term Count) {
  unsigned Width = P.layout().getPointerSizeInBits();
  Count = Arena.resize(Count, Width, /*Signed=*/false);
  if (Record.Model->Size < 0)
    return Count;
  return Arena.binary(
      Op::Mul, Count,
      Arena.resize(Record.Arguments[Record.Model->Size], Width, false));
}

/// Whether \p Record may be `recv` with `MSG_TRUNC`, which returns the length
/// of the message, however little of it was stored.
static bool mayTruncate(const CallRecord &Record) {
  constexpr unsigned LinuxTruncateBit = 5;
  if (!Record.Model->MayTruncate)
    return false;
  Term Flags = Record.Arguments.back();
  return !Flags->isConstant() || Flags->width() <= LinuxTruncateBit ||
         Flags->value()[LinuxTruncateBit];
}

Term Executor::readOutside(const CallRecord &Record) {
  const LibraryModel &Model = *Record.Model;
  if (Model.Chains) {
    Term Variable = Record.Arguments[Model.Buffer];
    overwrite(Variable,
              bytes(Variable,
                    Record.Call->getParamDereferenceableBytes(Model.Buffer)),
              {trait::Outside, &Record, static_cast<unsigned>(Model.Buffer)});
    return Record.Arguments[0];
  }
  Term Result = Model.ResultCounts && mayTruncate(Record)
                    ? Encoder.opaque(*Record.Call)
                    : modelledResult(Record, trait::Outside);
  if (Model.Buffer < 0) {
    // A stream that has ended gives no more, and any two may be the same.
    if (Model.Min == -1 && Result && Result->isVariable()) {
      Term End = Arena.constant(Result->width(), -1);
      if (Term Last = std::exchange(LastCharacter, Result);
          Last && Last->width() == End->width())
        Variables[Result].Needs =
            Arena.implies(Arena.equal(Last, End), Arena.equal(Result, End));
    }
    return Result;
  }
  Writer By = {trait::Outside, &Record, static_cast<unsigned>(Model.Buffer)};
  if (Model.ResultCounts) {
    Term Zero = Arena.constant(Result->width(), 0);
    By.Arrived = extent(
        Record, Arena.ite(Arena.binary(Op::Slt, Result, Zero), Zero, Result));
  }
  overwrite(Record.Arguments[Model.Buffer],
            Model.Count < 0 ? nullptr
                            : extent(Record, Record.Arguments[Model.Count]),
            By);
  return Result;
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
Term Executor::parse(const CallRecord &Record) {
  const LibraryModel &Model = *Record.Model;
  Term Text = Record.Arguments[Model.Text];
  MemoryState Before = Contents;
  Contents = Heap.changeLibraryState(Contents, {});
  if (Model.Buffer >= 0 && !Record.Arguments[Model.Buffer]->isZero()) {
    Heap.lose(Text);
    overwrite(Record.Arguments[Model.Buffer], bytes(Text, Text->width() / 8),
              {trait::Unknown, &Record, static_cast<unsigned>(Model.Buffer)});
  }

  auto [Last, Then] =
      std::exchange(Parsed[identityOf(Variables, Text)], {&Record, Contents});
  if (Last && Then == Before && Last->Callee == Record.Callee &&
      Last->Arguments == Record.Arguments)
    return Last->Result;
  bool IsNew = !isConstantData(Text);
  if (IsNew && Last) {
    Term First = Heap.load(Before, Text, 8, false);
    IsNew = First->birth() > Last->Time &&
            First->traits() & (trait::Outside | trait::Opaque);
  }
  return modelledResult(Record, IsNew ? trait::Outside : trait::Opaque);
}

Term Executor::scan(const CallRecord &Record) {
  const LibraryModel &Model = *Record.Model;
  const CallBase &Call = *Record.Call;
  auto Targets = scanTargets(Call, Model);
  // A string gives no new data when it is scanned again.
  bool IsOld =
      Model.ScansText &&
      (isConstantData(Record.Arguments[0]) ||
       !Parsed.try_emplace(Record.Arguments[0], &Record, Contents).second);
  if (!Targets || !Call.getType()->isIntegerTy() || IsOld) {
    for (unsigned ArgNo = Model.Text + 1; ArgNo < Call.arg_size(); ++ArgNo)
      if (Call.getArgOperand(ArgNo)->getType()->isPointerTy())
        overwrite(Record.Arguments[ArgNo], nullptr, {});
    return modelledResult(Record, trait::Opaque);
  }

  unsigned Width = Call.getType()->getIntegerBitWidth();
  Term Result = result(Record, trait::Outside,
                       ConstantRange(APInt::getAllOnes(Width),
                                     APInt(Width, Targets->size() + 1)));
  for (auto [Index, Target] : enumerate(*Targets)) {
    Term Pointer = Record.Arguments[Target.ArgNo];
    if (!Target.Bits) {
      overwrite(Pointer, nullptr, {});
      continue;
    }
    // `%n` does not count, so after anything but a number all is open.
    bool IsCounted = all_of(ArrayRef(*Targets).take_front(Index),
                            [](const ScanTarget &T) { return T.Bits != 0; });
    Term Position = Arena.constant(Width, static_cast<int64_t>(Index));
    overwrite(Pointer, bytes(Pointer, Target.Bits / 8),
              {trait::Outside, &Record, Target.ArgNo},
              IsCounted ? Arena.binary(Op::Slt, Position, Result) : nullptr);
  }
  return Result;
}

Term Executor::allocate(const CallRecord &Record) {
  const LibraryModel &Model = *Record.Model;
  Term Object = Encoder.object(*Record.Call);
  if (Model.Count >= 0 && P.isSizedAtRunTime(*Record.Call))
    Variables[Object].Length = extent(Record, Record.Arguments[Model.Count]);
  if (Model.Kind == ModelKind::AllocateZeroed && Model.Count >= 0)
    transfer(MemoryNode::Fill, Object, Arena.constant(8, 0),
             extent(Record, Record.Arguments[Model.Count]));
  return Model.NonNull ? Object
                       : Arena.ite(mishap(Record), bytes(Object, 0), Object);
}

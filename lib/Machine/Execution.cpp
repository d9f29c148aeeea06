//===- Execution.cpp - The loop that runs steps ---------------------------===//

#include "Loader.h"
#include "refute/Machine/Machine.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// The states of \p Size plain bytes.
static uint64_t allPlain(unsigned Size) {
  return lowBits(0x0101010101010101 * PlainByte, Size * 8);
}

template <typename T>
static bool readPlain(const Object &O, uint64_t Offset, Word &Into) {
  T States, Bits;
  std::memcpy(&States, &O.States[Offset], sizeof(T));
  std::memcpy(&Bits, &O.Bytes[Offset], sizeof(T));
  if (States != allPlain(sizeof(T)))
    return false;
  Into = plain(Bits);
  return true;
}

template <typename T>
static bool writePlain(Object &O, uint64_t Offset, uint64_t Bits) {
  uint64_t States = allPlain(sizeof(T));
  std::memcpy(&O.States[Offset], &States, sizeof(T));
  std::memcpy(&O.Bytes[Offset], &Bits, sizeof(T));
  return true;
}

/// Carries out the load \p S if nothing about it is special.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool Machine::loadPlain(const Step &S,
                                                     Word *Registers) {
  uint64_t Address = Registers[S.A].Bits + S.C;
  const Object *O = Objects.find(Address);
  if (Registers[S.A].Node || !O)
    return false;
  uint64_t Offset = O->offsetOf(Address);
  if (Offset >= O->Readable || S.From > O->Readable - Offset)
    return false;
  Word &Into = Registers[S.To];
  if (S.Width == 64)
    return readPlain<uint64_t>(*O, Offset, Into);
  if (S.Width == 32)
    return readPlain<uint32_t>(*O, Offset, Into);
  if (S.Width == 8)
    return readPlain<uint8_t>(*O, Offset, Into);
  return S.Width == 16 && readPlain<uint16_t>(*O, Offset, Into);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Machine::storePlain(const Step &S,
                                                      const Word *Registers) {
  uint64_t Address = Registers[S.A].Bits + S.C, Bits = Registers[S.B].Bits;
  Object *O = Objects.find(Address);
  if ((Registers[S.A].Node | Registers[S.B].Node) || !O)
    return false;
  uint64_t Offset = O->offsetOf(Address);
  if (Offset >= O->Writable || S.From > O->Writable - Offset)
    return false;
  if (S.From == 8)
    return writePlain<uint64_t>(*O, Offset, Bits);
  if (S.From == 4)
    return writePlain<uint32_t>(*O, Offset, Bits);
  if (S.From == 1)
    return writePlain<uint8_t>(*O, Offset, Bits);
  return S.From == 2 && writePlain<uint16_t>(*O, Offset, Bits);
}

/// An address so far from its object that it would name another is unknown.
LLVM_ATTRIBUTE_ALWAYS_INLINE Word Machine::index(const Step &S,
                                                 const Word *Registers) {
  Word Start = Registers[S.A], Index = Registers[S.B];
  Word Result = plain(Start.Bits +
                      SignExtend64(Index.Bits, S.From) * Registers[S.C].Bits);
  if (LLVM_UNLIKELY(!AddressSpace::isSameObject(Start.Bits, Result.Bits)) &&
      AddressSpace::poolOf(Start.Bits))
    return UnknownWord;
  if (LLVM_LIKELY(!(Start.Node | Index.Node)))
    return Result;
  if (S.From != 64)
    Index = Values.apply(Opcode::SExt, 64, S.From, Index);
  return Values.binary(Opcode::Add, Start,
                       Values.binary(Opcode::Mul, Index, Registers[S.C]));
}

void Machine::noteOverflow(const Step &S, Word A, Word B, Word Result) {
  const Routine &Code = *Frames.back().Code;
  const auto *At =
      dyn_cast<BinaryOperator>(Code.Origins[&S - Code.Steps.data()].At);
  Opcode Test = S.Op == Opcode::Add   ? Opcode::AddOverflows
                : S.Op == Opcode::Sub ? Opcode::SubOverflows
                                      : Opcode::MulOverflows;
  if (!Code.InLibrary && isa_and_present<OverflowingBinaryOperator>(At) &&
      At->hasNoSignedWrap() && Values.isDefined(Result) &&
      compute(Test, 1, S.From, A.Bits, B.Bits))
    Overflows.push_back({Result.Node, At});
}

uint32_t Machine::switchEdge(const Step &S, Word Subject) {
  constexpr size_t MaxExcluded = 32;
  const Routine &Code = *Frames.back().Code;
  const SwitchTable &Table = Code.Switches[S.B];
  ArrayRef Cases = Table.Ways.Cases;
  const auto *Found = partition_point(
      Cases, [&](const auto &Case) { return Case.first < Subject.Bits; });
  bool IsDefault = Found == Cases.end() || Found->first != Subject.Bits;
  PlaceId Way = IsDefault ? Table.Ways.Default : Found->second;
  if (Choice *Made = Subject.Node && use(Subject)
                         ? choose(Choice::Switch, Subject)
                         : nullptr) {
    Word Same = Values.binary(Opcode::Eq, Subject, plain(Subject.Bits));
    if (IsDefault && Cases.size() <= MaxExcluded) {
      Same = plain(1);
      for (uint64_t Value : make_first_range(Cases))
        Same =
            Values.both(Same, Values.binary(Opcode::Ne, Subject, plain(Value)));
    }
    Made->Constraint = Same.Node;
    Made->Place = Way;
    Made->Cases = &Table.Ways;
  }
  take(Way, context());
  return Table.FirstEdge + (IsDefault ? 0 : Found - Cases.begin() + 1);
}

static LLVM_ATTRIBUTE_ALWAYS_INLINE const Step *
follow(const Routine &Code, const Edge &Way, Word *Registers) {
  for (uint32_t I = Way.FirstMove; I != Way.EndMove; ++I)
    Registers[Code.Moves[I].first] = Registers[Code.Moves[I].second];
  return &Code.Steps[Way.Target];
}

/// The top frame enters the block that starts with \p First.
void Machine::watch(const Step &First) {
  const Frame &Top = Frames.back();
  HasPassedWatched |=
      Top.Context == Mode.WatchedContext &&
      Top.Code->Origins[&First - Top.Code->Steps.data()].At->getParent() ==
          Mode.Watched;
}

void Machine::followEdge(uint32_t Number) {
  Frame &Top = Frames.back();
  Top.At = ::follow(*Top.Code, Top.Code->Edges[Number], Top.Registers);
  Steps += Top.Code->Edges[Number].Cost;
}

/// The steps that are not worth a place in the main loop, and that do not jump.
void Machine::executeRare(const Step &S) {
  Frame &Top = Frames.back();
  Word *Registers = Top.Registers;
  const Instruction *Origin = Top.Code->Origins[&S - Top.Code->Steps.data()].At;
  auto Address = [&] {
    return Values.binary(Opcode::Add, Registers[S.A], plain(S.C));
  };
  switch (S.Op) {
  case Opcode::Load: {
    Word Loaded = load(Address(), S.From);
    Registers[S.To] = S.Width % 8 ? Values.extract(Loaded, 0, S.Width) : Loaded;
    return;
  }
  case Opcode::Store:
    return store(Address(), S.From, Registers[S.B]);
  case Opcode::Require:
    return require(S, Registers[S.A], Registers[S.B]);
  case Opcode::Allocate:
    Registers[S.To] = plain(addLocal(
        Values.binary(Opcode::Mul, Registers[S.A], Registers[S.B]), Origin));
    return;
  case Opcode::BeginLife:
  case Opcode::EndLife:
    if (Object *Local = Objects.find(Registers[S.A].Bits)) {
      Local->IsLive = S.Op == Opcode::BeginLife;
      Local->Readable = Local->Writable = 0;
      Local->EndedAt = Origin;
    }
    return;
  case Opcode::StartList:
    Registers[S.To] = plain(Top.Variadics);
    return;
  case Opcode::Unsupported:
    return abandon(Origin->getOpcodeName());
  default:
    Registers[S.To] =
        Values.apply(S.Op, S.Width, S.From, Registers[S.A], Registers[S.B]);
  }
}

/// Runs the top frame until another is on top, or the run ends.
void Machine::runFrame() {
  Frame &Top = Frames.back();
  const Routine &Code = *Top.Code;
  Word *Registers = Top.Registers;
  for (const Step *Next = Top.At;;) {
    const Step &S = *Next++;
    uint32_t Taken;
    // With the operation a constant, each case has only its own code.
    auto Apply = [&](Opcode Op) __attribute__((always_inline)) {
      Word A = Registers[S.A], B = Registers[S.B];
      Registers[S.To] = Values.apply(Op, S.Width, S.From, A, B);
      if (Op <= Opcode::Mul && LLVM_UNLIKELY(A.Node | B.Node) && Mode.Explains)
        noteOverflow(S, A, B, Registers[S.To]);
    };
    switch (S.Op) {
#define REFUTE_FREQUENT(Op)                                                    \
  case Opcode::Op:                                                             \
    Apply(Opcode::Op);                                                         \
    continue
      REFUTE_FREQUENT(Add);
      REFUTE_FREQUENT(Sub);
      REFUTE_FREQUENT(Mul);
      REFUTE_FREQUENT(Shl);
      REFUTE_FREQUENT(LShr);
      REFUTE_FREQUENT(AShr);
      REFUTE_FREQUENT(And);
      REFUTE_FREQUENT(Or);
      REFUTE_FREQUENT(Xor);
      REFUTE_FREQUENT(Eq);
      REFUTE_FREQUENT(Ne);
      REFUTE_FREQUENT(Ult);
      REFUTE_FREQUENT(Ule);
      REFUTE_FREQUENT(Slt);
      REFUTE_FREQUENT(Sle);
      REFUTE_FREQUENT(SExt);
      REFUTE_FREQUENT(Extract);
      REFUTE_FREQUENT(FAdd);
      REFUTE_FREQUENT(FSub);
      REFUTE_FREQUENT(FMul);
      REFUTE_FREQUENT(FLt);
      REFUTE_FREQUENT(SIToFP);
      REFUTE_FREQUENT(UDiv);
      REFUTE_FREQUENT(SDiv);
#undef REFUTE_FREQUENT
    case Opcode::Move:
      Registers[S.To] = Registers[S.A];
      continue;
    case Opcode::Select:
      Registers[S.To] = Registers[S.A].Node
                            ? Values.select(Registers[S.A], Registers[S.B],
                                            Registers[S.C], S.Width)
                            : Registers[Registers[S.A].Bits ? S.B : S.C];
      continue;
    case Opcode::Index:
      Registers[S.To] = index(S, Registers);
      continue;
    case Opcode::Load:
      if (loadPlain(S, Registers))
        continue;
      goto Rare;
    case Opcode::Store:
      if (storePlain(S, Registers))
        continue;
      goto Rare;
    case Opcode::Require:
      if (Registers[S.A].Bits && !Registers[S.A].Node)
        continue;
      [[fallthrough]];
    default:
    Rare:
      Top.At = &S;
      Steps += 3;
      executeRare(S);
      if (!isRunning())
        return;
      continue;
    case Opcode::Jump:
      Taken = S.B;
      break;
    case Opcode::Branch:
      Taken = S.B + !Registers[S.A].Bits;
      if (LLVM_LIKELY(!Registers[S.A].Node)) {
        if (!take(Code.Edges[Taken].Way, Top.Context))
          break;
      } else {
        Top.At = &S;
        decide(Registers[S.A], Code.Edges[S.B].Way, Code.Edges[S.B + 1].Way,
               Top.Context);
        if (!isRunning() || Path.hits(Path.Last.Slot) != 1)
          break;
      }
      Path.Visits.back().Other = Code.Edges[2 * S.B + 1 - Taken].Way;
      Path.Visits.back().Behind = Code.Edges[2 * S.B + 1 - Taken].Behind;
      break;
    case Opcode::Switch:
      Top.At = &S;
      Taken = switchEdge(S, Registers[S.A]);
      break;
    case Opcode::Call:
      Top.At = &S;
      return executeCall(S);
    case Opcode::Return:
      return executeReturn(S);
    case Opcode::Resume: {
      Word Exception = Registers[S.A];
      pop();
      return unwind(Exception);
    }
    }
    Next = ::follow(Code, Code.Edges[Taken], Registers);
    Steps += Code.Edges[Taken].Cost;
    if (LLVM_UNLIKELY(Mode.Watched))
      watch(*Next);
    if (LLVM_UNLIKELY(Steps >= Deadline) || !isRunning())
      return stop(Ending::Stalled);
  }
}

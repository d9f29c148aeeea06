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
  setWord(Into, plain(Bits));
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
LLVM_ATTRIBUTE_ALWAYS_INLINE void Machine::index(const Step &S,
                                                 Word *Registers) {
  const Word &Start = Registers[S.A], &Index = Registers[S.B];
  uint64_t Address =
      Start.Bits + SignExtend64(Index.Bits, S.From) * Registers[S.C].Bits;
  if (LLVM_UNLIKELY(!AddressSpace::isSameObject(Start.Bits, Address)) &&
      AddressSpace::poolOf(Start.Bits))
    setWord(Registers[S.To], UnknownWord);
  else if (LLVM_LIKELY(!(Start.Node | Index.Node)))
    setWord(Registers[S.To], plain(Address));
  else
    applyTraced(S, Registers);
}

/// Carries out \p S, which computes, on the tape.
LLVM_ATTRIBUTE_NOINLINE void Machine::applyTraced(const Step &S,
                                                  Word *Registers) {
  Word A = Registers[S.A], B = Registers[S.B], Result;
  if (S.Op == Opcode::Select) {
    Result = Values.select(A, B, Registers[S.C], S.Width);
  } else if (S.Op == Opcode::Index) {
    if (S.From != 64)
      B = Values.apply(Opcode::SExt, 64, S.From, B);
    Result = Values.binary(Opcode::Add, A,
                           Values.binary(Opcode::Mul, B, Registers[S.C]));
  } else {
    Result = Values.apply(S.Op, S.Width, S.From, A, B);
    if (S.Op <= Opcode::Mul && Mode.Explains)
      noteOverflow(S, A, B, Result);
  }
  setWord(Registers[S.To], Result);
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

/// The run has just taken edge \p Taken of the branch \p S for the first time.
void Machine::noteOtherWay(const Step &S, uint32_t Taken) {
  const Edge &Other = Frames.back().Code->Edges[2 * S.B + 1 - Taken];
  Path.Visits.back().Other = Other.Way;
  Path.Visits.back().Behind = Other.Behind;
}

/// Takes the branch \p S, whose condition is on the tape.
void Machine::takeBranch(const Step &S, uint32_t Taken) {
  const Frame &Top = Frames.back();
  size_t Known = Path.Visits.size();
  decide(Top.Registers[S.A], Top.Code->Edges[S.B].Way,
         Top.Code->Edges[S.B + 1].Way, Top.Context);
  if (Path.Visits.size() != Known)
    noteOtherWay(S, Taken);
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
  for (uint32_t I = Way.FirstMove, End = Way.EndMove; I != End; ++I) {
    auto [To, From] = Code.Moves[I];
    setWord(Registers[To], Registers[From]);
  }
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
LLVM_ATTRIBUTE_NOINLINE void Machine::executeRare(const Step &S) {
  Frame &Top = Frames.back();
  Top.At = &S;
  Steps += 3;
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

/// Runs until no frame is left, or the run ends. Only what is done to plain
/// values is in the loop itself, so that its variables stay in registers.
void Machine::runFrames() {
NextFrame:
  if (!isRunning() || Frames.empty())
    return;
  Frame &Top = Frames.back();
  const Routine &Code = *Top.Code;
  const Edge *Edges = Code.Edges.data(), *Taken;
  Word *Registers = Top.Registers;
  for (const Step *Next = Top.At;;) {
    const Step &S = *Next++;
    // With the operation a constant, each case has only its own code.
    auto Apply = [&](Opcode Op) __attribute__((always_inline)) {
      const Word &A = Registers[S.A], &B = Registers[S.B];
      if (LLVM_UNLIKELY(A.Node || (hasTwoOperands(Op) && B.Node)))
        return applyTraced(S, Registers);
      setWord(Registers[S.To],
              Values.apply(Op, S.Width, S.From, plain(A.Bits), plain(B.Bits)));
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
      setWord(Registers[S.To], Registers[S.A]);
      continue;
    case Opcode::Select:
      if (LLVM_UNLIKELY(Registers[S.A].Node))
        applyTraced(S, Registers);
      else
        setWord(Registers[S.To], Registers[Registers[S.A].Bits ? S.B : S.C]);
      continue;
    case Opcode::Index:
      index(S, Registers);
      continue;
    case Opcode::Load:
      if (LLVM_LIKELY(loadPlain(S, Registers)))
        continue;
      goto Rare;
    case Opcode::Store:
      if (LLVM_LIKELY(storePlain(S, Registers)))
        continue;
      goto Rare;
    case Opcode::Require:
      if (LLVM_LIKELY(Registers[S.A].Bits && !Registers[S.A].Node))
        continue;
      [[fallthrough]];
    default:
    Rare:
      executeRare(S);
      if (!isRunning())
        return;
      continue;
    case Opcode::Jump:
      Taken = &Edges[S.B];
      break;
    case Opcode::Branch:
      // A jump of the processor's own lets it guess the way and run ahead.
      Taken = &Edges[S.B];
      if (!Registers[S.A].Bits) {
        ++Taken;
        asm volatile("");
      }
      if (LLVM_UNLIKELY(Registers[S.A].Node)) {
        Top.At = &S;
        takeBranch(S, Taken - Edges);
        if (!isRunning())
          return;
      } else if (LLVM_UNLIKELY(take(Taken->Way, Top.Context))) {
        noteOtherWay(S, Taken - Edges);
      }
      break;
    case Opcode::Switch:
      Top.At = &S;
      Taken = &Edges[switchEdge(S, Registers[S.A])];
      if (!isRunning())
        return;
      break;
    case Opcode::Call:
      Top.At = &S;
      executeCall(S);
      goto NextFrame;
    case Opcode::Return:
      executeReturn(S);
      goto NextFrame;
    case Opcode::Resume: {
      Word Exception = Registers[S.A];
      pop();
      unwind(Exception);
      goto NextFrame;
    }
    }
    Next = ::follow(Code, *Taken, Registers);
    Steps += Taken->Cost;
    if (LLVM_UNLIKELY(Mode.Watched))
      watch(*Next);
    if (LLVM_UNLIKELY(Steps >= Deadline))
      return stop(Ending::Stalled);
  }
}

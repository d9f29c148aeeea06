//===- Goals.cpp - What is worth asking of a run --------------------------===//

#include "Goals.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

namespace {

/// What a count in Goals::Spent is about.
enum Topic : uint8_t {
  OnWay,
  OnSlot,
  OnConstant,
  OnConstants,
  OnCheck,
  OnCheckSite,
  OnExtreme,
  OnPosition,
  OnEntry,
  OnLine,
  OnSequel
};

} // namespace

/// A query counts as one, and one that gives a sample as this.
static constexpr unsigned SampleCost = 4;
/// How much may be spent on each topic.
static constexpr unsigned Allowances[] = {32, 4,  1, 600, 24, 300,
                                          2,  12, 1, 2,   48};
/// How many samples one run may lead to.
static constexpr size_t MaxAttempts = 256;

static uint64_t keyOf(Topic About, uint32_t A, uint64_t B = 0) {
  return uint64_t(mix(A, B)) << 8 | About;
}

class Goals::Pursuit {
public:
  Pursuit(Goals &All, Machine &M, const Sample &Start, Budget &Work)
      : All(All), Reached(All.Reached), M(M), Values(M.Values),
        Choices(M.Path.Choices), Work(Work), Start(Start),
        Solver(M, Start, All.Solvers, Effort::Search, Work) {}

  void urgent(const Choice &C);
  void leisurely(const Choice &C);
  void repair(uint32_t From);
  void sequel(uint32_t From);

  std::vector<Attempt> Found;

private:
  /// Counts one more try at \p Key, unless there have been enough.
  bool allows(uint64_t Key) {
    unsigned &Spent = All.Spent[Key];
    return Spent < Allowances[Key & 0xff] && Found.size() < MaxAttempts &&
           !Work.isExhausted() && ++Spent;
  }
  Word subject(const Choice &C) const { return Values.word(C.Subject); }
  /// Holds if the truth value of \p C is the other one.
  Word opposite(const Choice &C) {
    return subject(C).Bits ? Values.negation(subject(C)) : subject(C);
  }
  Word between(Word Number, uint64_t Least, uint64_t Most) {
    return Values.binary(Opcode::Ule,
                         Values.binary(Opcode::Sub, Number, plain(Least)),
                         plain(Most - Least));
  }
  bool ask(const Choice &C, Wish Wanted, Attempt::PurposeType Purpose,
           PlaceId Way = 0);
  bool askModestly(const Choice &C, const Wish &Wanted,
                   Attempt::PurposeType Purpose, PlaceId Way);
  Wish wish(const Choice &C, Word Holds) const {
    return {Holds, static_cast<size_t>(&C - Choices.data())};
  }
  void turn(const Choice &C, PlaceId Way, function_ref<Word()> Holds,
            Depth How);
  void turnAll(const Choice &C, Depth How);
  void tryConstant(const Choice &C);
  void tryLines(const Choice &C);
  void breakCheck(const Choice &C);
  void relocate(const Choice &C);
  void tryEntries(const Choice &C);
  void strain(const Choice &C, Word Number, unsigned Width);
  void wrap(const Choice &C);

  Goals &All;
  const Coverage &Reached;
  Machine &M;
  Tape &Values;
  ArrayRef<Choice> Choices;
  Budget &Work;
  const Sample &Start;
  InputSolver Solver;
  /// The ways that a sample has been made for, from this run.
  DenseSet<uint64_t> Served;
};

bool Goals::Pursuit::ask(const Choice &C, Wish Wanted,
                         Attempt::PurposeType Purpose, PlaceId Way) {
  std::optional<Sample> Made = Solver.solve(Wanted);
  if (Made)
    Found.push_back({std::move(*Made), Purpose, Way, C.Context});
  return Made.has_value();
}

/// Tries the value that only just turns the branch first. A count that is
/// larger than it need be makes for long files and runs.
bool Goals::Pursuit::askModestly(const Choice &C, const Wish &Wanted,
                                 Attempt::PurposeType Purpose, PlaceId Way) {
  Node Test = Values[C.Subject];
  bool IsOrder = Test.Op >= Opcode::Ult && Test.Op <= Opcode::Sle;
  if (C.Kind == Choice::Branch &&
      (IsOrder || Test.Op == (Test.Value ? Opcode::Eq : Opcode::Ne))) {
    Word Distance = Values.binary(Opcode::Sub, Values.word(Test.A),
                                  Values.word(Test.B), Test.From);
    Word IsClose = Values.binary(
        Opcode::Ule,
        Values.binary(Opcode::Add, Distance, plain(IsOrder), Test.From),
        plain(1 + IsOrder), Test.From);
    Wish Modest = Wanted;
    Modest.Holds = Values.both(Wanted.Holds, IsClose);
    Modest.MayStray = false;
    if (ask(C, Modest, Purpose, Way))
      return true;
  }
  return ask(C, Wanted, Purpose, Way);
}

/// Asks for \p Way, if it is new enough for \p How.
void Goals::Pursuit::turn(const Choice &C, PlaceId Way,
                          function_ref<Word()> Holds, Depth How) {
  // The last choices are mostly why the run has ended.
  constexpr ptrdiff_t LastFew = 6;
  bool IsNew = !isLibraryPlace(Way) && !Reached.hasWay(Way);
  bool IsUrgent = IsNew || Choices.end() - &C <= LastFew;
  if (IsUrgent != (How == Urgent) ||
      (!IsNew && Reached.hasSlot(M.Path.slotOf(Way, C.Context))))
    return;
  uint64_t Key = IsNew ? keyOf(OnWay, Way) : keyOf(OnSlot, Way, C.Context);
  if (Served.contains(Key) ||
      (C.Occurrence > 2 && !isPowerOf2_32(C.Occurrence) && !IsUrgent) ||
      !allows(Key))
    return;
  Wish Wanted = wish(C, Holds());
  Wanted.MayStray = C.IsMatch || (IsNew && All.Spent[Key] > SampleCost);
  Wanted.MayChangeArguments = true;
  bool IsSolved = askModestly(C, Wanted, Attempt::Turn, Way);
  if (IsSolved || C.Occurrence > 1)
    Served.insert(Key);
  if (IsSolved || Solver.IsHopeless)
    All.Spent[Key] += SampleCost - 1;
}

void Goals::Pursuit::turnAll(const Choice &C, Depth How) {
  if (C.Kind == Choice::Branch)
    return turn(C, C.Other, [&] { return opposite(C); }, How);
  for (const auto &Case : C.Cases->Cases)
    turn(
        C, Case.second,
        [&] {
          return Values.binary(Opcode::Eq, subject(C), plain(Case.first));
        },
        How);
  Work.spend(C.Cases->Cases.size());
  turn(
      C, C.Cases->Default,
      [&] {
        Word IsOther = plain(1);
        for (uint64_t Value :
             make_first_range(ArrayRef(C.Cases->Cases).take_front(64)))
          IsOther = Values.both(
              IsOther, Values.binary(Opcode::Ne, subject(C), plain(Value)));
        return IsOther;
      },
      How);
}

/// In the search of a table, one branch compares with each constant in turn.
void Goals::Pursuit::tryConstant(const Choice &C) {
  const Node &Test = Values[C.Subject];
  if (!C.Occurrence || Test.Op != (Test.Value ? Opcode::Ne : Opcode::Eq) ||
      (Values[Test.A].Sources && Values[Test.B].Sources))
    return;
  uint64_t Constant = Values[Values[Test.A].Sources ? Test.B : Test.A].Value;
  PlaceId Site = isLibraryPlace(C.Other) ? C.Other ^ C.Context : C.Other;
  // A loop's counter is no table.
  if (Constant - C.Occurrence + 1 <= 2 && Constant > 4)
    return;
  if (!allows(keyOf(OnConstant, Site, Constant)) ||
      !allows(keyOf(OnConstants, Site)))
    return;
  Wish Wanted = wish(C, opposite(C));
  Wanted.MayChangeArguments = true;
  if (ask(C, Wanted, Attempt::Turn))
    All.Spent[keyOf(OnConstants, Site)] += SampleCost - 1;
}

/// Code that looks for the end of a line gets lines of numbers in place of
/// zeros.
void Goals::Pursuit::tryLines(const Choice &C) {
  constexpr unsigned Lines = 16, NumbersPerLine = 20;
  const Node &Test = Values[C.Subject], &Byte = Values[Test.A];
  if ((Test.Op != Opcode::Eq && Test.Op != Opcode::Ne) ||
      Values[Test.B].Value != '\n' || Byte.Sources != FromFile ||
      Byte.Low != Byte.High || Byte.Value || Byte.Low >= Start.File.size() ||
      !Served.insert(keyOf(OnLine, C.Place, C.Context)).second ||
      !allows(keyOf(OnLine, C.Place, C.Context)))
    return;
  Sample Made = Start;
  Made.File.resize(Byte.Low);
  if (!Made.File.empty() && Made.File.back() != '\n' && Made.File.back())
    Made.File += '\n';
  // The first line is short, for a reader of one field.
  for (unsigned Line : seq(Lines))
    for (unsigned Left = Line ? NumbersPerLine : 1; Left; --Left)
      Made.File += Left == 1 ? "1\n" : "1 ";
  Found.push_back({std::move(Made), Attempt::Relocate});
}

void Goals::Pursuit::breakCheck(const Choice &C) {
  Word Other = opposite(C);
  if (!subject(C).Bits) {
    if (Found.empty() && allows(keyOf(OnSlot, C.Place, C.Context)))
      ask(C, wish(C, Other), Attempt::Turn);
    return;
  }
  // An operand that was computed in another way is worth new tries.
  const Node &Test = Values[C.Subject];
  uint64_t Key = keyOf(OnCheck, C.Place ^ C.Context,
                       uint64_t(Test.High - Test.Low) << 8 | Test.Depth),
           SiteKey = keyOf(OnCheckSite, C.Place);
  if (Served.contains(Key) || !allows(Key) || !allows(SiteKey))
    return;
  bool IsAccess = C.Size.Bits || C.Size.Node;
  Word Far =
      IsAccess
          ? Values.both(Other, between(C.Offset, -(AddressSpace::Reach / 2),
                                       AddressSpace::Reach / 2))
          : Other;
  bool IsSolved = ask(C, wish(C, Far), Attempt::Break, C.Place);
  if (IsSolved || C.Occurrence)
    Served.insert(Key);
  if (IsSolved || Solver.IsHopeless) {
    All.Spent[Key] += 2 * SampleCost;
    All.Spent[SiteKey] += SampleCost;
  }
  // A sanitizer only sees an access that is close to its object.
  constexpr uint64_t Margin = 8;
  if (IsSolved && IsAccess) {
    Word IsClose = Values.binary(
        Opcode::Ule, Values.binary(Opcode::Add, C.Offset, plain(Margin)),
        Values.binary(Opcode::Add, C.Size, plain(2 * Margin)));
    if (ask(C, wish(C, Values.both(Other, IsClose)), Attempt::Break, C.Place))
      Found.erase(Found.end() - 2);
  }
}

/// An offset that is still zero points at the header, whose bytes are taken.
void Goals::Pursuit::relocate(const Choice &C) {
  constexpr uint64_t Gap = 32, Room = 4096, Tail = 256;
  uint64_t Examined = 0;
  for (const Choice &Earlier : Choices.take_front(&C - Choices.data()))
    if (const Node &N = Values[Earlier.Subject];
        N.Sources & FromFile && N.High < FirstWordByte)
      Examined = std::max<uint64_t>(Examined, N.High + 1);
  const Node &Position = Values[C.Subject];
  if (!(Position.Sources & FromFile) ||
      C.Offset.Bits >= std::max<uint64_t>(Examined, Position.High + 1) ||
      !allows(keyOf(OnPosition, C.Place, C.Context)))
    return;
  uint64_t Fresh =
      alignTo(std::max<uint64_t>(M.Path.Examined, Position.High) + Gap, Gap);
  uint64_t Target = Position.Value - C.Offset.Bits + Fresh;
  for (uint64_t Spread : {uint64_t(0), Room})
    if (ask(C, wish(C, between(subject(C), Target, Target + Spread)),
            Attempt::Relocate)) {
      std::string &File = Found.back().Made.File;
      File.resize(
          std::min(MaxFileSize, std::max(File.size(), Fresh + Spread + Tail)));
      All.Spent[keyOf(OnPosition, C.Place, C.Context)] += SampleCost - 1;
      return;
    }
}

/// Tries the other pointers that the address can lead to.
void Goals::Pursuit::tryEntries(const Choice &C) {
  constexpr unsigned MaxEntries = 24;
  if (!allows(keyOf(OnEntry, C.Place)))
    return;
  uint64_t Start = C.Offset.Bits, End = Start + C.Size.Bits;
  for (uint64_t Next = Start + (subject(C).Bits - Start) % 8, Tried = 0,
                Made = 0;
       Next < End && Made != MaxEntries && Tried != 8 * MaxEntries;
       Next += 8, ++Tried)
    Made += Next != subject(C).Bits &&
            ask(C, wish(C, Values.binary(Opcode::Eq, subject(C), plain(Next))),
                Attempt::Turn);
}

void Goals::Pursuit::urgent(const Choice &C) {
  switch (C.Kind) {
  case Choice::Branch:
    tryConstant(C);
    tryLines(C);
    [[fallthrough]];
  case Choice::Switch:
    return turnAll(C, Urgent);
  case Choice::Check:
    return breakCheck(C);
  case Choice::Position:
    return relocate(C);
  case Choice::Entry:
    return tryEntries(C);
  default:
    return;
  }
}

/// Asks for \p Number to be negative, as large as it can be, and fairly large.
void Goals::Pursuit::strain(const Choice &C, Word Number, unsigned Width) {
  constexpr uint64_t Fair = 600;
  auto Ask = [&](uint64_t Least, uint64_t Most) {
    Wish Wanted =
        wish(C, between(Number, Least, std::min(Most, lowBits(-1, Width))));
    Wanted.Loosened = C.Place ^ C.Other;
    return Least > Number.Bits && isUIntN(Width, Least) &&
           ask(C, Wanted, Attempt::Strain);
  };
  uint64_t Largest = lowBits(-1, Width) / 2;
  // Most small numbers can't grow at all.
  if (Number.Bits < 8) {
    if (!Ask(8, UINT64_MAX))
      return;
    Found.pop_back();
  }
  if (Width >= 32)
    Ask(Largest + 1, UINT64_MAX);
  for (uint64_t Least : {0x70000000, 0xf000, 0x7000, 0xf0, 0x70, 0x1c, 0xc})
    if (Ask(Least, Width >= 32 ? Largest : UINT64_MAX)) {
      if (Least > Fair)
        Ask(Fair, 8 * Fair);
      return;
    }
}

/// Asks for the size of a block to be small because its computation wraps.
void Goals::Pursuit::wrap(const Choice &C) {
  constexpr unsigned MaxNodes = 12;
  constexpr uint64_t Small = 4096;
  SmallVector<NodeId> Candidates;
  Values.walk(C.Subject, [&](NodeId Id) {
    Candidates.push_back(Id);
    return Candidates.size() != MaxNodes;
  });
  Word IsSmall = between(subject(C), 0, Small);
  for (NodeId Id : Candidates) {
    Node N = Values[Id];
    if (!is_contained({Opcode::Add, Opcode::Mul, Opcode::Shl, Opcode::Extract},
                      N.Op) ||
        (N.Op == Opcode::Extract && N.From))
      continue;
    // A result below an operand has wrapped, unless it is a product with zero.
    Word Result = Values.word(Id),
         Left = Values.word(Values[N.A].Sources ? N.A : N.B);
    Word Wraps = Values.binary(Opcode::Ult, Result, Left);
    if (N.Op == Opcode::Mul)
      Wraps = Values.both(
          Wraps, Values.binary(Opcode::Ne, Values.word(N.B), plain(0)));
    if (!Wraps.Bits)
      ask(C, wish(C, Values.both(Wraps, IsSmall)), Attempt::Strain);
  }
}

void Goals::Pursuit::leisurely(const Choice &C) {
  if (C.Kind == Choice::Branch || C.Kind == Choice::Switch)
    turnAll(C, Leisurely);
  Node N = Values[C.Subject];
  if (!(N.Sources & (FromFile | FromWord)))
    return;
  if (C.Kind == Choice::Allocation || C.Kind == Choice::Count) {
    if (C.Occurrence || !allows(keyOf(OnExtreme, C.Place, C.Context)))
      return;
    strain(C, subject(C), 64);
    if (C.Kind == Choice::Allocation) {
      wrap(C);
      if (N.Value > 1)
        ask(C,
            wish(C, between(subject(C), 0, std::min<uint64_t>(N.Value / 2, 8))),
            Attempt::Strain);
    }
    return;
  }
  // The bound of a loop, or any number that is ordered against another.
  bool IsOrder = N.Op >= Opcode::Ult && N.Op <= Opcode::Sle;
  bool IsBound =
      (N.Op == Opcode::Eq || N.Op == Opcode::Ne) && C.Occurrence == 1;
  if (C.Kind != Choice::Branch || isLibraryPlace(C.Place) ||
      !(IsBound || (IsOrder && !C.Occurrence)) ||
      !allows(keyOf(OnExtreme, C.Place ^ C.Other, C.Context)))
    return;
  for (NodeId Side : {N.A, N.B})
    if (Values[Side].Sources & (FromFile | FromWord) &&
        AddressSpace::poolOf(Values[Side].Value) == AddressSpace::Nowhere)
      strain(C, Values.word(Side), N.From);
}

/// A run that reaches something new is often turned away soon after, by a test
/// that an earlier sample has passed.
void Goals::Pursuit::repair(uint32_t From) {
  constexpr unsigned LeastGain = 8, MaxLate = 2, MaxClear = 2, MaxFailed = 8;
  size_t Visits = M.Path.Visits.size();
  unsigned Late = 0, Clear = 0, Failed = 0;
  const Choice &Last = Choices.back();
  if (Last.Kind == Choice::Check && Last.Subject && !subject(Last).Bits) {
    // The least change is mostly that from zero to one.
    const Node &Test = Values[Last.Subject];
    Word IsOne = Test.Op == Opcode::Ne
                     ? Values.binary(Opcode::Eq, Values.word(Test.A), plain(1),
                                     Test.From)
                     : plain(0);
    if (!ask(Last, wish(Last, IsOne), Attempt::Repair))
      ask(Last, wish(Last, subject(Last)), Attempt::Repair);
    return;
  }
  SmallVector<const Choice *> Firsts;
  DenseSet<uint32_t> Seen;
  for (const Choice &C : Choices)
    if (C.Progress > From &&
        (C.Kind == Choice::Branch || C.Kind == Choice::Switch) &&
        Seen.insert((C.IsMatch ? C.Other : C.Place) ^ C.Context).second)
      Firsts.push_back(&C);
  // A text that is looked for in vain is the likeliest cause.
  auto IsSought = [&](const Choice *C) {
    return C->IsMatch && !subject(*C).Bits;
  };
  sort(Firsts, [&](const Choice *A, const Choice *B) {
    return std::pair(IsSought(A), A) < std::pair(IsSought(B), B);
  });
  for (const Choice &C : make_pointee_range(reverse(Firsts))) {
    if (Late == MaxLate && Clear == MaxClear)
      return;
    auto Reach = [&](PlaceId Way) {
      return Reached.reach(M.Path.slotOf(Way, C.Context));
    };
    std::pair<uint64_t, PlaceId> Best = {0, C.Other};
    if (C.Kind == Choice::Switch && !C.Cases->Cases.empty())
      Best = *max_element(C.Cases->Cases, [&](const auto &A, const auto &B) {
        return Reach(A.second) < Reach(B.second);
      });
    if (Best.second == C.Place ||
        Reach(Best.second) < Visits - C.Progress + LeastGain)
      continue;
    bool IsClear = Reach(Best.second) > 2 * Reach(C.Place) && Clear != MaxClear;
    if (!IsClear && Late == MaxLate)
      continue;
    Wish Wanted =
        wish(C, C.Kind == Choice::Branch
                    ? opposite(C)
                    : Values.binary(Opcode::Eq, subject(C), plain(Best.first)));
    Wanted.MayStray = C.IsMatch;
    if (askModestly(C, Wanted, Attempt::Repair, Best.second))
      ++(IsClear ? Clear : Late);
    else if (++Failed == MaxFailed)
      return;
  }
}

/// Many formats are a list of records, and what one of them does depends on
/// those before it. So a record that did something new is followed by each
/// other kind.
void Goals::Pursuit::sequel(uint32_t From) {
  constexpr size_t MaxKinds = 24;
  DenseSet<uint32_t> Before, Done;
  size_t Limit = Found.size() + MaxKinds;
  for (const Choice &C : Choices) {
    if (!(C.IsMatch || C.Kind == Choice::Switch) ||
        !(Values[C.Subject].Sources & FromFile))
      continue;
    uint32_t Site =
        (C.IsMatch ? C.Place ^ C.Other : C.Cases->Default) ^ C.Context;
    if (C.Progress <= From) {
      Before.insert(C.Context);
      continue;
    }
    if (!Before.contains(C.Context) || !Done.insert(Site).second)
      continue;
    auto Ask = [&](PlaceId Way, Word Holds) {
      Wish Wanted = wish(C, Holds);
      Wanted.MayStray = C.IsMatch;
      if (Found.size() < Limit && Way != C.Place && Reached.hasWay(Way) &&
          allows(keyOf(OnSequel, Way)))
        ask(C, Wanted, Attempt::Turn);
    };
    if (C.IsMatch && !subject(C).Bits)
      Ask(C.Other, subject(C));
    else if (!C.IsMatch && C.Occurrence)
      for (auto [Value, Way] : C.Cases->Cases)
        Ask(Way, Values.binary(Opcode::Eq, subject(C), plain(Value)));
  }
}

std::vector<Attempt> Goals::pursue(Machine &M, const Sample &Start, Depth How,
                                   std::optional<uint32_t> RepairFrom,
                                   Budget &Work) {
  M.Values.unlimit();
  Pursuit Run(*this, M, Start, Work);
  if (RepairFrom && !M.Path.Choices.empty()) {
    Run.repair(*RepairFrom);
    Run.sequel(*RepairFrom);
  }
  Work.spend(4 * M.Path.Choices.size());
  for (const Choice &C : M.Path.Choices)
    if (C.Subject && How == Urgent)
      Run.urgent(C);
    else if (C.Subject)
      Run.leisurely(C);
  return std::move(Run.Found);
}

void Goals::close(const Attempt &Done) {
  Spent[keyOf(OnCheckSite, Done.Way)] = UINT_MAX;
}

void Goals::renew() {
  for (auto &[Key, Count] : Spent)
    if (is_contained({OnWay, OnCheck, OnCheckSite}, static_cast<Topic>(Key)) &&
        Count != UINT_MAX)
      Count = 0;
}

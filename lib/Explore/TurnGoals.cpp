//===- TurnGoals.cpp - Asks for other ways --------------------------------===//

#include "Lines.h"
#include "Pursuit.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// Asks for a way that is known, in a run that has come to new code: much needs
/// two things that have each been seen alone.
void Goals::Pursuit::revisit(const Choice &C, PlaceId Way,
                             function_ref<Word()> Holds, Depth How) {
  constexpr unsigned LeastReach = 150, Nearby = 60;
  bool IsWorthIt;
  if (How == Urgent) {
    IsWorthIt = C.Kind == Choice::Branch && C.Progress <= NewFrom &&
                NewFrom - C.Progress < Nearby && allows(keyOf(OnNearby, Way));
  } else {
    // The run gets further than those that took the way, or it fails.
    unsigned Rest = M.Path.Visits.size() - C.Progress,
             &Furthest = All.Spent[keyOf(OnReach, Way)];
    IsWorthIt = Rest > Furthest + Furthest / 8;
    Furthest = IsWorthIt ? Rest : Furthest;
    IsWorthIt = IsWorthIt ||
                (M.ending() == Ending::Failed && allows(keyOf(OnFailure, Way)));
  }
  if (IsWorthIt &&
      Reached.reach(M.Path.slotOf(Way, C.Context)) >=
          std::min<size_t>(LeastReach, (M.Path.Visits.size() - C.Progress) / 3))
    askModestly(C, wish(C, Holds()), Attempt::Revisit, Way);
}

/// Asks for \p Way, if it is new enough for \p How.
void Goals::Pursuit::turn(const Choice &C, PlaceId Way,
                          function_ref<Word()> Holds, Depth How) {
  // The last choices are mostly why the run has ended.
  constexpr ptrdiff_t LastFew = 6;
  if (How == Thorough) {
    if (Way != C.Place && Found.size() < MaxAttempts && !Work.isExhausted()) {
      Wish Wanted = wish(C, Holds());
      Wanted.MayChangeArguments = true;
      askModestly(C, Wanted, Attempt::Turn, 0);
    }
    return;
  }
  bool IsNew = !isLibraryPlace(Way) && !Reached.hasWay(Way);
  // What follows the way may now depend on the file too.
  if (How == Urgent && !IsNew && !isLibraryPlace(Way) && C.Occurrence < 2 &&
      Values[C.Subject].Sources & FromFile && !All.Steered.contains(Way) &&
      Served.insert(keyOf(OnUnsteered, Way)).second &&
      allows(keyOf(OnUnsteered, Way)) &&
      askModestly(C, wish(C, Holds()), Attempt::Steer, Way))
    return;
  if (IsNovel && !IsNew && !isLibraryPlace(Way) && !C.IsMatch &&
      !C.Occurrence && Way != C.Place && Values[C.Subject].Sources & FromFile)
    revisit(C, Way, Holds, How);
  bool IsUrgent = IsNew ||
                  (C.IsMatch && isLibraryPlace(Way) && !C.Occurrence) ||
                  Choices.end() - &C <= LastFew;
  if (IsUrgent != (How == Urgent) ||
      (!IsNew && Reached.hasSlot(M.Path.slotOf(Way, C.Context))))
    return;
  // The first record of a file is often bound to be of one kind.
  uint64_t Key = IsNew ? keyOf(OnWay, Way, std::min(C.Occurrence, 2U))
                       : keyOf(OnSlot, Way, C.Context),
           Goal = IsNew ? keyOf(OnWay, Way) : Key;
  if (Served.contains(Goal) ||
      (C.Occurrence > 2 && !isPowerOf2_32(C.Occurrence) && !IsUrgent) ||
      !allows(Key))
    return;
  Wish Wanted = wish(C, Holds());
  Wanted.MayStray = C.IsMatch || (IsNew && All.Spent[Key] > SampleCost);
  Wanted.MayChangeArguments = true;
  bool IsSolved = askModestly(C, Wanted, Attempt::Turn, Way);
  if ((IsSolved && !C.IsMatch && !Solver.HasStrayed) ||
      C.Occurrence > !C.IsMatch)
    Served.insert(Goal);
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

/// One branch may compare each byte of a magic number in turn. If that has just
/// failed after a match, asks for one more match.
bool Goals::Pursuit::continueMagic(const Choice &C) {
  constexpr size_t MaxDistance = 8;
  auto Expected = [&](const Choice &Made) {
    const Node &Test = Values[Made.Subject];
    return Values[Values[Test.A].Sources ? Test.B : Test.A].Value;
  };
  ArrayRef Before =
      Choices.take_front(&C - Choices.data()).take_back(MaxDistance);
  auto Previous = find_if(reverse(Before), [&](const Choice &Made) {
    return Made.fork() == C.fork() && Made.Context == C.Context;
  });
  if (C.IsMatch || Previous == Before.rend() || Previous->Place != C.Other ||
      !(Values[C.Subject].Sources & FromFile))
    return false;
  if (allows(keyOf(OnConstant, C.Place ^ C.Context,
                   mix(Expected(C), Expected(*Previous)))))
    ask(C, wish(C, opposite(C)), Attempt::Relocate);
  return true;
}

/// In the search of a table, one branch compares with each constant in turn.
void Goals::Pursuit::tryConstant(const Choice &C) {
  const Node &Test = Values[C.Subject];
  bool IsSought = C.IsMatch ? !Test.Value
                            : Test.Op == (Test.Value ? Opcode::Ne : Opcode::Eq);
  if (!C.Occurrence || !IsSought)
    return;
  // A text is compared byte by byte.
  uint64_t Constant = 0;
  for (const Node *Rest = &Test; Rest->Sources; Rest = &Values[Rest->A]) {
    const Node &Part = Rest->Op == Opcode::And ? Values[Rest->B] : *Rest;
    if (Values[Part.A].Sources && Values[Part.B].Sources)
      return;
    Constant =
        Constant * 257 + Values[Values[Part.A].Sources ? Part.B : Part.A].Value;
    if (Rest->Op != Opcode::And)
      break;
  }
  if (continueMagic(C))
    return;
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
  if (!seeksLineEnd(Values, Test) || Byte.Value ||
      Byte.Low >= Start.File.size() ||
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

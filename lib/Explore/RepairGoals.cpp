//===- RepairGoals.cpp - Asks for the rest of a valid file ----------------===//

#include "Pursuit.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// A run that reaches something new is often turned away soon after, by a test
/// that an earlier sample has passed.
void Goals::Pursuit::repair(uint32_t From) {
  constexpr unsigned LeastGain = 40, MaxLate = 2, MaxClear = 2, MaxFailed = 4;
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
    // A word that has served once comes to other files by crossing.
    if (Values[C.Subject].Sources == FromWord &&
        (!C.IsMatch || !allows(keyOf(OnWord, Best.second, C.Context))))
      continue;
    bool IsClear = Reach(Best.second) > 2 * Reach(C.Place) && Clear != MaxClear;
    if (!IsClear && Late == MaxLate)
      continue;
    Wish Wanted =
        wish(C, C.Kind == Choice::Branch
                    ? opposite(C)
                    : Values.binary(Opcode::Eq, subject(C), plain(Best.first)));
    Wanted.MayStray = C.IsMatch;
    Wanted.MayGrow = true;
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
    if (C.Progress <= From) {
      Before.insert(C.Context);
      continue;
    }
    if (!Before.contains(C.Context) || !Done.insert(C.site()).second)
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

/// Much code lies behind a test of a result or a flag, which the input has set
/// by way of a branch. That is mostly one of the last before the test.
void Goals::Pursuit::unblock() {
  constexpr unsigned MaxCauses = 3;
  DenseSet<uint64_t> Done;
  const Choice *End = Choices.begin();
  Work.spend(M.Path.Visits.size());
  for (auto [Progress, Blocked] : enumerate(M.Path.Visits)) {
    if (!Reached.isBlocked(Blocked))
      continue;
    while (End != Choices.end() && End->Progress <= Progress)
      ++End;
    if (End != Choices.begin() && End[-1].Other == Blocked.Other)
      continue;
    unsigned Causes = 0;
    for (const Choice &C : reverse(ArrayRef(Choices.begin(), End))) {
      if (C.Kind != Choice::Branch || isLibraryPlace(C.Place) || C.Occurrence)
        continue;
      if (++Causes > MaxCauses)
        break;
      // A way that is new altogether is a goal of its own.
      if (Reached.hasWay(C.Other) &&
          !Reached.hasSlot(M.Path.slotOf(C.Other, C.Context)) &&
          Done.insert(C.Other ^ C.Context).second &&
          allows(keyOf(OnBlocked, Blocked.Other))) {
        Wish Wanted = wish(C, opposite(C));
        Wanted.MayChangeArguments = true;
        askModestly(C, Wanted, Attempt::Unblock, C.Other);
      }
    }
  }
}

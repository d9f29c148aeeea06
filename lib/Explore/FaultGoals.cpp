//===- FaultGoals.cpp - Asks for failures and extreme values --------------===//

#include "Pursuit.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

void Goals::Pursuit::breakCheck(const Choice &C) {
  Word Other = opposite(C);
  if (!subject(C).Bits) {
    if (Found.empty() && allows(keyOf(OnSlot, C.Place, C.Context)))
      ask(C, wish(C, Other), Attempt::Turn);
    return;
  }
  uint64_t Shape = shapeOf(Values[C.Subject]);
  uint64_t Key = keyOf(OnCheck, C.Place ^ C.Context, Shape),
           SiteKey = keyOf(OnCheckSite, C.Place);
  uint64_t HopeKey = keyOf(OnHope, C.Place, Shape);
  if (Served.contains(Key) || All.Spent.lookup(HopeKey) >= allowance(OnHope) ||
      !allows(Key) || !allows(SiteKey))
    return;
  bool IsAccess = C.Size.Bits || C.Size.Node;
  Word Far =
      IsAccess
          ? Values.both(Other, between(C.Offset, -(AddressSpace::Reach / 2),
                                       AddressSpace::Reach / 2))
          : Other;
  uint64_t Before = Work.left();
  // A branch that fixes the operand need not be one that guards the check. It
  // mostly is, so this waits until better goals have run out.
  Wish Wanted = wish(C, Far);
  Wanted.MayStray =
      All.IsRenewed && !IsAccess && allows(keyOf(OnStray, C.Place));
  bool IsSolved = ask(C, Wanted, Attempt::Break, C.Place);
  // Most checks hold because of the path, which may take long to find out.
  constexpr uint64_t WorkPerTry = 5000;
  All.Spent[SiteKey] += IsSolved ? 0 : (Before - Work.left()) / WorkPerTry;
  if (IsSolved || C.Occurrence)
    Served.insert(Key);
  All.Spent[Key] += IsSolved ? SampleCost : 1;
  All.Spent[HopeKey] += !IsSolved && Solver.IsHopeless;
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

/// Asks for \p Number to be negative, as large as it can be, and fairly large.
void Goals::Pursuit::strain(const Choice &C, Word Number, unsigned Width) {
  constexpr uint64_t Fair = 600;
  auto Ask = [&](uint64_t Least, uint64_t Most) {
    Wish Wanted =
        wish(C, between(Number, Least, std::min(Most, lowBits(-1, Width))));
    Wanted.Loosened = C.fork();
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

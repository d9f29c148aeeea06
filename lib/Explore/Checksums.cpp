//===- Checksums.cpp - Mends what a change of a file has broken -----------===//
//
// A checksum depends on bytes in ways that the tape does not hold. So a sample
// that changes those bytes fails a test that the solver took to be untouched.
// Each test for equality that its parent has passed may be such a *seal*.
//
//===----------------------------------------------------------------------===//

#include "Search.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// A record may have one checksum for its data, and another around that.
static constexpr unsigned MaxMends = 3;

void Search::listSeals(const Machine &M) {
  constexpr unsigned MaxBytes = 32;
  Seals.clear();
  for (const Choice &C : Path.Choices)
    if (const Node &Test = M.Values[C.Subject];
        C.Kind == Choice::Branch && !C.Occurrence && Test.Sources == FromFile &&
        Test.High - Test.Low < MaxBytes &&
        (C.IsMatch || Test.Op == Opcode::Eq || Test.Op == Opcode::Ne) &&
        !Path.hits(Path.slotOf(C.Other, C.Context)))
      Seals.push_back(C);
}

/// The seal that the last run has broken on its way to the goal of \p Tried.
const Choice *Search::brokenSeal(const Attempt &Tried) {
  Work.spend(Seals.size() / 4);
  for (const Choice &Seal : Seals) {
    auto [Tries, Gains] = Mends.lookup(Seal.Other);
    // A new way is often taken before the sum of its record is tested.
    if (Path.hits(Path.slotOf(Seal.Other, Seal.Context)) &&
        (Seal.Progress < Tried.Progress ? Tries <= 1 + 8 * Gains
                                        : Gains && Seal.Other != Tried.Way))
      return &Seal;
  }
  return nullptr;
}

/// \p Tried has just been run, with the outcome \p Got.
Search::Outcome Search::mend(Attempt &Tried, Outcome Got, const RunMode &How) {
  const Entry &Way = Entries[Tried.Made.Entry];
  for (unsigned Left = MaxMends; Left && !Got.HasFailed; --Left) {
    const Choice *Seal = brokenSeal(Tried);
    if (!Seal)
      break;
    ++Mends[Seal->Other].first;
    Work.spend(
        explore::run(Way, Tried.Made, limited({.Follows = true}, Tried.Made))
            .Work);
    auto Broken = find_if(Path.Choices, [&](const Choice &C) {
      return C.Kind == Choice::Branch && C.Place == Seal->Other &&
             C.Context == Seal->Context;
    });
    std::optional<Sample> Mended =
        Broken == Path.Choices.end()
            ? std::nullopt
            : Wanted.turn(*Way.Runs, Tried.Made, *Broken, Work);
    if (!Mended)
      break;
    // If the test had been of the changed bytes, it would now be as it was.
    const Node Test = Way.Runs->Values[Broken->Subject];
    auto Field = [&](const Sample &S) {
      return StringRef(S.File).slice(Test.Low, Test.High + 1);
    };
    if (Field(Tried.Made) != Field(*Sealed) || Field(*Mended) == Field(*Sealed))
      break;
    Tried.Made = std::move(*Mended);
    Got = tryOut(Tried.Made, How);
    Mends[Seal->Other].second +=
        !Path.hits(Path.slotOf(Seal->Other, Seal->Context));
  }
  return Got;
}

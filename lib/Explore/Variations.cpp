//===- Variations.cpp - New samples that need no solver -------------------===//

#include "Search.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// \p Given has the file of \p Parent. If it does what was new in that, and
/// then much more, it is as good as new: the two may matter together.
void Search::tryElsewhere(const Seed &Parent, Sample Given) {
  Outcome Got = tryOut(Given);
  auto Marked = find_if(Path.Visits, [&](const Visit &Made) {
    return Made.Slot == Parent.New.Mark;
  });
  if (Got.New.Ways || Parent.New.Ways < 2 || Marked == Path.Visits.end() ||
      Path.Visits.size() * 4 < Parent.Visits * 5 || !Got.Ends ||
      !Moved.insert(Parent.New.Mark).second)
    return;
  insist(Given, Got);
  Seeds.back().New = Parent.New;
  Seeds.back().New.Progress = Marked - Path.Visits.begin();
  Seeds.back().Repairs = MaxRepairs / 2;
}

/// Tries the file of \p Parent with a command that has got far, and the
/// reverse.
void Search::cross(const Seed &Parent) {
  constexpr unsigned Contestants = 6;
  auto Worth = [](const Seed &S) {
    return static_cast<int64_t>(S.Visits - S.Cost / 1024);
  };
  const Seed *Other = &Parent;
  for (unsigned I = 0; I != Contestants; ++I)
    if (const Seed &Drawn = favourite();
        Drawn.Used && Drawn.Ends &&
        Entries[Drawn.Input.Entry].Kind == Entry::Main &&
        (Other == &Parent || Worth(Drawn) > Worth(*Other)))
      Other = &Drawn;
  Sample OwnFile = Other->Input, OwnCommand = Parent.Input;
  if (OwnFile.File == OwnCommand.File ||
      (OwnFile.Entry == OwnCommand.Entry && OwnFile.Words == OwnCommand.Words))
    return;
  std::swap(OwnFile.File, OwnCommand.File);
  tryElsewhere(Parent, std::move(OwnFile));
  if (getsFar(Parent) && Commands.insert(join(OwnCommand.Words, "/")).second)
    tryWithBestFiles(std::move(OwnCommand));
  else
    tryOut(std::move(OwnCommand));
}

/// Entry points share much code, and the one that comes to it first may be one
/// that only peeks at a file. So the file is given to one that does more.
void Search::share(const Seed &Parent) {
  constexpr unsigned Contestants = 8;
  const Seed *Other = nullptr;
  auto Worth = [&](const Seed &S) {
    // Files of one format mostly start alike.
    return std::pair(
        StringRef(S.Input.File)
            .starts_with(StringRef(Parent.Input.File).take_front(2)),
        S.Visits - std::min(S.Visits, S.Preamble));
  };
  for (unsigned I = 0; I != Contestants; ++I)
    if (const Seed &Drawn = favourite();
        Drawn.Used && Drawn.Ends &&
        (Drawn.Input.Entry != Parent.Input.Entry ||
         Drawn.Input.Later != Parent.Input.Later) &&
        (!Other || Worth(Drawn) > Worth(*Other)))
      Other = &Drawn;
  if (!Other || Other->Input.File == Parent.Input.File)
    return;
  Sample Next = Other->Input;
  Next.File = Parent.Input.File;
  tryElsewhere(Parent, std::move(Next));
}

void Search::splice() {
  constexpr unsigned Batch = 16, MaxTries = 3;
  constexpr uint64_t LeastCost = 20000;
  uint64_t Before = spent();
  for (unsigned I = 0; I != Batch && !Work.isExhausted(); ++I) {
    std::optional<Splicer::Joined> Next = Splices.splice();
    if (!Next || ++Spliced[mix(Next->HeadMark, Next->TailMark) / 2] > MaxTries)
      continue;
    // What one record has stored may now reach a check of the other.
    if (!tryOut(Next->Made).New.Ways && Path.hits(Next->HeadMark) &&
        Path.hits(Next->TailMark))
      tryFollowed(Next->Made);
  }
  SpliceWork += std::max(spent() - Before, LeastCost);
  if (LastGain > Before)
    SpliceWork -= std::min(SpliceWork, Granted / 300);
}

/// Returns whether there was anything left to try.
bool Search::lengthen() {
  uint64_t Before = spent();
  std::optional<Sample> Made = Lengths.next();
  if (Made)
    tryOut(std::move(*Made), {.Patience = LongPatience / 2});
  LengthWork += spent() - Before;
  return Made.has_value();
}

void Search::mutate() {
  constexpr unsigned Contestants = 3, Batch = 8;
  auto Any = [&]() -> Seed & {
    return Changes.below(4) ? favourite() : Seeds[Changes.below(Seeds.size())];
  };
  // A seed is worth more if it gets far, and less if it has had its share.
  auto Price = [&](const Seed &S) {
    uint64_t Cost =
        (S.Mutated + Batch * S.Cost + States[S.Input.Entry].Idle / 256) /
        (S.Visits + 1);
    return States[S.Input.Entry].Reads && S.Used && S.Ends ? Cost : 16 * Cost;
  };
  Seed *Chosen = &Any();
  for (unsigned I = 1; I != Contestants; ++I)
    if (Seed &Other = Any(); Price(Other) < Price(*Chosen))
      Chosen = &Other;
  uint64_t Before = spent();
  for (unsigned I = 0; I != Batch && !Work.isExhausted(); ++I)
    tryOut(Changes.mutate(Chosen->Input, Entries[Chosen->Input.Entry],
                          Chosen->Used, Any().Input));
  Chosen->Mutated += spent() - Before;
  States[Chosen->Input.Entry].Idle += spent() - Before;
  // Changes that pay earn more of them.
  MutationWork += spent() - Before;
  if (LastGain > Before)
    MutationWork -= std::min(MutationWork, Granted / 1500);
}

//===- Expansion.cpp - Tries what the solver makes of a seed --------------===//

#include "Search.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// An entry that has not read its file in so many runs is given up.
static constexpr unsigned MaxIdleRuns = 40;

void Search::tryAttempt(Attempt &Next) {
  constexpr unsigned MaxGrowths = 2;
  Machine &M = *Entries[Next.Made.Entry].Runs;
  if (Next.Purpose == Attempt::Revisit)
    return tryFollowed(Next.Made);
  uint32_t Slot = Path.slotOf(Next.Way, Next.Context);
  if (Next.Purpose == Attempt::Turn && Next.Way && Reached.hasSlot(Slot) &&
      (isLibraryPlace(Next.Way) || Reached.hasWay(Next.Way)))
    return;
  if (Next.Purpose == Attempt::Steer) {
    Outcome Got = tryOut(Next.Made);
    if (Path.hits(Slot) && Wanted.noteSteered(Next.Way) && !Got.New.Ways)
      insist(Next.Made, Got);
    return;
  }
  size_t Known = Failures.size();
  for (unsigned Growths = 0;; ++Growths) {
    RunMode How = {.Patience =
                       Next.Purpose == Attempt::Strain ? LongPatience : 0};
    Outcome Got = mend(Next, tryOut(Next.Made, How), How);
    if (Next.Purpose == Attempt::Break && Failures.size() != Known)
      Wanted.close(Next);
    if (Next.Purpose == Attempt::Turn && Path.hits(Slot))
      Wanted.noteSteered(Next.Way);
    // An interface may need a mode or two before it reads anything.
    bool Prepares = Entries[Next.Made.Entry].Kind == Entry::Interface &&
                    !States[Next.Made.Entry].Reads && Path.hits(Slot);
    bool Unblocks =
        Next.Purpose == Attempt::Unblock && Got.New.Slots && Path.hits(Slot);
    if ((Next.Purpose == Attempt::Relocate || Prepares || Unblocks) &&
        !Got.New.Ways)
      insist(Next.Made, Got);
    // A larger count or offset mostly needs a longer file.
    bool IsDone =
        Next.Purpose == Attempt::Turn || Next.Purpose == Attempt::Unblock
            ? !Next.Way || Path.hits(Slot)
            : Next.Purpose == Attempt::Relocate;
    std::string &File = Next.Made.File;
    if (IsDone || (Got.HasFailed && Next.Purpose != Attempt::Strain) ||
        !M.Disk.Missed || M.Disk.Missed > MaxFileSize / 4 ||
        Growths == MaxGrowths || Work.isExhausted())
      return;
    File.resize(std::min(
        MaxFileSize,
        std::max<uint64_t>(M.Disk.Missed + 128,
                           File.size() *
                               (Next.Purpose == Attempt::Strain ? 16 : 2))));
  }
}

/// Keeps the repair that gets furthest, and still has what was new in the
/// parent. Returns whether there is one.
bool Search::repair(const Seed &Parent, MutableArrayRef<Attempt> Attempts) {
  // A run that fails has skipped the report of an error, and its visits.
  constexpr size_t FailureBonus = 100, LeastLoss = 20;
  std::optional<Seed> Best;
  size_t BestScore = 0;
  for (Attempt &Next : Attempts) {
    Outcome Got = mend(Next, tryOut(Next.Made), {});
    size_t Visits = Path.Visits.size(),
           Score = Visits + FailureBonus * Got.HasFailed;
    auto Turned = find_if(Path.Visits, [&](const Visit &V) {
      return V.Slot == Path.slotOf(Next.Way, Next.Context);
    });
    if (Got.New.Ways || !Path.hits(Parent.New.Mark) ||
        (Next.Way && Turned == Path.Visits.end()) || Score <= BestScore ||
        (Next.Way && Score + LeastLoss < Parent.Visits))
      continue;
    BestScore = Score;
    Best = {Next.Made,
            Parent.New,
            Visits,
            Got.Result.Steps,
            Entries[Next.Made.Entry].Runs->Disk.Delivered,
            Parent.Repairs + (Score > Parent.Visits ? 1 : MaxRepairs / 3),
            Got.Ends};
    if (Next.Way)
      Best->New.Progress =
          std::max<uint32_t>(Parent.New.Progress, Turned - Path.Visits.begin());
  }
  if (!Best)
    return false;
  Favoured.push_back(Seeds.size());
  Seeds.push_back(std::move(*Best));
  enqueue(Seeds.size() - 1, NewCode, Goals::Urgent);
  return true;
}

/// Gives more time to a run that has stalled in a loop, such as one that fills
/// a table. If that leads on, the sample and its offspring keep the time.
void Search::persist(Sample Given) {
  // The first loops that come up are those that every run has to pass.
  constexpr uint64_t Growth = 8, FirstFew = 4;
  const Machine &M = *Entries[Given.Entry].Runs;
  do {
    Given.Patience = Growth * std::max(Given.Patience, Patience);
  } while (!tryOut(Given).New.Ways && M.ending() == Ending::Stalled &&
           Given.Patience * Growth <= MaxSteps &&
           (!M.Disk.WasRead || LongLoops.size() < FirstFew));
}

/// Returns whether a repair has taken the place of the seed.
bool Search::expand(size_t Number, Goals::Depth How) {
  Seed &Parent = Seeds[Number];
  const Entry &Way = Entries[Parent.Input.Entry];
  EntryState &State = States[Parent.Input.Entry];
  if (Way.Kind == Entry::Interface && !State.Reads && State.Runs > MaxIdleRuns)
    return false;
  RunResult Result =
      explore::run(Way, Parent.Input, limited({.Follows = true}, Parent.Input));
  Work.spend(Result.Work);
  bool HadRead = State.Reads;
  State.Reads |= Path.Examined || (Result.IsOpen && Way.Runs->Disk.WasRead &&
                                   !Way.Later.empty());
  Parent.Preamble = Way.Runs->Disk.VisitsBefore;
  if (Path.Examined)
    Parent.Used = std::min(Parent.Used, Path.Examined + 64);
  bool IsRenewed = How == Goals::Urgent && Parent.WasExpanded;
  bool MayRepair = !IsRenewed && Parent.New.Ways && Parent.Repairs < MaxRepairs;
  bool IsStuck = Way.Runs->ending() == Ending::Stalled &&
                 Parent.Input.Patience < MaxSteps &&
                 LongLoops.insert(Path.LastWay).second;
  bool NeedsOthers =
      !Way.Runs->Disk.Others.empty() && !Parent.Input.OthersExist;
  if (Parent.New.Ways && !Parent.WasExpanded && How == Goals::Urgent) {
    Splices.add(*Way.Runs, Parent.Input, Parent.New);
    Lengths.add(*Way.Runs, Parent.Input, Parent.New);
  }
  Sealed = &Parent.Input;
  listSeals(*Way.Runs);
  std::vector<Attempt> Attempts = Wanted.pursue(
      *Way.Runs, Parent.Input, How,
      MayRepair ? std::optional(Parent.New.Progress) : std::nullopt, Work);
  size_t Repairs = count_if(
      Attempts, [](const Attempt &A) { return A.Purpose == Attempt::Repair; });
  bool IsRepaired =
      repair(Parent, MutableArrayRef(Attempts).take_front(Repairs));
  for (Attempt &Next : drop_begin(Attempts, Repairs))
    if (!Work.isExhausted())
      tryAttempt(Next);
  // The last word may be the value that a new option counts on.
  if (How == Goals::Urgent && Parent.Rank == NewOption &&
      Way.Kind == Entry::Main && Parent.Input.Words.size() > 1) {
    Sample Next = Parent.Input;
    Next.Words.pop_back();
    if (Next.FileWord == static_cast<int>(Next.Words.size()))
      Next.FileWord = -1;
    tryOut(std::move(Next));
  }
  if (IsStuck)
    persist(Parent.Input);
  // A function that only keeps its input may not have a single branch.
  if (How == Goals::Urgent && (Parent.New.Ways || !HadRead))
    tryLaterCalls(Parent.Input, Result);
  if (Parent.New.Ways && Parent.Used && !IsRenewed && How != Goals::Thorough &&
      !IsRepaired) {
    if (Way.Kind == Entry::Main)
      cross(Parent);
    share(Parent);
  }
  // Among many seeds, only a few can have such a share.
  if (How == Goals::Leisurely && Parent.New.Ways && getsFar(Parent) &&
      Changes.below(Seeds.size()) < 1000)
    tryOptions(Parent);
  if (How == Goals::Leisurely && NeedsOthers && !Changes.below(8)) {
    Sample Next = Parent.Input;
    Next.OthersExist = true;
    tryOut(std::move(Next));
  }
  return IsRepaired;
}

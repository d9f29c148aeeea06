//===- Search.cpp - Keeps the samples, and picks the next -----------------===//

#include "Search.h"
#include "refute/Basic/Host.h"
#include "refute/Replay/Counterexample.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// For each rank, how many times its cost a seed has to wait.
static constexpr uint64_t RankFactors[] = {1, 2, 12, 100}, LeisureFactor = 4;

/// While there are goals, one part in so many goes into random changes, one
/// into joining files, one into making them long, and one into sifting.
static constexpr uint64_t MutationShare = 14, SpliceShare = 18,
                          LengthShare = 24, SiftShare = 14;

/// The ways that are reached in the first part in so many of the work earn no
/// more of it. They say little about how much is left to find.
static constexpr uint64_t OpeningShare = 20;

/// Random changes go on in vain for this much work, times the square of the
/// ways that are known. The more code there is, the more may hide in it.
static constexpr uint64_t HopePerWay = 2000, LeastHope = 4000000;

/// \p How, with the usual patience unless it has its own.
RunMode Search::limited(RunMode How, const Sample &Given) const {
  How.Patience = std::max({How.Patience, Given.Patience, Patience});
  How.MaxSteps = std::min(MaxSteps, Work.left());
  How.SetUpSteps = setUpSteps(Work);
  return How;
}

void Search::enqueue(size_t Number, unsigned Rank, Goals::Depth How) {
  constexpr uint64_t Overhead = 20000;
  Seeds[Number].Rank = Rank;
  Queued = Waiting.emplace((Seeds[Number].Cost + Overhead) * RankFactors[Rank] *
                               (How == Goals::Urgent ? 1 : LeisureFactor),
                           std::pair(Number, How));
}

void Search::noteFailure(const Sample &Given) {
  constexpr size_t MaxKept = 6;
  Machine &M = *Entries[Given.Entry].Runs;
  const Fault &Found = M.fault();
  const Instruction &At =
      reportedAt(M.program(), Found.Unmet, Found.Unmet.Kind, Found.Calls);
  Failing &Known = Failures[{&At, Found.Unmet.Shape}];
  if (!Known.Count) {
    LastGain = spent();
    Known.Visits = Path.Visits.size();
  }
  // The later ones differ more from the first, which may come to nothing.
  if (isPowerOf2_32(++Known.Count) && Known.Samples.size() < MaxKept)
    Known.Samples.push_back(Given);
}

Search::Outcome Search::evaluate(const Sample &Given, RunMode How) {
  const Entry &Way = Entries[Given.Entry];
  RunResult Result = explore::run(Way, Given, limited(How, Given));
  Work.spend(Result.Work + 2 * Path.Visits.size());
  ++Runs;
  MostVisits = std::max(MostVisits, Path.Visits.size());
  Machine &M = *Way.Runs;
  EntryState &State = States[Given.Entry];
  State.Reads |=
      M.Disk.WasRead && (!Way.First.has(Passed::Buffer) || State.Reads);
  ++State.Runs;
  if (M.ending() == Ending::Abandoned)
    ++Obstacles[M.obstacle()];
  size_t Known = Failures.size();
  if (M.ending() == Ending::Failed)
    noteFailure(Given);
  // What an interface reaches without its input must still count as new with
  // it.
  bool Counts = Way.Kind != Entry::Interface || M.Disk.WasRead;
  Novelty New = Counts ? Reached.add() : Novelty();
  // Where one value fails, the next one may do so a little later.
  if (Failures.size() != Known && !New.Ways && Counts && !Path.Visits.empty() &&
      M.fault().Unmet.Shape != Obligation::Use)
    New = {.Ways = 1,
           .Mark = Path.Visits.back().Slot,
           .Progress = static_cast<uint32_t>(Path.Visits.size() - 1)};
  if (New.Ways) {
    LastGain = spent();
    if (LastGain > Granted / OpeningShare)
      Earned = std::min(Granted, Earned + Share.WorkPerWay * New.Ways);
    State.Idle = 0;
  }
  return {New, Result, M.ending() == Ending::Failed,
          M.ending() <= Ending::Exited};
}

/// The machine holds the run of \p Given.
Seed &Search::keep(Sample Given, const Outcome &Got, unsigned Rank) {
  const Files &Disk = Entries[Given.Entry].Runs->Disk;
  uint64_t Used = Disk.Delivered;
  if (Rank == NewCode) {
    Favoured.push_back(Seeds.size());
    for (const Visit &Made : Path.Visits)
      if (!isLibraryPlace(Made.Way) &&
          Takers.insert_or_assign(Made.Way, Seeds.size()).second)
        UnheardOf += isUnheardOf(Made.Way);
  }
  if (Rank != NewCount && Entries[Given.Entry].Kind == Entry::Main &&
      Disk.WasRead && Got.New.Progress < Disk.VisitsBefore &&
      (Optioned.empty() || Seeds[Optioned.back()].Input.Words != Given.Words))
    Optioned.push_back(Seeds.size());
  // Options that keep a program from reading lead less far.
  if (Rank == NewCode && !Disk.WasRead && States[Given.Entry].Reads)
    Rank = NewOption;
  Seeds.emplace_back(Seed{std::move(Given), Got.New, Path.Visits.size(),
                          Got.Result.Steps, Used, 0, Got.Ends});
  enqueue(Seeds.size() - 1, Rank, Goals::Urgent);
  return Seeds.back();
}

/// Whether the last run, soon after visit \p From, was kept from much code that
/// none has reached. The way there may lead through several known helpers.
bool Search::nearsBlocked(size_t From) {
  constexpr unsigned Soon = 24, MaxTimes = 6;
  return any_of(ArrayRef(Path.Visits).drop_front(From).take_front(Soon),
                [&](const Visit &Made) {
                  return Reached.isBlocked(Made) &&
                         ++Approaches[Made.Other] <= MaxTimes;
                });
}

Search::Outcome Search::tryOut(Sample Given, RunMode How) {
  Outcome Got = evaluate(Given, How);
  if (Got.New.any())
    keep(std::move(Given), Got,
         Got.New.Ways || (Got.New.Slots && nearsBlocked(Got.New.Progress))
             ? NewCode
         : Got.New.Slots ? NewContext
                         : NewCount);
  return Got;
}

/// Treats \p Given, which has just been tried out, as if it had reached new
/// code.
void Search::insist(const Sample &Given, const Outcome &Got) {
  if (Got.New.any()) {
    if (!Favoured.empty() && Favoured.back() + 1 == Seeds.size())
      return;
    Waiting.erase(Queued);
    Seeds.pop_back();
    if (!Optioned.empty() && Optioned.back() == Seeds.size())
      Optioned.pop_back();
  }
  keep(Given, Got, NewCode);
}

/// Keeps \p Given too if it only brings the input to a new branch or check.
void Search::tryFollowed(const Sample &Given) {
  Outcome Got = tryOut(Given, {.Follows = true});
  if (!Got.New.Ways && Wanted.hasUntried(*Entries[Given.Entry].Runs))
    insist(Given, Got);
}

/// Goes over the best seeds again, the latest first.
void Search::renew() {
  Wanted.renew();
  const Seed &Furthest = *max_element(Seeds, [](const Seed &A, const Seed &B) {
    return std::pair(A.Ends && A.Used, A.Visits) <
           std::pair(B.Ends && B.Used, B.Visits);
  });
  for (size_t End = NextOptioned + Optioned.size();
       NextOptioned < End && !Work.isExhausted();)
    tryOptions(Furthest);
  for (size_t Number : reverse(Favoured))
    if (Seeds[Number].Used)
      enqueue(Number, NewContext, Goals::Urgent);
  RenewedAt = spent();
  RenewedWith = Optioned.size();
}

bool Search::expandNext() {
  for (; SharedFailures != Failures.size(); ++SharedFailures)
    for (const Sample &Command : FarCommands)
      tryFailingFile(SharedFailures, Command);
  if (spent() > RenewedAt + RenewedAt / 2 &&
      (LastGain > RenewedAt ||
       (Waiting.empty() && Optioned.size() != RenewedWith)) &&
      (Waiting.empty() ||
       Seeds[Waiting.begin()->second.first].Rank == NewCount))
    renew();
  if (Waiting.empty())
    return false;
  auto [Number, How] = Waiting.begin()->second;
  Waiting.erase(Waiting.begin());
  Seed &Next = Seeds[Number];
  bool IsSuperseded = expand(Number, How) && Next.Repairs;
  if (!std::exchange(Next.WasExpanded, true))
    enqueue(Number, IsSuperseded ? unsigned(NewCount) : Next.Rank,
            Goals::Leisurely);
  return true;
}

/// Tries every small change of a seed that gets far. Much code needs two values
/// that have each been seen alone.
void Search::sift() {
  constexpr unsigned Contestants = 12;
  constexpr uint64_t Overhead = 200000;
  auto Worth = [&](size_t Number) {
    const Seed &S = Seeds[Number];
    return S.WasSifted || !S.Used
               ? 0
               : (S.Visits - std::min(S.Visits, S.Preamble)) * Overhead /
                     (S.Cost + Overhead);
  };
  size_t Best = 0;
  for (unsigned I = 0; I != Contestants; ++I)
    if (size_t Drawn = Favoured[Changes.below(Favoured.size())];
        Worth(Drawn) > Worth(Best))
      Best = Drawn;
  uint64_t Before = spent();
  if (Worth(Best)) {
    Seeds[Best].WasSifted = true;
    expand(Best, Goals::Thorough);
  }
  SiftWork += std::max(spent() - Before, Overhead);
  if (LastGain > Before)
    SiftWork -= std::min(SiftWork, Granted / 200);
}

void Search::run(const Corpus &Kept) {
  for (unsigned Number : seq(Entries.size())) {
    planLaterCalls(Number);
    if (Kept.Items.empty() && !Work.isExhausted())
      plant(Number);
  }
  if (!Kept.Items.empty())
    resume(Kept);
  while (!isDone()) {
    if (SpliceWork * SpliceShare < spent())
      splice();
    if (LengthWork * LengthShare < spent())
      lengthen();
    if (SiftWork * (Waiting.empty() ? 3 : SiftShare) + Granted / 8 < spent())
      sift();
    if ((spent() < Granted / 8 ||
         MutationWork * MutationShare >= spent() - Granted / 8) &&
        expandNext())
      continue;
    if (Waiting.empty() && LengthWork * 3 < spent() + LeastHope && lengthen())
      continue;
    uint64_t Hope = std::min(
        Granted / 4, LeastHope + Reached.ways() * Reached.ways() * HopePerWay);
    if (Waiting.empty() && spent() - LastGain > std::max(LastGain, Hope))
      return;
    mutate();
  }
}

void Search::addCounts(Statistics &Counts) const {
  Counts["input.entries"] =
      count_if(States, [](const EntryState &S) { return S.Reads; });
  Counts["input.runs"] = Runs;
  Counts["input.ways"] = Reached.ways();
  Counts["input.samples"] = Seeds.size();
  Counts["input.work"] = spent();
  for (auto [Why, Count] : Obstacles)
    Counts[("input.abandoned." + Why).str()] = Count;
}

//===- Search.cpp - Keeps the samples, and picks the next -----------------===//

#include "Search.h"
#include "refute/Replay/Counterexample.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// The ranks of Search::Waiting.
enum Rank : uint8_t { NewCode, NewCodeAtLeisure, NewContext, NewCount };

/// The steps that a run may take without reaching anything new: usually, and if
/// it is meant to go far.
static constexpr uint64_t Patience = 60000, LongPatience = 500000,
                          MaxSteps = 6000000;
/// An entry that has not read its file in so many runs is given up.
static constexpr unsigned MaxIdleRuns = 40;
static constexpr unsigned MaxRepairs = 12;
/// While there are goals, one part in so many goes into random changes.
static constexpr uint64_t MutationShare = 4;

static std::string DbgWhy;
static std::map<std::string, std::pair<uint64_t, uint64_t>> DbgWork; // DBG
/// Random changes go on in vain for this much work, times the square of the
/// ways that are known. The more code there is, the more may hide in it.
static constexpr uint64_t HopePerWay = 2000;

RunMode Search::mode(bool IsPatient) const {
  return {.Patience = IsPatient ? LongPatience : Patience,
          .MaxSteps = std::min(MaxSteps, Work.left())};
}

void Search::noteFailure(const Sample &Given) {
  constexpr size_t MaxKept = 6;
  Machine &M = *Entries[Given.Entry].Runs;
  const Fault &Found = M.fault();
  const Instruction &At =
      reportedAt(M.program(), Found.Unmet, Found.Unmet.Kind, Found.Calls);
  Failing &Known = Failures[{&At, Found.Unmet.Shape}];
  if (!Known.Count)
    LastGain = spent();
  // The later ones differ more from the first, which may come to nothing.
  if (isPowerOf2_32(++Known.Count) && Known.Samples.size() < MaxKept)
    Known.Samples.push_back(Given);
}

Search::Outcome Search::evaluate(const Sample &Given, bool IsPatient) {
  const Entry &Way = Entries[Given.Entry];
  RunResult Result = explore::run(Way, Given, mode(IsPatient));
  Work.spend(Result.Work + 2 * Path.Visits.size());
  ++Runs;
  Machine &M = *Way.Runs;
  EntryState &State = States[Given.Entry];
  State.Reads |=
      M.Disk.WasRead && (!Way.First.has(Passed::Buffer) || State.Reads);
  ++State.Runs;
  if (M.ending() == Ending::Abandoned)
    ++Obstacles[M.obstacle()];
  if (M.ending() == Ending::Failed)
    noteFailure(Given);
  // What an interface does without its input would only hide what it does with
  // it.
  bool Counts = Way.Kind != Entry::Interface || M.Disk.WasRead;
  Novelty New = Counts ? Reached.add() : Novelty();
  if (New.Ways)
    LastGain = spent();
  {
    static const char *Dbg = getenv("DBG"); // DBG
    if (Dbg && (New.Ways || *Dbg == '2'))
      errs() << "R " << spent() / 1000000 << " #" << Seeds.size() << " "
             << DbgWhy << " " << Way.First.Callee->getName()
             << (Given.Later >= 0
                     ? "+" + Way.Later[Given.Later].Callee->getName().str()
                     : "")
             << " " << join(Given.Words, " ") << " new=" << New.Ways << "/"
             << New.Slots << " v=" << Path.Visits.size() << " w=" << Result.Work
             << " end=" << int(M.ending())
             << (M.ending() == Ending::Abandoned ? M.obstacle() : "") << "@"
             << (M.userInstruction()
                     ? M.userInstruction()->getFunction()->getName()
                     : "")
             << " " << Given.File.size() << ":" <<
          [&] {
            std::string S;
            for (char C : StringRef(Given.File).take_front(80))
              S += isPrint(C) ? C : C ? '?' : '.';
            return S;
          }() << "\n"; // DBG
    DbgWork[DbgWhy].first += Result.Work;
    DbgWork[DbgWhy].second++;
  } // DBG
  return {New, Result, M.ending() == Ending::Failed};
}

/// The machine holds the run of \p Given.
Seed &Search::keep(Sample Given, const Outcome &Got, unsigned Rank) {
  const Files &Disk = Entries[Given.Entry].Runs->Disk;
  uint64_t Used = Disk.Delivered;
  if (Rank == NewCode)
    Favoured.push_back(Seeds.size());
  // Options that keep a program from reading lead nowhere.
  if (Rank == NewCode && !Disk.WasRead && States[Given.Entry].Reads)
    Rank = NewContext;
  Waiting[Rank].emplace_back(Seeds.size(), Goals::Urgent);
  return Seeds.emplace_back(Seed{std::move(Given), Got.New, Path.Visits.size(),
                                 Got.Result.Work, Used, 0, Got.Result.IsOpen});
}

Search::Outcome Search::tryOut(Sample Given, bool IsPatient) {
  Outcome Got = evaluate(Given, IsPatient);
  if (Got.New.any())
    keep(std::move(Given), Got,
         Got.New.Ways    ? NewCode
         : Got.New.Slots ? NewContext
                         : NewCount);
  return Got;
}

void Search::plant(unsigned Number) {
  const Entry &Way = Entries[Number];
  using Command = std::pair<SmallVector<std::string, 2>, int>;
  SmallVector<Command> Commands = {{Way.Words, Way.FileWord}};
  if (Way.Kind == Entry::Main && !Way.First.Callee->arg_empty())
    Commands = {{{"in.a", "out.a"}, 0},
                {{"in.a"}, 0},
                {{}, -1},
                {{"-a", "in.a"}, 1},
                {{"-a", "1", "in.a", "out.a"}, 2},
                {{"-a", "in.a", "-b", "out.a"}, 1}};
  States[Number].Later.resize(Way.Later.size());
  for (const Command &Line : Commands) {
    Sample First = {
        Number, std::string(128, '\0'), Line.first, Line.second, {}};
    Outcome Got = evaluate(First);
    if (Got.New.any() || &Line == Commands.begin())
      keep(First, Got, NewCode);
    if ((First.OthersExist =
             !Way.Runs->Disk.WasRead && !Way.Runs->Disk.Others.empty()))
      tryOut(First);
  }
}

void Search::tryAttempt(Attempt &Next) {
  constexpr unsigned MaxGrowths = 2;
  Machine &M = *Entries[Next.Made.Entry].Runs;
  DbgWhy = std::string("turn  repairbreak strainreloc ")
               .substr(6 * Next.Purpose, 6); // DBG
  uint32_t Slot = Path.slotOf(Next.Way, Next.Context);
  if (Next.Purpose == Attempt::Turn && Next.Way && Reached.hasSlot(Slot) &&
      (isLibraryPlace(Next.Way) || Reached.hasWay(Next.Way)))
    return;
  for (unsigned Growths = 0;; ++Growths) {
    Outcome Got = tryOut(Next.Made, Next.Purpose == Attempt::Strain);
    if (Got.HasFailed && Next.Purpose == Attempt::Break)
      Wanted.close(Next);
    // An interface may need a mode or two before it reads anything.
    bool Prepares = Entries[Next.Made.Entry].Kind == Entry::Interface &&
                    !States[Next.Made.Entry].Reads && Path.hits(Slot);
    if ((Next.Purpose == Attempt::Relocate || Prepares) && !Got.New.Ways)
      keep(Next.Made, Got, NewCode).New.Progress = UINT32_MAX;
    // A larger count or offset mostly needs a longer file.
    bool IsDone = Next.Purpose == Attempt::Turn
                      ? !Next.Way || Path.hits(Slot)
                      : Next.Purpose == Attempt::Relocate;
    std::string &File = Next.Made.File;
    if (IsDone || Got.HasFailed || !M.Disk.Missed ||
        M.Disk.Missed > MaxFileSize / 4 || Growths == MaxGrowths ||
        Work.isExhausted())
      return;
    File.resize(std::min(
        MaxFileSize,
        std::max<uint64_t>(M.Disk.Missed + 128,
                           File.size() *
                               (Next.Purpose == Attempt::Strain ? 16 : 2))));
  }
}

/// Keeps the repair that gets furthest, and still has what was new in \p
/// Parent.
void Search::repair(const Seed &Parent, MutableArrayRef<Attempt> Attempts) {
  // A run that fails has skipped the report of an error, and its visits.
  constexpr size_t FailureBonus = 100, LeastLoss = 20;
  std::optional<Seed> Best;
  size_t BestScore = 0;
  DbgWhy = "repair"; // DBG
  for (Attempt &Next : Attempts) {
    Outcome Got = tryOut(Next.Made);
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
            Got.Result.Work,
            Entries[Next.Made.Entry].Runs->Disk.Delivered,
            Parent.Repairs + 1,
            Got.Result.IsOpen};
    if (Next.Way)
      Best->New.Progress =
          std::max<uint32_t>(Parent.New.Progress, Turned - Path.Visits.begin());
  }
  if (!Best)
    return;
  Waiting[NewCode].emplace_front(Seeds.size(), Goals::Urgent);
  Favoured.push_back(Seeds.size());
  Seeds.push_back(std::move(*Best));
}

/// Tries each later call once or twice, and then those that have paid.
void Search::tryLaterCalls(const Seed &Parent) {
  DbgWhy = "later"; // DBG
  auto &Scores = States[Parent.Input.Entry].Later;
  for (auto [Number, Score] : enumerate(Scores)) {
    auto &[Tries, Gains] = Score;
    if (static_cast<int>(Number) == Parent.Input.Later || Work.isExhausted() ||
        Changes.below(Tries) > 1 + 3 * Gains ||
        (Parent.Input.Later >= 0 && Changes.below(8)))
      continue;
    Sample Next = Parent.Input;
    Next.Later = Number;
    std::erase_if(Next.Numbers, [](const auto &Set) {
      return (Set.first - FirstArgument) % 2;
    });
    ++Tries;
    Gains += tryOut(std::move(Next)).New.Ways != 0;
  }
}

/// Tries the file of \p Parent with commands that have got far, and the
/// reverse.
void Search::cross(const Seed &Parent) {
  constexpr unsigned Rounds = 2, Contestants = 4;
  DbgWhy = "cross"; // DBG
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    const Seed *Other = &Parent;
    for (unsigned I = 0; I != Contestants; ++I)
      if (const Seed &Drawn = Seeds[Favoured[Changes.below(Favoured.size())]];
          Drawn.Used && Entries[Drawn.Input.Entry].Kind == Entry::Main &&
          (Other == &Parent || Drawn.Visits > Other->Visits))
        Other = &Drawn;
    if (Other->Input.File == Parent.Input.File ||
        (Other->Input.Entry == Parent.Input.Entry &&
         Other->Input.Words == Parent.Input.Words))
      continue;
    for (auto [Command, Contents] :
         {std::pair(Other, &Parent), std::pair(&Parent, Other)}) {
      Sample Next = Command->Input;
      Next.File = Contents->Input.File;
      tryOut(std::move(Next));
    }
  }
}

void Search::expand(size_t Number, Goals::Depth How) {
  Seed &Parent = Seeds[Number];
  const Entry &Way = Entries[Parent.Input.Entry];
  EntryState &State = States[Parent.Input.Entry];
  if (Way.Kind == Entry::Interface && !State.Reads && State.Runs > MaxIdleRuns)
    return;
  RunMode Following = mode(/*IsPatient=*/false);
  Following.Follows = true;
  uint64_t D0 = spent(); // DBG
  Work.spend(explore::run(Way, Parent.Input, Following).Work);
  uint64_t D1 = spent();
  DbgWork["follow"].first += D1 - D0;
  DbgWork["follow"].second++; // DBG
  State.Reads |= Path.Examined || Parent.IsOpen;
  if (Path.Examined)
    Parent.Used = std::min(Parent.Used, Path.Examined + 64);
  bool MayRepair =
      !Parent.WasExpanded && Parent.New.Ways && Parent.Repairs < MaxRepairs;
  bool NeedsOthers =
      !Way.Runs->Disk.Others.empty() && !Parent.Input.OthersExist;
  std::vector<Attempt> Attempts = Wanted.pursue(
      *Way.Runs, Parent.Input, How,
      MayRepair ? std::optional(Parent.New.Progress) : std::nullopt, Work);
  DbgWork["solve"].first += spent() - D1; // DBG
  size_t Repairs = count_if(
      Attempts, [](const Attempt &A) { return A.Purpose == Attempt::Repair; });
  repair(Parent, MutableArrayRef(Attempts).take_front(Repairs));
  for (Attempt &Next : drop_begin(Attempts, Repairs))
    if (!Work.isExhausted())
      tryAttempt(Next);
  if (How == Goals::Urgent && Parent.IsOpen && Parent.New.Ways)
    tryLaterCalls(Parent);
  if (How == Goals::Urgent && Parent.New.Ways && Parent.Used &&
      Way.Kind == Entry::Main)
    cross(Parent);
  if (How == Goals::Leisurely && NeedsOthers && !Changes.below(8)) {
    Sample Next = Parent.Input;
    Next.OthersExist = true;
    tryOut(std::move(Next));
  }
}

/// Goes over the best seeds again, the latest first.
void Search::renew() {
  Wanted.renew();
  for (size_t Number : reverse(Favoured))
    if (Seeds[Number].Used)
      Waiting[NewContext].emplace_back(Number, Goals::Urgent);
  RenewedAt = spent();
}

bool Search::expandNext() {
  if (Waiting[NewCode].empty() && Waiting[NewCodeAtLeisure].empty() &&
      Waiting[NewContext].empty() && LastGain > RenewedAt)
    renew();
  // The lower ranks get a turn now and then, lest they starve.
  size_t First = 0;
  while (First + 1 < Waiting.size() && !Changes.below(3))
    ++First;
  for (size_t Tried : seq(Waiting.size())) {
    size_t Rank = (First + Tried) % Waiting.size();
    if (Waiting[Rank].empty())
      continue;
    auto [Number, How] = Waiting[Rank].front();
    Waiting[Rank].pop_front();
    if (How == Goals::Urgent && !Seeds[Number].WasExpanded)
      Waiting[std::min<size_t>(Rank + 1, NewCount)].emplace_back(
          Number, Goals::Leisurely);
    expand(Number, How);
    Seeds[Number].WasExpanded = true;
    return true;
  }
  return false;
}

void Search::mutate() {
  constexpr unsigned Contestants = 3, Batch = 8;
  auto Any = [&]() -> Seed & {
    return Seeds[Changes.below(4) ? Favoured[Changes.below(Favoured.size())]
                                  : Changes.below(Seeds.size())];
  };
  // A seed is worth more if it gets far, and less if it has had its share.
  auto Price = [&](const Seed &S) {
    uint64_t Cost = (S.Mutated + Batch * S.Cost) / (S.Visits + 1);
    return States[S.Input.Entry].Reads && S.Used ? Cost : 16 * Cost;
  };
  Seed *Chosen = &Any();
  DbgWhy = "mutate"; // DBG
  for (unsigned I = 1; I != Contestants; ++I)
    if (Seed &Other = Any(); Price(Other) < Price(*Chosen))
      Chosen = &Other;
  uint64_t Before = spent();
  for (unsigned I = 0; I != Batch && !Work.isExhausted(); ++I)
    tryOut(Changes.mutate(Chosen->Input, Entries[Chosen->Input.Entry],
                          Chosen->Used, Any().Input));
  Chosen->Mutated += spent() - Before;
  MutationWork += spent() - Before;
}

void Search::run() {
  for (unsigned Number : seq(Entries.size()))
    if (!Work.isExhausted())
      plant(Number);
  while (!Work.isExhausted() && !Seeds.empty()) {
    if ((spent() < Granted / 8 ||
         MutationWork * MutationShare >= spent() - Granted / 8) &&
        expandNext())
      continue;
    bool IsIdle =
        all_of(Waiting, [](const auto &Queue) { return Queue.empty(); });
    uint64_t Hope =
        std::min(Granted / 4, Reached.ways() * Reached.ways() * HopePerWay);
    if (IsIdle && spent() - LastGain > std::max(LastGain, Hope))
      return;
    mutate();
  }
}

void Search::addCounts(Statistics &Counts) const {
  Counts["input.entries"] =
      count_if(States, [](const EntryState &S) { return S.Reads; });
  Counts["input.runs"] = Runs;
  for (auto &[K, V] : DbgWork) {
    Counts["input.M" + K] = V.first / 1000000;
    Counts["input.N" + K] = V.second;
  }
  for (int I : {0, 1, 2, 3})
    Counts["input.q" + utostr(I)] = Waiting[I].size(); // DBG
  Counts["input.ways"] = Reached.ways();
  Counts["input.samples"] = Seeds.size();
  Counts["input.work"] = spent();
  for (auto [Why, Count] : Obstacles)
    Counts[("input.abandoned." + Why).str()] = Count;
}

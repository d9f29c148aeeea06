//===- Search.cpp - Keeps the samples, and picks the next -----------------===//

#include "Search.h"
#include "refute/Replay/Counterexample.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// For each rank, how many times its cost a seed has to wait.
static constexpr uint64_t RankFactors[] = {1, 2, 12, 100}, LeisureFactor = 4;

/// The steps that a run may take without reaching anything new: usually, and if
/// it is meant to go far.
static constexpr uint64_t Patience = 60000, LongPatience = 500000,
                          MaxSteps = 6000000;
/// An entry that has not read its file in so many runs is given up.
static constexpr unsigned MaxIdleRuns = 40;
static constexpr unsigned MaxRepairs = 12;
/// While there are goals, one part in so many goes into random changes, one
/// into joining files, one into making them long, and one into sifting.
static constexpr uint64_t MutationShare = 14, SpliceShare = 18,
                          LengthShare = 24, SiftShare = 14;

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

void Search::plant(unsigned Number) {
  const Entry &Way = Entries[Number];
  using Command = std::pair<SmallVector<std::string, 2>, int>;
  SmallVector<Command> Lines = {{Way.Words, Way.FileWord}};
  if (Way.Kind == Entry::Main && !Way.First.Callee->arg_empty())
    Lines = {{{"in.a", "out.a"}, 0},
             {{"in.a"}, 0},
             {{}, -1},
             {{"-a", "in.a"}, 1},
             {{"-a", "1", "in.a", "out.a"}, 2},
             {{"-a", "in.a", "-b", "out.a"}, 1}};
  for (const Command &Line : Lines) {
    Sample First = {
        Number, std::string(128, '\0'), Line.first, Line.second, {}};
    Outcome Got = evaluate(First);
    if (Got.New.any() || &Line == Lines.begin())
      keep(First, Got, NewCode);
    // A program may put an extension of its own on the name.
    if (const Files &Disk = Way.Runs->Disk;
        !Disk.WasRead && Line.second >= 0 &&
        StringRef(Disk.Sought).starts_with("in.") &&
        Disk.Sought.size() < WordRoom - 1) {
      First.Words[First.FileWord] = Disk.Sought;
      tryOut(First);
    }
    if ((First.OthersExist =
             !Way.Runs->Disk.WasRead && !Way.Runs->Disk.Others.empty()))
      tryOut(First);
  }
}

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

/// A value that has made one thing fail often does so to its siblings.
void Search::tryFailingFile(size_t Number, Sample Command) {
  const auto &[Place, Found] = Failures.begin()[Number];
  if (Place.second == Obligation::Use || Found.Visits * 2 < MostVisits ||
      Work.isExhausted())
    return;
  Command.File = Found.Samples.front().File;
  tryOut(std::move(Command));
}

/// A new command may only fail with a value that few kinds of file can give it.
void Search::tryWithBestFiles(Sample Command) {
  constexpr unsigned MaxKinds = 5, Draws = 200, MagicBytes = 4;
  static constexpr uint64_t HeaderBytes = 32;
  FarCommands.push_back(Command);
  for (size_t Number : seq(SharedFailures))
    tryFailingFile(Number, Command);
  tryFollowed(Command);
  // A field that is zero mostly stands for a default, which no input can
  // change.
  auto Filled = [](const Seed &S) {
    StringRef Header =
        StringRef(S.Input.File).take_front(std::min(S.Used, HeaderBytes));
    return Header.size() - Header.count('\0');
  };
  // For each kind of file, by its first bytes.
  MapVector<StringRef, const Seed *> Best;
  for (unsigned Left = Draws; Left; --Left)
    if (const Seed &Drawn = favourite(); getsFar(Drawn)) {
      const Seed *&Own =
          Best[StringRef(Drawn.Input.File).take_front(MagicBytes)];
      Own = Own && Filled(*Own) >= Filled(Drawn) ? Own : &Drawn;
    }
  std::vector<std::string> Files;
  for (const Seed *Own :
       make_second_range(Best.getArrayRef().take_front(MaxKinds)))
    Files.push_back(Own->Input.File);
  for (std::string &File : Files) {
    Command.File = std::move(File);
    tryFollowed(Command);
  }
}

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

/// What an option does may only show with a file that gets far.
void Search::tryOptions(const Seed &Parent) {
  constexpr size_t MaxTried = 4;
  for (size_t Left = std::min(MaxTried, Optioned.size()); Left; --Left) {
    Sample Next = Seeds[Optioned[NextOptioned++ % Optioned.size()]].Input;
    Next.File = Parent.Input.File;
    Next.Patience = Parent.Input.Patience;
    tryOut(std::move(Next));
  }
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
                 LongLoops.insert(Path.Last.Way).second;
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

//===- Search.h - Keeps the samples, and picks the next ---------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_SEARCH_H
#define REFUTE_LIB_EXPLORE_SEARCH_H

#include "Goals.h"
#include "Lengthener.h"
#include "Splicer.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace refute::explore {

/// The steps that a run may take without reaching anything new: usually, and if
/// it is meant to go far.
inline constexpr uint64_t Patience = 60000, LongPatience = 500000,
                          MaxSteps = 6000000;
/// See Seed::Repairs.
inline constexpr unsigned MaxRepairs = 12;

/// What a seed has found.
enum Rank : uint8_t { NewCode, NewOption, NewContext, NewCount };

/// A sample that has reached something new.
struct Seed {
  Sample Input;
  Novelty New;
  /// How many visits its run made, what that cost, and how far it read.
  size_t Visits = 0;
  uint64_t Cost = 0, Used = 0;
  /// How many repairs lie between it and the sample that was new. One that has
  /// got no further counts as several.
  unsigned Repairs = 0;
  /// Whether it has come to its own end.
  bool Ends = false;
  /// The work that has gone into random changes of it.
  uint64_t Mutated = 0;
  /// How many of its visits came before it looked at the file.
  size_t Preamble = 0;
  unsigned Rank = 0;
  bool WasExpanded = false, WasSifted = false;
};

/// The samples that fail at one instruction, or at one call into a library.
struct Failing {
  std::vector<Sample> Samples;
  unsigned Count = 0;
  /// How many visits the first has made.
  size_t Visits = 0;
};

class Search {
public:
  Search(llvm::ArrayRef<Entry> Entries, machine::Trail &Path, const Lane &Share,
         Budget &Work)
      : Entries(Entries), Path(Path), Reached(Path), Wanted(Reached),
        Changes(Share.Number), Share(Share), Work(Work), Granted(Work.left()),
        Earned(std::min(Granted, Share.Advance)), States(Entries.size()) {}

  /// Goes on until the work is spent, or has not paid for long. It takes up
  /// where the search that has left \p Kept ended, if that is not empty.
  void run(const Corpus &Kept);
  Corpus corpus(llvm::ArrayRef<Sample> Witnesses) const;
  void addCounts(Statistics &Counts) const;

  std::deque<Seed> Seeds;
  /// In the order in which they were found.
  llvm::MapVector<std::pair<const llvm::Instruction *, unsigned>, Failing>
      Failures;

private:
  struct Outcome {
    Novelty New;
    RunResult Result;
    bool HasFailed, Ends;
  };
  struct LaterState {
    LaterCall Call;
    /// How often it was tried, and how often that paid.
    unsigned Tries = 0, Gains = 0;
    bool WasStarved = false;
  };

  struct EntryState {
    /// How many runs it has had, until one of them has read the file.
    unsigned Runs = 0;
    bool Reads = false;
    /// The work of random changes since one of its runs reached new code.
    uint64_t Idle = 0;
    std::vector<LaterState> Later;
  };

  uint64_t spent() const { return Granted - Work.left(); }
  machine::RunMode limited(machine::RunMode How, const Sample &Given) const;
  void enqueue(size_t Number, unsigned Rank, Goals::Depth How);
  Seed &favourite() { return Seeds[Favoured[Changes.below(Favoured.size())]]; }
  bool getsFar(const Seed &S) const {
    return S.Ends && S.Used && S.Visits * 5 >= MostVisits * 3;
  }
  void noteFailure(const Sample &Given);
  Outcome evaluate(const Sample &Given, machine::RunMode How = {});
  Seed &keep(Sample Given, const Outcome &Got, unsigned Rank);
  bool nearsBlocked(size_t From);
  Outcome tryOut(Sample Given, machine::RunMode How = {});
  void insist(const Sample &Given, const Outcome &Got);
  void tryFollowed(const Sample &Given);
  void renew();
  bool expandNext();
  void sift();

  // Expansion.cpp.
  void tryAttempt(Attempt &Next);
  bool repair(const Seed &Parent, llvm::MutableArrayRef<Attempt> Attempts);
  void persist(Sample Given);
  bool expand(size_t Number, Goals::Depth How);

  // Commands.cpp.
  void plant(unsigned Number);
  void tryFailingFile(size_t Number, Sample Command);
  void tryWithBestFiles(Sample Command);
  void tryOptions(const Seed &Parent);

  // Variations.cpp.
  void tryElsewhere(const Seed &Parent, Sample Given);
  void cross(const Seed &Parent);
  void share(const Seed &Parent);
  void splice();
  bool lengthen();
  void mutate();

  // Checksums.cpp.
  void listSeals(const machine::Machine &M);
  const machine::Choice *brokenSeal(const Attempt &Tried);
  Outcome mend(Attempt &Tried, Outcome Got, const machine::RunMode &How);

  // Corpus.cpp.
  void resume(const Corpus &Kept);
  void replay(Sample Given, uint32_t Visits);
  /// Whether \p Way is in code that the earlier search has not run.
  bool isUnheardOf(machine::PlaceId Way) const;
  bool isDone() const;

  // LaterCalls.cpp.
  void planLaterCalls(unsigned Number);
  void learnSuccess(const Sample &Given);
  Sample withCall(Sample Given, size_t Kept, unsigned Number) const;
  void tryCalls(const Sample &Parent, size_t Kept, llvm::ArrayRef<Held> Objects,
                bool IsNewPrefix);
  void tryLaterCalls(const Sample &Parent, const RunResult &Result);

  llvm::ArrayRef<Entry> Entries;
  machine::Trail &Path;
  Coverage Reached;
  Goals Wanted;
  Mutator Changes;
  Splicer Splices{Reached, Changes};
  Lengthener Lengths{Changes};
  Lane Share;
  Budget &Work;
  /// The most work that it may come to, and what it may spend as things stand.
  uint64_t Granted, Earned;
  std::vector<EntryState> States;
  /// The seeds that wait to be expanded, the cheapest for its worth first.
  std::multimap<uint64_t, std::pair<size_t, Goals::Depth>> Waiting;
  /// The one that was added last.
  decltype(Waiting)::iterator Queued;
  /// The seeds that are worth changing at random.
  std::vector<size_t> Favoured;
  /// The sample that is being expanded, and its seals.
  const Sample *Sealed = nullptr;
  std::vector<machine::Choice> Seals;
  /// For the way of a broken seal: how often it was mended, and with success.
  llvm::DenseMap<uint64_t, std::pair<unsigned, unsigned>> Mends;
  /// The sequences of calls that each other call has been tried after.
  llvm::DenseSet<uint64_t> Prefixes;
  /// How many runs have come near to each way that is blocked.
  llvm::DenseMap<uint64_t, unsigned> Approaches;
  /// The marks of the seeds whose files have been moved to other calls.
  llvm::DenseSet<uint32_t> Moved;
  /// How often two files have been joined, by a hash of their marks.
  llvm::DenseMap<uint32_t, unsigned> Spliced;
  /// The commands that have been tried with several files.
  llvm::StringSet<> Commands;
  std::vector<Sample> FarCommands;
  /// How many of the failures those have been tried with.
  size_t SharedFailures = 0;
  /// The ways at which a run has been given more time.
  llvm::DenseSet<machine::PlaceId> LongLoops;
  /// The seeds that did something new before they read, and whose turn it is.
  std::vector<size_t> Optioned;
  size_t NextOptioned = 0, RenewedWith = 0, MostVisits = 0;
  uint64_t Runs = 0, MutationWork = 0, SpliceWork = 0, LengthWork = 0,
           SiftWork = 0, LastGain = 0, RenewedAt = 0;
  std::map<llvm::StringRef, uint64_t> Obstacles;
  /// For each way in the user's code, the last favoured seed that takes it.
  llvm::DenseMap<uint64_t, size_t> Takers;
  /// Null unless an earlier search is taken up.
  const Corpus *Earlier = nullptr;
  /// How many of its ways its samples no longer take, and how many others have
  /// been taken since.
  uint64_t Lost = 0, UnheardOf = 0;
  uint64_t ResumedAt = 0;
};

/// The limits of a run that is repeated to explain it.
inline constexpr machine::RunMode Generous = {.Patience = 8000000,
                                              .MaxSteps = 40000000};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_SEARCH_H

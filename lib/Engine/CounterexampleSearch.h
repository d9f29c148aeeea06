//===- CounterexampleSearch.h - Ever closer looks for witnesses -*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_COUNTEREXAMPLESEARCH_H
#define REFUTE_LIB_ENGINE_COUNTEREXAMPLESEARCH_H

#include "Claim.h"
#include "WitnessFinder.h"
#include "llvm/ADT/MapVector.h"

namespace refute {

/// What the search in one function has found.
struct Refutations {
  llvm::MapVector<Claim, Counterexample> Examples;
  /// Claims that do fail, but not in a way that is worth a warning.
  llvm::DenseSet<Claim> LeftAlone;
};

/// What the searches so far tell those in the callers.
struct SearchHistory {
  /// The claims that fail in some function, if its arguments are free.
  llvm::DenseSet<Claim> Failing;
  /// Those about validity, with each function that makes them fail by itself.
  llvm::DenseSet<std::pair<const llvm::Function *, Claim>> FailsIn;
  /// The claims for which a function's own search found nothing.
  llvm::DenseSet<std::pair<const llvm::Function *, Claim>> InVain;
  /// The obligations about validity that may fail in a run of their own
  /// function.
  llvm::DenseSet<const Obligation *> Doubted;
  /// The functions in which following the input took all the budget.
  llvm::DenseSet<const llvm::Function *> TooLongToFollow;
};

/// Whether the function needs nothing from its callers to fail in this way.
inline bool failsAlone(const Hazard &Danger) {
  return !Danger.IsPrecondition && !Danger.Pointer &&
         (Danger.IsForced ||
          (!Danger.IsVague &&
           llvm::none_of(Danger.Feeds, std::mem_fn(&Feed::Causes))));
}

/// Starts from the survey of a function. Only for the claims that it can't
/// settle is the function run again: first into the callees that matter, and
/// then with its loops unrolled.
class CounterexampleSearch {
public:
  /// Only claims that \p Matters accepts are looked at. The search adds to
  /// \p History.
  CounterexampleSearch(SummaryCache &Summaries, Policy &Rules, FreeInputs Free,
                       llvm::function_ref<bool(Claim)> Matters,
                       SearchHistory &History)
      : Summaries(Summaries), Rules(Rules), Free(Free), Matters(Matters),
        History(History) {}

  /// \p IsWide tells whether to look for failures that no hazard stands
  /// for: in callbacks, and in objects that only a closer look shows.
  Refutations run(Survey &First, bool IsWide);

private:
  void adopt(Survey &First, const OpenHazard &Open);
  void seekObjects(Examination &E);
  void seekAllocators(Trace &Run);
  void seekUnsetArguments(Trace &Run);
  void failAllocations(Examination &E, WitnessFinder &Finder, Claim C,
                       llvm::ArrayRef<Suspect> Suspects);
  void seekTargets(Examination &E);
  void want(const CallRecord &Call);
  void examine(Examination &E, bool IsFirst);
  bool wasSearchedInVain(const OpenHazard &Open, Claim C) const;
  bool isCalleesOwn(const Site &S) const;
  bool conclude(Claim C, Attempt A);
  void record(std::optional<Rule> By, Claim C, const Site &S);
  bool enters(Trace &Run, const CallRecord &Call);
  bool isWorthFollowing(Survey &First) const;
  void followInput();
  Odds oddsOfCloserLook() const;
  std::unique_ptr<Examination> rerun(unsigned Iterations);

  SummaryCache &Summaries;
  Policy &Rules;
  FreeInputs Free;
  llvm::function_ref<bool(Claim)> Matters;
  SearchHistory &History;
  const llvm::Function *Root = nullptr;
  Refutations Found;
  /// The claims that need a closer look.
  llvm::DenseSet<Claim> Pending;
  /// Those that have had one.
  llvm::DenseSet<Claim> Tried;
  /// The calls that the next run enters, and whether it enters their calls too.
  llvm::DenseMap<const llvm::CallBase *, bool> Wanted;
  bool WantsMore = false;
  /// The claims that some run has met.
  llvm::DenseSet<Claim> Met;
  bool IsWide = false;
  /// What is left for runs after the first, and for their queries.
  uint64_t WorkLeft = 0;
};

} // namespace refute

#endif // REFUTE_LIB_ENGINE_COUNTEREXAMPLESEARCH_H

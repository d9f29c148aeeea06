//===- WitnessFinder.h - From a site to a replayed input --------*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_WITNESSFINDER_H
#define REFUTE_LIB_ENGINE_WITNESSFINDER_H

#include "refute/Policy/WitnessRules.h"

namespace refute {

/// The result of looking for one witness.
struct Attempt {
  enum ResultType : uint8_t {
    Found,
    /// No input makes it fail in the world of witnesses.
    Impossible,
    /// Each failure needs more than the level allows, or a value that unknown
    /// code may have rejected.
    LeftAlone,
    /// The solver gave up, or its answer did not fail when it was run.
    Inconclusive
  };

  ResultType Result = Inconclusive;
  Counterexample Example;
  /// Whether it was the solver that gave up.
  bool GaveUp = false;
  /// Calls that were passed over, and that stood in the way.
  llvm::SmallVector<const CallRecord *> Obstacles;
  /// If it is left alone: the last rule that narrowed the search.
  std::optional<Rule> By;
};

/// Looks for witnesses in one run, under the rules on what is worth a warning.
class WitnessFinder {
public:
  WitnessFinder(SummaryCache &Summaries, Policy &Module, Examination &E,
                FreeInputs Free, Term Mishap = nullptr);

  Screening screen(const Site &S) { return Rules.screen(S); }

  llvm::SmallVector<FailingAllocation, 2> failingAllocations(const Suspect &S) {
    return Rules.failingAllocations(S);
  }
  /// An input that fails at one of \p Suspects, which are in order and are for
  /// one obligation.
  Attempt find(llvm::ArrayRef<Suspect> Suspects, Effort Limit);

private:
  /// One call of `find`.
  struct Question {
    llvm::ArrayRef<Suspect> Suspects;
    llvm::SmallVector<Term> Conjuncts = {};
    /// What keeps the run from failing earlier.
    llvm::SmallVector<Term> Precautions = {};
    bool IsRestricted = false;
    Attempt Outcome = Attempt();
  };

  void pose(Question &Q);
  void require(Question &Q, Term Condition);
  void heed(Question &Q, const Objection &Raised);
  Term failure(const Site &S);
  const Suspect *accept(Question &Q, Evaluator &ValueOf);
  bool objectToDisagreement(Question &Q, Evaluator &ValueOf);
  bool objectToAllocations(Question &Q, const Site &S, Evaluator &ValueOf);
  bool objectToEarlierFailures(Question &Q, const Site &S, Evaluator &ValueOf);
  Reliance relianceOf(const Suspect &S, Evaluator &ValueOf);
  uint64_t replayAllowance(const Suspect &S, Evaluator &ValueOf);
  void confirm(Question &Q, const Suspect &S, Evaluator &ValueOf);
  void keepWhatMatters(Question &Q, const Reliance &Needs,
                       llvm::ArrayRef<Term> Variables);
  void showAllThatIsNeeded(Counterexample &Example, size_t Scripted,
                           uint64_t ReplayWork);
  void blameCalls(Question &Q, const Site &S, Evaluator &ValueOf);

  SummaryCache &Summaries;
  Program &P;
  Examination &E;
  Trace &Run;
  TermArena &Arena;
  uint16_t Allowed;
  WitnessWorld World;
  WitnessRules Rules;
};

} // namespace refute

#endif // REFUTE_LIB_ENGINE_WITNESSFINDER_H

//===- WitnessFinder.h - From a site to a replayed input --------*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_WITNESS_WITNESSFINDER_H
#define REFUTE_LIB_ENGINE_WITNESS_WITNESSFINDER_H

#include "Reliance.h"
#include "refute/Replay/Counterexample.h"
#include "refute/Summary/FunctionSummary.h"

namespace refute {

/// A site that may fail in a way that is worth a warning.
struct Suspect {
  const Site *Where;
  /// What has the failing value.
  Term Cause;
  /// When the level allows the inputs that it comes from.
  Term Restriction;
  /// Whether the function's own tests force the failure, whatever the inputs.
  bool IsForced;
};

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
};

/// Looks for witnesses in one run, under the rules on what is worth a warning.
class WitnessFinder {
public:
  /// \p Allowed holds the traits of the inputs that a failure may need.
  WitnessFinder(SummaryCache &Summaries, Examination &E, uint16_t Allowed);

  /// \p S, if the level allows what it would take to make it fail.
  std::optional<Suspect> suspect(const Site &S);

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

  // Levels.cpp: what is worth a warning.
  Term assertedCondition(const Site &S);
  void requireFlagsOff(Question &Q);
  bool objectToMixing(Question &Q, const Reliance &Needs, Evaluator &ValueOf);
  bool objectToGuesses(Question &Q, const Reliance &Needs, Evaluator &ValueOf);
  void forbid(Question &Q, Term Condition, Evaluator &ValueOf);

  // Conventions.cpp: arguments that the code rules out.
  bool isExcused(const Suspect &Candidate);
  bool isPlainAccessor(const Site &S);
  bool isInAssert(const Site &S);
  bool isOffByOne(const Site &S);
  bool objectToEnums(Question &Q, Evaluator &ValueOf);
  bool objectToArguments(Question &Q, const Reliance &Needs,
                         Evaluator &ValueOf);
  bool objectToLaterPreconditions(Question &Q, const Site &S,
                                  Evaluator &ValueOf);

  // Validation.cpp: inputs that are not as free as they seem.
  bool objectToStrings(Question &Q, const Reliance &Needs);
  bool objectToValidation(Question &Q, const Site &S, const Reliance &Needs,
                          Evaluator &ValueOf);
  bool isHandedTo(const CallRecord &Call, Term Variable);

  // WitnessFinder.cpp.
  void pose(Question &Q);
  void require(Question &Q, Term Condition);
  Term failure(const Site &S);
  const Suspect *accept(Question &Q, Evaluator &ValueOf);
  bool objectToEarlierFailures(Question &Q, const Site &S, Evaluator &ValueOf);
  Reliance relianceOf(const Suspect &S, Evaluator &ValueOf);
  uint64_t replayAllowance(const Suspect &S, Evaluator &ValueOf);
  void confirm(Question &Q, const Suspect &S, Evaluator &ValueOf);
  void keepWhatMatters(Question &Q, const Reliance &Needs,
                       llvm::ArrayRef<Term> Variables);
  void blameCalls(Question &Q, const Site &S, Evaluator &ValueOf);

  SummaryCache &Summaries;
  Program &P;
  Examination &E;
  Trace &Run;
  TermArena &Arena;
  uint16_t Allowed;
  WitnessWorld World;
};

} // namespace refute

#endif // REFUTE_LIB_ENGINE_WITNESS_WITNESSFINDER_H

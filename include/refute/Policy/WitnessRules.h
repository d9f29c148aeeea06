//===- WitnessRules.h - Which failures are worth a warning ------*- C++ -*-===//
//
// A rule either excuses a site, or objects to a model with a condition that the
// solver must meet next. Either way it gives its name.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_POLICY_WITNESSRULES_H
#define REFUTE_POLICY_WITNESSRULES_H

#include "refute/Policy/Policy.h"
#include "refute/Policy/Reliance.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// A site that may fail in a way that is worth a warning.
struct Suspect {
  const Site *Where;
  /// What has the failing value.
  Term Cause;
  /// When the rules allow the inputs that it comes from.
  Term Restriction;
  /// Whether the function's own tests force the failure, whatever the inputs.
  bool IsForced;
  /// The rule behind Restriction, if there is one.
  std::optional<Rule> RestrictedBy = std::nullopt;
  /// Whether a callee on the way to it is known to fail there by itself.
  bool FailsInCallee = false;
};

/// What the rules make of a site before the solver is asked.
struct Screening {
  /// None if the site is proved, or is not worth a search.
  std::optional<Suspect> Open = std::nullopt;
  /// The rule for which it is not.
  std::optional<Rule> Excuse = std::nullopt;
  /// Whether a caller may still be reported for it.
  bool IsUpToCallers = false;
  /// Calls that were passed over, and inside which the flaw may arise.
  llvm::SmallVector<const CallRecord *, 0> Obstacles = {};
};

/// An allocation that may fail in a witness.
struct FailingAllocation {
  Term Mishap;
  /// What the witness has to meet for that.
  Term Condition;
};

/// A rule that a model breaks.
struct Objection {
  Rule By;
  /// What the next model must meet.
  Term Demand;
  /// Calls that were passed over. Entering them may lift the objection.
  llvm::SmallVector<const CallRecord *, 1> Obstacles = {};
};

/// The rules on the failures of one run.
class WitnessRules {
public:
  WitnessRules(SummaryCache &Summaries, Policy &Module, Examination &E,
               WitnessWorld &World, FreeInputs Free)
      : Summaries(Summaries), P(Summaries.program()), Module(Module), E(E),
        Run(E.Run), Arena(Run.Arena), World(World), Free(Free) {}

  Screening screen(const Site &S);

  /// The allocations that a witness for \p S, which is about validity, may take
  /// to fail, one at a time.
  llvm::SmallVector<FailingAllocation, 2> failingAllocations(const Suspect &S);
  /// What any model for \p Suspects must meet.
  std::optional<Objection> objectInAdvance(llvm::ArrayRef<Suspect> Suspects);

  /// The first rule that a model breaks, under which \p S fails and relies on
  /// \p Needs.
  std::optional<Objection> object(const Suspect &S, const Reliance &Needs,
                                  Evaluator &ValueOf);

  /// The rule, if any, that keeps a replayed failure silent.
  static std::optional<Rule> excuse(const Counterexample &Example);

private:
  /// A model under review.
  struct Candidate {
    const Site &Where;
    const Reliance &Needs;
    Evaluator &ValueOf;
  };

  // WitnessRules.cpp.
  Term assertedCondition(const Site &S);
  bool holds(const Candidate &C, Term Condition) {
    return C.ValueOf.holds(World(Condition));
  }
  /// Demands that \p Condition come out otherwise than under the model.
  Objection forbid(Rule By, const Candidate &C, Term Condition);

  // Levels.cpp: inputs that are above the level.
  std::optional<Objection> objectToEnums(const Candidate &C);
  bool isField(Term Variable);
  std::optional<Objection> objectToFields(const Candidate &C);
  std::optional<Objection> objectToWrappedSize(const Candidate &C);
  std::optional<Objection> objectToMixing(const Candidate &C);
  std::optional<Objection> objectToGuesses(const Candidate &C);

  // Conventions.cpp: failures that the code leaves to its callers.
  bool isOffByOne(const Site &S);
  bool isInAssert(const Site &S);
  bool isUntestedInInternal(const Suspect &Candidate);
  std::optional<Objection> objectToLaterAsserts(const Candidate &C);

  // ContainerRules.cpp: containers among the arguments.
  bool isGivenSize(Term Variable);
  bool isOnOutputs(Term Condition);
  bool isUntestedSize(const Site &S);
  llvm::SmallVector<const CallRecord *, 0> modelsInTheWay(const Site &S,
                                                          Term Cause);

  // ValidityRules.cpp: null, released and unset values.
  uint16_t freeSteering();
  bool hasTestFor(const Site &S, Term Literal);
  bool mayBeExplained(const Site &S);
  Screening screenValidity(const Site &S);
  Term isVast(const CallRecord &Call);
  bool isOwnTest(const Suspect &S, const PathNode &Test);
  bool isEvidence(const Suspect &S, const PathNode &Test);
  bool isForeign(const Candidate &C, const Reliance::Test &Test);
  bool isExplainedBy(const Candidate &C, const PathNode &Test,
                     llvm::ArrayRef<Term> Foreign);
  std::optional<Objection> objectToUnwrittenPath(const Suspect &S,
                                                 const Candidate &C);
  std::optional<Objection> objectToHandlers(const Candidate &C);

  // ReferenceCounts.cpp.
  std::optional<Objection> objectToUnheldObject(const Candidate &C);

  // Validation.cpp: inputs that are not as free as they seem.
  std::optional<Objection> objectToValidation(const Candidate &C);

  SummaryCache &Summaries;
  Program &P;
  Policy &Module;
  Examination &E;
  Trace &Run;
  TermArena &Arena;
  WitnessWorld &World;
  FreeInputs Free;
  /// The outcomes of the run's tests by what holds after them, once asked for.
  llvm::DenseMap<Term, llvm::SmallVector<Path, 1>> Tests;
};

} // namespace refute

#endif // REFUTE_POLICY_WITNESSRULES_H

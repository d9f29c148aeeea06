//===- DeadBranchRules.h - Deliberate dead branches -------------*- C++ -*-===//

#ifndef REFUTE_POLICY_DEADBRANCHRULES_H
#define REFUTE_POLICY_DEADBRANCHRULES_H

#include "refute/Policy/Rules.h"
#include "refute/Summary/FunctionSummary.h"

namespace refute {

/// A literal of a path, as the user wrote it.
struct Premise {
  Path Node;
  ConditionFacts Facts;
};

/// An outcome of a test, and the earlier ones that rule it out.
struct Contradiction {
  Premise Own;
  /// What Own tests, when it is first made.
  Term Tested;
  llvm::SmallVector<Premise, 2> Earlier;
};

/// The rule, if any, by which \p C in the run \p E is no mistake. Queries get
/// the effort \p Limit.
std::optional<Rule> excuseDeadBranch(SummaryCache &Summaries, Examination &E,
                                     const Contradiction &C, Effort Limit);

} // namespace refute

#endif // REFUTE_POLICY_DEADBRANCHRULES_H

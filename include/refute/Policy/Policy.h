//===- Policy.h - What is worth a warning -----------------------*- C++ -*-===//
//
// td/Rules.td names and describes each rule. WitnessRules.h has those on
// failures, and DeadBranchRules.h those on dead branches.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_POLICY_POLICY_H
#define REFUTE_POLICY_POLICY_H

#include "refute/Policy/Rules.h"
#include "refute/Summary/FunctionSummary.h"

namespace refute {

/// How the arguments of a function come about.
enum class Exposure : uint8_t {
  /// They are free.
  Entry,
  /// Code that can't be seen may call it, but not with just anything.
  Indirect,
  /// `entry` leaves it out, and nothing calls it.
  Unused,
  /// Its callers are all here.
  Private
};

/// What the search in one function may take to be free.
struct FreeInputs {
  /// The traits of the inputs that a failure may need.
  uint16_t Allowed;
  /// The rule that applies if arguments are not among them.
  Rule OnArguments;

  /// The rule that keeps \p Cause from being free. None if all that is wrong
  /// with it is that it is not modelled.
  std::optional<Rule> ruleAgainst(Term Cause) const;
};

/// The rules on whole functions and on places in the source, and the record of
/// what all rules have kept silent in one module.
class Policy {
public:
  explicit Policy(SummaryCache &Summaries)
      : Summaries(Summaries), P(Summaries.program()), Opts(P.options()) {}

  Exposure exposureOf(const llvm::Function &F);
  FreeInputs freeInputs(Exposure How) const;

  /// Whether the entry point \p F is only meant for the project's own use.
  bool isInternal(const llvm::Function &F);

  /// Whether a finding at \p At is to be dropped. The rule is recorded.
  bool mutes(const llvm::Instruction &At, Check Kind);

  /// Whether `why` is given. If not, nothing is recorded.
  bool explains() const { return !Opts.Why.empty(); }
  void record(Rule By, Check Kind, const SourceSpan &Span);
  void record(Rule By, Check Kind, const llvm::Instruction &At);
  /// Records the rules that leave the sites of \p F to its callers.
  void recordLeftToCallers(const llvm::Function &F, Exposure How);
  const std::vector<Silence> &silences() const { return Silences; }

private:
  bool isNamedEntry(const llvm::Function &F);
  bool findsInternal(const llvm::Function &F);

  SummaryCache &Summaries;
  Program &P;
  const Options &Opts;
  llvm::DenseMap<const llvm::Function *, bool> Internal;
  std::vector<Silence> Silences;
};

} // namespace refute

#endif // REFUTE_POLICY_POLICY_H

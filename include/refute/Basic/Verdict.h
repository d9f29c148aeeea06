//===- Verdict.h - What the engine concludes --------------------*- C++ -*-===//
//
// Plain data that outlives the IR, so that it can be stored and reported.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_BASIC_VERDICT_H
#define REFUTE_BASIC_VERDICT_H

#include "refute/Basic/Checks.h"
#include "refute/Basic/Source.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace refute {

struct Note {
  SourceSpan Span;
  std::string Message;
  /// Text that a fix inserts, each piece at the caret of its span.
  struct Insertion {
    SourceSpan At;
    std::string Text;
  };
  std::vector<Insertion> Fix = {};
  /// Whether this is a call on the way to the failure.
  bool IsStep = false;
};

/// A program that makes a counterexample happen.
struct Reproducer {
  /// The source text, and the ending of its file's name.
  std::string Program, Suffix;
  /// A shell script that builds and runs the file of its own name beside it.
  std::string Script;
  /// Why there is neither; empty if there are.
  std::string Obstacle;
  /// The file that the script gives to the program. With one, there need be no
  /// source text.
  std::optional<std::string> Input = std::nullopt;
};

/// \p Word, quoted if a shell needs that to take it as one word.
std::string shellWord(llvm::StringRef Word);

/// What a counterexample consists of. Of several for one site, the first kind
/// is kept.
enum class WitnessKind : uint8_t {
  /// A file for `main` or a fuzzer's entry point, whose bytes cause the
  /// failure.
  Program,
  /// The values of one call, and those that it gets from outside.
  Call,
  /// Any other run that the search for inputs has made.
  Driven
};

/// One or more equal calls in a sequence that fails.
struct RepeatedCall {
  std::string Function;
  /// As the source would write them, without `this`.
  std::vector<std::string> Arguments;
  unsigned Times = 1;
};

/// A counterexample or a dead branch.
struct Finding {
  Check Kind = {};
  SourceSpan Span;
  /// Without the `[refute-NAME]` that follows it in a diagnostic.
  std::string Message;
  std::vector<Note> Notes;
  /// The function that holds the site.
  std::string Function;
  /// Only with the `repro` option, and until it is written.
  std::optional<Reproducer> Replica = std::nullopt;
  /// Only with a baseline, which must tell a new caller from an accepted site:
  /// this is one more finding for the site, and names an entry point that makes
  /// it fail without the help of its own arguments.
  std::string ForcedBy = {};
  WitnessKind Witness = WitnessKind::Call;
  /// If it takes a sequence of calls; the constructor comes first.
  std::vector<RepeatedCall> Calls = {};
};

/// Ordered from best to worst. An obligation that is `Verified` is proved.
enum class Verdict : uint8_t { Verified, Bounded, Undecided, Refuted };

/// `verified`, `verified within bounds`, `undecided` or `refuted`.
llvm::StringRef verdictName(Verdict V);
/// `proved`, `bounded`, `undecided` or `refuted`.
llvm::StringRef outcomeName(Verdict V);

struct ObligationStatus {
  Check Kind = {};
  SourceSpan Span;
  Verdict Outcome = Verdict::Undecided;
  /// Why it is undecided, or the bound.
  std::string Reason;
};

/// What a proof covers, and what it rests on. Each text is worded to follow
/// `requires` or `assuming`.
struct ProofBasis {
  struct Assumed {
    /// A remark names only the first few assumptions of each kind.
    unsigned Kind = 0;
    std::string Text;
    bool operator==(const Assumed &) const = default;
  };

  /// Whether the function, or a callee in view, has a site.
  bool HasSites = false;
  /// What the callers must ensure. Each caller in view is checked against it.
  std::vector<std::string> Requirements;
  /// What nobody checks, ordered by kind.
  std::vector<Assumed> Assumptions;
  /// What has been found to hold between calls, and is used in the proof.
  std::vector<std::string> Invariants;

  /// These add nothing twice.
  void require(std::string Text);
  void assume(Assumed What);
  void use(std::string Invariant);
  /// Adds the basis of another proof of the same function.
  void merge(const ProofBasis &Other);
};

/// Everything known about one function.
struct ConstructVerdict {
  std::string Function;
  SourceSpan Span;
  Verdict Result = Verdict::Undecided;
  /// What fails or is undecided, or the bound. Empty if it is verified.
  std::string Reason;
  /// Empty unless it is verified, if only within bounds.
  ProofBasis Basis;
  std::vector<Finding> Counterexamples, DeadBranches;
  /// The function's own sites. Only filled when verdicts are asked for.
  std::vector<ObligationStatus> Obligations;

  bool hasProof() const { return Result < Verdict::Undecided; }
  /// Replaces the verdict by one without a proof.
  void overrule(Verdict Worse, std::string Why);

  /// The reason, and for a proof how many sites it covers.
  std::string summary() const;
  /// The summary, and the start of what a proof requires and assumes.
  std::string details() const;
  /// `'f' is VERDICT: details`.
  std::string remark() const;
};

/// A rule that kept a site from getting a warning.
struct Silence {
  Check Kind = {};
  SourceSpan Span;
  /// Its name in td/Rules.td.
  std::string Rule;
};

/// Named counts of what was done, in a fixed order.
using Statistics = std::map<std::string, uint64_t>;

/// Everything known about one module.
struct ModuleVerdict {
  /// In source order. Without `verdicts`, only the functions with findings,
  /// whose verdicts then mean nothing. Each site and check has one finding.
  std::vector<ConstructVerdict> Functions;
  Statistics Counts;
  /// Complete only for the lines that the `why` option asks about.
  std::vector<Silence> Silences = {};
};

} // namespace refute

#endif

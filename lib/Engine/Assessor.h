//===- Assessor.h - Proofs of one function in full --------------*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_ASSESSOR_H
#define REFUTE_LIB_ENGINE_ASSESSOR_H

#include "CounterexampleSearch.h"
#include "refute/Proof/Assumptions.h"
#include "refute/State/StateProver.h"

namespace refute {

/// Why something is undecided.
enum class Reason : uint8_t {
#define REFUTE_REASON(Id, ...) Id,
#include "refute/Basic/Diagnostics.inc"
};

/// Something that a verdict rests on, and that nobody checks.
struct Assumption {
  enum KindType : uint8_t {
    /// Site holds, though its check is off.
    Holds,
    /// Callee, which has no body, does not fail. Null stands for
    /// those behind pointers.
    DoesNotFail,
    /// Nor do the functions without a body that Callee calls.
    CalleesDoNotFail,
    /// The access Site stays in memory whose size is not known.
    IsInBounds,
    /// The promise to the compiler At is kept.
    IsKept,
    /// The call At gives, or reads, all that it is asked to.
    Succeeds,
    /// Callee, which is not followed, sets the memory that it is given before
    /// that is read.
    Sets,
    /// No pointer that is used leads to what is released through another.
    IsSeparate,
    /// No unset byte that is stored in the callers' memory is relied on later.
    IsNotReadBack,
    /// The fields of the record that Known is about, which has no constructor,
    /// are set before they are read.
    IsSetFirst,
    /// No code but that which is scanned writes the public record Of.
    IsAllScanned,
    /// Known holds. Unlike the others, this has been proved.
    IsInvariant
  };
  KindType Kind;
  const Obligation *Site = nullptr;
  const llvm::Function *Callee = nullptr;
  const llvm::Instruction *At = nullptr;

  const Invariant *Known = nullptr;
  const llvm::MDNode *Of = nullptr;

  bool operator==(const Assumption &) const = default;
};

/// What a function needs of a pointer that its callers give it.
struct Requirement {
  /// Without a root if the pointer has no name.
  AccessPath Pointer;
  /// What it must hold for the accesses at constant offsets.
  uint64_t Bytes = 0;
  bool IsText = false;
  /// Whether the function releases it.
  bool IsBlock = false;
  /// An access at another offset, or the call that leads to one; may be null.
  const llvm::Instruction *Indexed = nullptr;
};

/// The outcome of a claim, or of code that was not looked at.
struct Judgement {
  Verdict Outcome = Verdict::Verified;
  /// Why it is undecided.
  Reason Why = {};
  /// What it is about, if that is no claim; and the callee that it depends on.
  const llvm::Instruction *At = nullptr;
  const llvm::Function *Callee = nullptr;
  /// The iterations, or nested calls, up to which nothing fails.
  unsigned Bound = 0;
  bool IsRecursion = false;
  /// Whether it is proved only for calls that succeed.
  bool AssumesSuccess = false;
  /// Unless it is proved: the functions that are running where it is not.
  llvm::SmallSetVector<const llvm::Function *, 2> Running = {};

  /// Takes the worse of the two.
  void merge(const Judgement &Other);
  /// Adds the function of \p F and its callers.
  void addRunning(const Frame *F);
};

/// What holds of a function and its callees, for all its inputs.
struct Assessment {
  llvm::MapVector<Claim, Judgement> Claims;
  /// The accesses that may be into an object of known size.
  llvm::DenseSet<const Obligation *> IntoVariables;
  /// Those that may be into other memory.
  llvm::DenseSet<const Obligation *> HasUnsized;
  /// Code that may fail, and was not looked at.
  std::vector<Judgement> Unchecked;
  /// Callees with a body that were not entered.
  llvm::SmallSetVector<const llvm::Function *, 4> PassedOver;
  /// With the functions that are running where each is needed.
  std::vector<
      std::pair<Assumption, llvm::SmallSetVector<const llvm::Function *, 2>>>
      Assumptions;
  std::vector<Requirement> Requirements;
  /// Whether the run stopped before it had met all sites.
  bool IsCutShort = false;
  /// Whether its calls nest too deep for a run, and so would those of a caller.
  bool IsTooDeep = false;
  Verdict Overall = Verdict::Verified;

  /// Records that \p In, and its callers, rest on \p What.
  void assume(const Assumption &What, const Frame *In);
  void assumeIn(const Assumption &What, const llvm::Function &F);
  /// Takes over the assumptions of \p Other, which is of the same function.
  void assumeAll(const Assessment &Other);
  /// Adds what another look at the same function has left to the callers.
  void requireAll(const Assessment &Other);
};

/// Assesses functions, and builds on those that it has assessed before.
class Assessor {
public:
  Assessor(SummaryCache &Summaries, CellIndex &Cells)
      : Summaries(Summaries), State(Summaries, Cells) {}

  const Assessment &assess(Survey &First, const Refutations &Found,
                           uint16_t Allowed);
  /// Null if \p F has not been assessed.
  const Assessment *find(const llvm::Function &F) const;

  /// The annotation with which \p C would be proved; empty if none is known.
  std::string remedyFor(Claim C) const { return Remedies.lookup(C); }

  /// The kind of site under which the statistics count \p C.
  llvm::StringRef kindOfSite(Claim C) const;

private:
  /// What the assessment of one function goes by.
  struct Case {
    const llvm::Function &Root;
    const Refutations &Found;
    uint16_t Allowed;
  };

  Assessment judge(const Case &Subject, Examination &E, Depth How,
                   const Assessment *Earlier = nullptr);
  Judgement judgeSite(const Case &Subject, Examination &E, const Site &S,
                      Claim C, Depth How);
  bool excludesByInvariants(Examination &E, const Event &When, Term Condition,
                            Assessment &Result);
  void usePublicRecords(const Case &Subject, Assessment &Result);
  void inheritInvariants(const Frame *In, Assessment &Result);
  bool assumeSuccess(Examination &E, const Site &S, Depth How,
                     Assessment &Result);
  void judgeValidity(Examination &E, Assessment &Result);
  void judgeUnsized(Examination &E, Assessment &Result);
  void requireBlocks(Examination &E, Assessment &Result);
  void requireForCallee(Examination &E, const CallRecord &Call,
                        Assessment &Result);
  void judgeCalls(Examination &E, Assessment &Result);
  void judgeIndirectCalls(Examination &E, Assessment &Result);
  bool namesFallibleFunction(Trace &Run);
  void judgeGaps(Examination &E, AssumptionFinder &Finder, Assessment &Result);
  decltype(Strategy::Enters) enteringFor(const Assessment &SoFar);
  void unroll(const Case &Subject, Assessment &Result);

  void proposeRemedies(Survey &First, const Assessment &Result);
  bool isSafe(const llvm::Function &F) const;
  bool isTooDeep(const llvm::Function &F) const;
  bool isInSafeCallee(const Frame *F) const;
  const Assessment *calleeProof(const Site &S, Claim C) const;
  bool isProvedElsewhere(const Site &S, Claim C) const;
  bool adoptProof(const Site &S, Claim C, Assessment &Result);
  bool isHarmless(Trace &Run, const CallRecord &Call);

  SummaryCache &Summaries;
  llvm::DenseMap<Claim, std::string> Remedies;
  StateProver State;
  /// The accesses that may leave a declared variable.
  llvm::DenseSet<const Obligation *> IntoDeclared;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<Assessment>> Assessed;
};

} // namespace refute

#endif // REFUTE_LIB_ENGINE_ASSESSOR_H

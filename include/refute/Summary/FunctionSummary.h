//===- FunctionSummary.h - What callers know of a function ------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_FUNCTIONSUMMARY_H
#define REFUTE_SUMMARY_FUNCTIONSUMMARY_H

#include "refute/Proof/Provenance.h"
#include "refute/Summary/Budgets.h"
#include "refute/Summary/EffectTable.h"

namespace refute {

class SummaryCache;

/// A way in which a function, or a callee of it, may fail, depending on what it
/// is given. A caller that can rule the condition out need not look inside.
struct Hazard {
  /// A scalar argument, or some memory at entry.
  struct Feed {
    /// An argument, or a global.
    const llvm::Value *Source;
    /// Bytes from where Source points; none for the argument itself.
    std::optional<int64_t> Offset;
    /// Stands for the value in the conditions.
    Term Variable;
    bool IsPointer;
    /// Whether the failing value is computed from it.
    bool Causes;
  };

  const refute::Obligation *Obligation;
  /// The calls that lead to the obligation, or else to Inner, outermost first.
  llvm::SmallVector<const llvm::CallBase *, 1> Calls;
  const Hazard *Inner;
  llvm::SmallVector<Feed, 2> Feeds = {};
  /// All hold if it fails. They are terms of the cache's own arena.
  llvm::SmallVector<Term, 2> Conditions = {};
  /// Whether the failing value may also come from memory that no feed names.
  bool IsVague = false;
  /// Whether the function's own tests force the failure.
  bool IsForced = false;
  /// Whether the obligation is a precondition of the summarised function.
  bool IsPrecondition = false;
};

/// What a function requires, how it can fail and what it returns. What else it
/// does is in the EffectTable.
class FunctionSummary {
public:
  /// The asserts that its callers must prove.
  llvm::SmallVector<const Obligation *, 0> Preconditions;
  std::deque<Hazard> Hazards;
  /// Whether it has a precondition that no call meets.
  bool MustNotBeCalled = false;
  /// Whether it, or a helper of it, lends a variable to a callee.
  bool Lends = false;
  /// Holds each value that it returns; none if it returns no integer.
  std::optional<llvm::ConstantRange> Result;
};

/// A run of a function, and the means to reason about it.
struct Examination {
  Examination(SummaryCache &Summaries, const llvm::Function &F,
              const Strategy &How, uint64_t RunWork, uint64_t ProofWork);
  ~Examination();

  Trace Run;
  Budget Work;
  Prover Proofs;
  Provenance Origins;

private:
  Budget &FileWork;
  uint64_t Granted;
};

/// A hazard of a callee that its call does not rule out.
struct OpenHazard {
  const CallRecord *Call;
  const Hazard *Danger;
  /// In the caller's terms: all that holds if it fails, and the failing values.
  Term Fails;
  llvm::SmallVector<Term, 2> Causes;
  bool IsForced;
};

/// The first and cheapest run of a function, from which its summary is drawn.
struct Survey : Examination {
  using Examination::Examination;

  std::vector<OpenHazard> Hazards;
};

/// The functions that \p F calls by name, as often as it does.
std::vector<const llvm::Function *> directCallees(const llvm::Function &F);

/// The summaries of a program's functions, each computed once, on demand.
class SummaryCache : public Callees {
public:
  /// \p Resolver may be null.
  explicit SummaryCache(Program &P, ModuleResolver *Resolver = nullptr);
  ~SummaryCache() override;

  Program &program() { return P; }
  /// May be null.
  ModuleResolver *resolver() { return Resolver; }
  RunContext &runs() { return Runs; }
  Budgets &budgets() { return Work; }
  SolverContext &solvers() { return Solvers; }
  /// Owns the conditions of hazards.
  TermArena &arena() { return Arena; }

  /// \p F has a body. While its summary is being computed, that is incomplete.
  const FunctionSummary &of(const llvm::Function &F);
  /// The summary of \p F if it is in this module and complete, else null.
  const FunctionSummary *cached(const llvm::Function &F) const;
  /// The body whose hazards \p Call, in a run of \p Caller, brings along; may
  /// be null. Each call that leaves this module leads to a bounded number of
  /// summaries, or else scanning all modules would take quadratic time.
  const llvm::Function *follow(const llvm::Function &Caller,
                               const CallRecord &Call);
  /// Computes the summary of \p F too, if there is none yet.
  std::unique_ptr<Survey> survey(const llvm::Function &F);

  /// Whether \p O is an assert that the callers of its function must prove.
  bool isPrecondition(const Obligation &O);

  /// Whether \p Call lends a variable to a callee that may overrun it, or a
  /// function to one that may call it, and the callee is small enough to look
  /// into. Only the lender knows what it lends, so no summary has that hazard.
  bool lends(Trace &Run, const CallRecord &Call);
  /// Whether the callee is a helper that does so itself.
  bool callsLender(const CallRecord &Call);

  /// The functions of this module that \p Roots reach, callees first. If
  /// \p OnlyNew, not by way of those that have a summary.
  std::vector<const llvm::Function *>
  calleesFirst(llvm::ArrayRef<const llvm::Function *> Roots,
               bool OnlyNew = false);

  const Effects *effectsOf(const llvm::Function &F) override {
    return Table.of(F);
  }
  std::optional<llvm::ConstantRange>
  resultsOf(const llvm::Function &F) override;

  /// Forgets all summaries.
  void clear() { Summaries.clear(); }

  /// Prints the summary of \p F, one indented line for each fact.
  void print(llvm::raw_ostream &OS, const llvm::Function &F);
  /// How many summaries have been computed.
  unsigned size() const { return Summaries.size(); }

private:
  struct Entry {
    FunctionSummary Summary;
    bool IsComplete = false;
  };

  Program &P;
  ModuleResolver *Resolver;
  EffectTable Table;
  RunContext Runs;
  Budgets Work;
  SolverContext Solvers;
  TermArena Arena;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<Entry>> Summaries;
  /// How many summaries are being computed.
  unsigned Nesting = 0;
  unsigned ReachLeft = 0;
  /// Whether hazards are wanted even of a function that nothing calls.
  bool KeepsAllHazards = false;
};

} // namespace refute

#endif // REFUTE_SUMMARY_FUNCTIONSUMMARY_H

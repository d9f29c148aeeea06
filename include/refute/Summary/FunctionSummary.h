//===- FunctionSummary.h - What callers know of a function ------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_FUNCTIONSUMMARY_H
#define REFUTE_SUMMARY_FUNCTIONSUMMARY_H

#include "refute/Proof/Provenance.h"
#include "refute/Summary/Budgets.h"
#include "refute/Summary/EffectTable.h"
#include "refute/Summary/Hazard.h"

namespace refute {

class SummaryCache;

/// What a function requires, how it can fail and what it returns. What else it
/// does is in the EffectTable.
class FunctionSummary {
public:
  /// The asserts that its callers must prove.
  llvm::SmallVector<const Obligation *, 0> Preconditions;
  std::deque<Hazard> Hazards;
  /// Whether it has a precondition that no call meets.
  bool MustNotBeCalled = false;
  /// Whether it, or a helper of it, hands a callee a function to call.
  bool PassesCallback = false;
  /// Holds each value that it returns; none if it returns no integer.
  std::optional<llvm::ConstantRange> Result;
  /// Whether it may return null for a reason that its arguments or the outside
  /// decide.
  bool MayReturnNull = false;
  /// If it always returns a new block, or null: the size of that, over
  /// BlockFeeds.
  std::optional<ReturnedBlock> Block;
  llvm::SmallVector<Feed, 0> BlockFeeds;
};

/// What a function needs of the memory that its callers give it.
struct MemoryNeeds {
  /// Its accesses to that memory, and those of its callees.
  std::deque<Hazard> Accesses;
  /// Where it needs a pointer that they give to be valid, or to be a block.
  std::deque<Hazard> Uses;
  llvm::SmallVector<BufferArgument, 0> Buffers;
  /// The pointers whose accesses a count bounds, but may not keep inside.
  llvm::SmallVector<const llvm::Argument *, 0> Doubtful;
};

/// A run of a function, and the means to reason about it.
struct Examination {
  Examination(SummaryCache &Summaries, const llvm::Function &F,
              const Strategy &How, uint64_t RunWork, uint64_t ProofWork);
  ~Examination();

  /// Gives the next step \p Units of Work, whatever the last one has left.
  void renew(uint64_t Units);

  Trace Run;
  Budget Work;
  Prover Proofs;
  Provenance Origins;

private:
  Budget &FileWork;
  uint64_t Granted;
};

/// The first and cheapest run of a function, from which its summary is drawn.
struct Survey : Examination {
  using Examination::Examination;

  std::vector<OpenHazard> Hazards;
};

/// Whether \p F, which has the effects \p Does, may take a buffer whose size it
/// knows.
bool mayTakeBuffer(const llvm::Function &F, const Effects &Does);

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

  /// Gives \p S the work for another step.
  void renew(Survey &S, Odds Chance) {
    S.renew(surveyAllowance(*S.Run.root().Function, Chance));
  }

  /// Whether \p O is an assert that the callers of its function must prove.
  bool isPrecondition(const Obligation &O);

  /// \p F has a body. They are computed only when they are asked for, and are
  /// empty meanwhile.
  const MemoryNeeds &needsOf(const llvm::Function &F);

  /// Whether \p Call hands a function to a callee that may call it, and is
  /// small enough to look into. No hazard of the callee tells what that does.
  bool passesCallback(Trace &Run, const CallRecord &Call);
  /// Whether the callee is a helper that does so itself.
  bool callsPasser(const CallRecord &Call);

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

  std::optional<ReturnedBlock> blockFrom(Trace &Run,
                                         const CallRecord &Call) override;
  llvm::ArrayRef<BufferArgument> buffersOf(const llvm::Function &F) override;
  /// Whether \p Pointer, of an entry point, is among the Doubtful of its needs.
  bool hasDoubtfulCount(const llvm::Argument &Pointer);

  /// Forgets all summaries.
  void clear() {
    Summaries.clear();
    Needs.clear();
  }

  /// Prints the summary of \p F, one indented line for each fact.
  void print(llvm::raw_ostream &OS, const llvm::Function &F);
  /// How many summaries have been computed.
  unsigned size() const { return Summaries.size(); }

private:
  uint64_t surveyAllowance(const llvm::Function &F, Odds Chance);
  std::unique_ptr<Survey> findNeeds(const llvm::Function &F);
  bool goesByBuffers(const llvm::Function &F);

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
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<MemoryNeeds>> Needs;
  /// How many summaries are being computed.
  unsigned Nesting = 0;
  unsigned ReachLeft = 0;
  /// Whether hazards are wanted even of a function that nothing calls.
  bool KeepsAllHazards = false;
};

} // namespace refute

#endif // REFUTE_SUMMARY_FUNCTIONSUMMARY_H

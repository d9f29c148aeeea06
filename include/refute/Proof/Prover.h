//===- Prover.h - Proofs about one run --------------------------*- C++ -*-===//

#ifndef REFUTE_PROOF_PROVER_H
#define REFUTE_PROOF_PROVER_H

#include "refute/Solver/SolverChain.h"
#include "refute/Symbolic/Trace.h"
#include "llvm/ADT/SetVector.h"

namespace refute {

/// How hard a proof is tried.
enum class Depth : uint8_t {
  /// By ranges, from the path and from what loops plainly keep.
  Quick,
  /// With invariants that ranges can establish.
  Inductive,
  /// With every tier of the solver.
  Exhaustive
};

/// Sites whose checks are off, and that a proof takes not to fail.
using Premises = llvm::SmallSetVector<const Site *, 2>;

/// Asks the solver about a finished run. A proof takes it that no earlier site
/// has failed.
class Prover {
public:
  /// If there is a \p Trusts, only the sites that it accepts become premises.
  Prover(Trace &Run, SolverContext &Solvers, Budget &Work,
         std::function<bool(const Site &)> Trusts = nullptr);

  /// Whether \p Condition can't hold at \p When.
  /// If so, the premises of that are added to \p Into, which may be null.
  bool excludes(const Event &When, Term Condition, Depth How,
                Premises *Into = nullptr);
  /// Whether \p S can't fail. Tries each depth up to \p How, once.
  bool proves(const Site &S, Depth How);
  /// \p S has been proved.
  llvm::ArrayRef<const Site *> premisesOf(const Site &S) const;

  /// Adds the literals of \p P that bear on \p Conjuncts, nearest first.
  void addLiterals(Path P, llvm::SmallVectorImpl<Term> &Conjuncts,
                   Depth How = Depth::Quick);
  /// Adds what is known at \p When of the loop variables and the checked values
  /// in \p Conjuncts.
  void addFacts(const Event &When, llvm::SmallVectorImpl<Term> &Conjuncts,
                Depth How);
  /// \p Fact, which holds on \p There, as a formula for use on \p Here.
  Term carry(Term Fact, Path There, Path Here);

  Answer check(llvm::ArrayRef<Term> Conjuncts, Effort Limit);
  /// If set, tells what else holds of a variable. Of one at the head of a loop
  /// it only makes guesses.
  std::function<llvm::SmallVector<ValueFact>(Term)> Oracle;

  SolverChain &solver() { return Solver; }
  Budget &work() { return Work; }

private:
  struct LoopKnowledge {
    /// What holds at the head of each iteration.
    llvm::SmallSetVector<Term, 4> Invariants;
    /// What invariants of inner loops rest on.
    llvm::SmallSetVector<Term, 2> Wishes;
    /// The variables and the guesses that have been looked at, at each depth.
    llvm::DenseSet<std::pair<Term, Depth>> Tried;
    /// The guesses that were dropped without a model that breaks them.
    llvm::DenseSet<Term> Unsettled;
    /// What the invariants rest on.
    Premises Rests;
    bool IsBusy = false;
  };

  bool excludes(const Event &When, llvm::SmallVectorImpl<Term> &Conjuncts,
                Depth How);
  llvm::ArrayRef<const Site *> checksOf(Term Subject);
  bool relyOn(const Site &Earlier);

  // Invariants.cpp.
  llvm::ArrayRef<Term> invariants(const LoopRecord &Loop,
                                  llvm::ArrayRef<Term> Variables, Term Goal,
                                  Depth How);
  void addEvident(const LoopRecord &Loop, Term Variable, LoopKnowledge &Known);
  const LoopRecord *loopAround(const LoopRecord &Inner, Term Fact);
  void keepInductive(const LoopRecord &Loop,
                     llvm::SmallVectorImpl<Term> &Guesses, size_t Old,
                     llvm::ArrayRef<Term> Inheritable, Depth How);

  Trace &Run;
  TermArena &Arena;
  Budget &Work;
  SolverChain Solver;
  std::function<bool(const Site &)> Trusts;
  /// Takes the premises of the proof under way; may be null.
  Premises *Collected = nullptr;
  llvm::DenseMap<const Site *, Premises> Rests;
  llvm::DenseMap<Term, llvm::SmallVector<const Site *, 1>> Checks;
  bool HasIndexedChecks = false;
  std::map<unsigned, LoopKnowledge> Loops;
  unsigned BusyLoops = 0;
  unsigned TermsPaidFor;
  /// For each site: how many depths were tried, and whether one succeeded.
  std::vector<std::pair<uint8_t, bool>> Attempts;
};

} // namespace refute

#endif // REFUTE_PROOF_PROVER_H

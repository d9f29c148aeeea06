//===- InputSolver.h - From a wish to a sample ------------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_INPUTSOLVER_H
#define REFUTE_LIB_EXPLORE_INPUTSOLVER_H

#include "Entry.h"
#include "refute/Logic/TermArena.h"
#include "refute/Solver/SolverChain.h"

namespace refute::explore {

/// What the search would like of a run.
struct Wish {
  /// A truth value on the tape.
  machine::Word Holds;
  /// The run is to keep to its path for so many choices.
  size_t Before;
  /// But for the branch that has this `fork()`.
  machine::PlaceId Loosened = 0;
  /// Whether it may leave the path, if there is no other way.
  bool MayStray = false;
  /// Whether the integer arguments of an interface may change.
  bool MayChangeArguments = false;
  /// Whether a file that has to be longer may get some more.
  bool MayGrow = false;
};

/// What the solvers of one search share.
struct SolverMemory {
  enum StatusType : uint8_t { Satisfiable, Unsatisfiable, Unknown };

  SolverContext Context;
  /// By the hash of a query. Runs that begin alike lead to the same queries.
  llvm::DenseMap<uint64_t, StatusType> Answers;
};

/// Finds samples that differ a little from the one that a machine has just run
/// and followed. Only the variables of a wish may change, and failing that,
/// their neighbours in the conditions of the path. So each query is small,
/// however long the path is.
class InputSolver {
public:
  InputSolver(machine::Machine &M, const Sample &Start, SolverMemory &Shared,
              Budget &Work)
      : M(M), Values(M.Values), Start(Start), Shared(Shared),
        Chain(Shared.Context, Arena), Work(Work) {}

  std::optional<Sample> solve(const Wish &Wanted);

  /// Whether the last wish can't be had on any path.
  bool IsHopeless = false;
  /// Whether the last sample leaves the path before its goal.
  bool HasStrayed = false;

private:
  /// A variable, with the top bit set for a numeral that starts there.
  using Key = uint32_t;

  void free(llvm::ArrayRef<machine::NodeId> Roots);
  bool touchesFree(const machine::Node &N) const;
  llvm::SmallVector<machine::NodeId> constraints(const Wish &Wanted,
                                                 bool KeepsPositions);
  uint64_t formOf(machine::NodeId Id);
  Term variable(const machine::Node &N);
  Term term(machine::NodeId Id, unsigned Width);
  Term build(const machine::Node &N);
  Answer ask(const Wish &Wanted, llvm::ArrayRef<machine::NodeId> Kept,
             bool NeedsModel = true);
  Answer check(const Wish &Wanted, llvm::ArrayRef<machine::NodeId> Kept);
  std::optional<Sample> apply(const Model &Found, bool MayGrow) const;

  machine::Machine &M;
  const machine::Tape &Values;
  const Sample &Start;
  SolverMemory &Shared;
  TermArena Arena;
  SolverChain Chain;
  Budget &Work;
  bool MayChangeArguments = false;
  /// A node for each variable that may change.
  std::map<Key, machine::NodeId> Free;
  /// The lowest variable of each of those, in order.
  llvm::SmallVector<machine::VariableId, 16> FreeIds;
  llvm::DenseMap<Key, Term> Variables;
  /// These two hold while the variables FormsFor are the free ones.
  llvm::DenseMap<machine::NodeId, uint64_t> Forms;
  llvm::DenseMap<machine::NodeId, Term> Terms;
  llvm::SmallVector<Key, 16> FormsFor;
};

/// No file that the search makes is longer.
inline constexpr uint64_t MaxFileSize = 1 << 19;

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_INPUTSOLVER_H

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
  /// But for the branch with these ways, by their exclusive or.
  machine::PlaceId Loosened = 0;
  /// Whether it may leave the path, if there is no other way.
  bool MayStray = false;
  /// Whether the integer arguments of an interface may change.
  bool MayChangeArguments = false;
  /// Whether a file that has to be longer may get some more.
  bool MayGrow = false;
};

/// Finds samples that differ a little from the one that a machine has just run
/// and followed. Only the variables of a wish may change, and failing that,
/// their neighbours in the conditions of the path. So each query is small,
/// however long the path is.
class InputSolver {
public:
  InputSolver(machine::Machine &M, const Sample &Start, SolverContext &Context,
              Effort Limit, Budget &Work)
      : M(M), Values(M.Values), Start(Start), Chain(Context, Arena),
        Limit(Limit), Work(Work) {}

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
  Term variable(const machine::Node &N);
  Term term(machine::NodeId Id, unsigned Width);
  Term build(const machine::Node &N);
  Answer ask(const Wish &Wanted, llvm::ArrayRef<machine::NodeId> Kept);
  std::optional<Sample> apply(const Model &Found, bool MayGrow) const;

  machine::Machine &M;
  const machine::Tape &Values;
  const Sample &Start;
  TermArena Arena;
  SolverChain Chain;
  Effort Limit;
  Budget &Work;
  bool MayChangeArguments = false;
  /// A node for each variable that may change.
  std::map<Key, machine::NodeId> Free;
  /// The lowest variable of each of those, in order.
  llvm::SmallVector<machine::VariableId, 16> FreeIds;
  llvm::DenseMap<Key, Term> Variables;
  llvm::DenseMap<machine::NodeId, Term> Terms;
};

/// No file that the search makes is longer.
inline constexpr uint64_t MaxFileSize = 1 << 19;

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_INPUTSOLVER_H

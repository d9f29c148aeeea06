//===- Goals.h - What is worth asking of a run ------------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_GOALS_H
#define REFUTE_LIB_EXPLORE_GOALS_H

#include "Coverage.h"
#include "InputSolver.h"

namespace refute::explore {

/// A sample that was made for some purpose.
struct Attempt {
  enum PurposeType : uint8_t {
    /// To take Way in Context.
    Turn,
    /// To take a way that has led far before, behind what was new in its
    /// parent.
    Repair,
    /// To take a known way with other values. Only to follow it tells if that
    /// pays.
    Revisit,
    /// To let the file choose Way, which runs have only taken for other
    /// reasons.
    Steer,
    /// To take Way in Context, for the sake of a test of a flag that follows.
    Unblock,
    /// To make a check fail.
    Break,
    /// To make a count or a size extreme.
    Strain,
    /// To give some part of the code fresh bytes to read. It is kept in any
    /// case.
    Relocate
  };
  Sample Made;
  PurposeType Purpose;
  machine::PlaceId Way = 0;
  uint32_t Context = 0;
  /// How many visits its parent had made where the two are meant to part.
  uint32_t Progress = 0;
};

/// Goes through the choices of a run, and asks the solver for samples. It keeps
/// count, so that nothing is tried more than a few times.
class Goals {
public:
  explicit Goals(const Coverage &Reached) : Reached(Reached) {}

  enum Depth : uint8_t {
    /// Code that no run has reached, and checks.
    Urgent,
    /// Known code in a new context, and extreme values.
    Leisurely,
    /// The other ways of each branch, whatever other runs have done.
    Thorough
  };

  /// \p M has just run and followed \p Start. \p NewFrom is the number of the
  /// visit at which that came to new code, if what follows is worth a look.
  std::vector<Attempt> pursue(machine::Machine &M, const Sample &Start,
                              Depth How, std::optional<uint32_t> NewFrom,
                              Budget &Work);

  /// A sample like \p Start, which \p M has just followed, that takes the other
  /// way at \p Branch.
  std::optional<Sample> turn(machine::Machine &M, const Sample &Start,
                             const machine::Choice &Branch, Budget &Work);
  /// Whether the run that \p M has followed has a goal that none before had.
  bool hasUntried(const machine::Machine &M) const;
  /// Notes that the file has led a run along \p Way. Returns whether that is
  /// new.
  bool noteSteered(machine::PlaceId Way) { return Steered.insert(Way).second; }

  /// Asks no more for the failure of the check that \p Done was made for.
  void close(const Attempt &Done);
  /// Allows new tries at the ways and failures that are still missing.
  void renew();

private:
  class Pursuit;

  const Coverage &Reached;
  SolverMemory Solvers;
  /// How much has been spent on each goal, by a hash of it.
  llvm::DenseMap<uint64_t, unsigned> Spent;
  llvm::DenseSet<uint64_t> Steered;
  bool IsRenewed = false;
};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_GOALS_H

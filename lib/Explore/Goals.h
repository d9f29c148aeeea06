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
};

/// Goes through the choices of a run, and asks the solver for samples. It keeps
/// count, so that nothing is tried more than a few times.
class Goals {
public:
  Goals(const Coverage &Reached, SolverContext &Solvers)
      : Reached(Reached), Solvers(Solvers) {}

  enum Depth : uint8_t {
    /// Code that no run has reached, and checks.
    Urgent,
    /// Known code in a new context, and extreme values.
    Leisurely
  };

  /// \p M has just run and followed \p Start. \p NewFrom is the number of the
  /// visit at which that came to new code, if what follows is worth a look.
  std::vector<Attempt> pursue(machine::Machine &M, const Sample &Start,
                              Depth How, std::optional<uint32_t> NewFrom,
                              Budget &Work);

  /// Whether the run that \p M has followed has a goal that none before had.
  bool hasUntried(const machine::Machine &M) const;

  /// Asks no more for the failure of the check that \p Done was made for.
  void close(const Attempt &Done);
  /// Allows new tries at the ways and failures that are still missing.
  void renew();

private:
  class Pursuit;

  const Coverage &Reached;
  SolverContext &Solvers;
  /// How much has been spent on each goal, by a hash of it.
  llvm::DenseMap<uint64_t, unsigned> Spent;
};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_GOALS_H

//===- Planner.h - Arguments for the functions of a library -----*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_PLANNER_H
#define REFUTE_LIB_EXPLORE_PLANNER_H

#include "Entry.h"
#include "Types.h"
#include "refute/Basic/Host.h"
#include "refute/Policy/Policy.h"

namespace refute::explore {

/// The limits of a run that only tries out a call.
inline machine::RunMode probing(const Budget &Work) {
  return {.Patience = 200000,
          .MaxSteps = std::min<uint64_t>(2000000, Work.left() / 2),
          .SetUpSteps = setUpSteps(Work)};
}

/// Works out how a user of a library would call its functions.
class Planner {
public:
  using Types = llvm::SmallVector<const SourceType *, 4>;

  Planner(const Subject &Code, Policy &Rules, Runner &Runs, Budget &Work);

  const SourceFunction &source(const llvm::Function &F) {
    return P.host(F).function(F);
  }
  bool isPublic(const llvm::Function &F);
  /// None unless each IR argument is a parameter of its own, and a scalar.
  std::optional<Types> argumentTypes(const llvm::Function &F);
  /// A call of \p F with harmless arguments, but for those whose type is null.
  std::optional<PlannedCall> plan(const llvm::Function &F,
                                  llvm::ArrayRef<const SourceType *> Given);
  /// The calls that take a handle of \p First, or one that those lead to.
  std::vector<PlannedCall> callsAfter(const PlannedCall &First);
  /// The functions that a user calls through a table of pointers.
  std::vector<const llvm::Function *> findMethods();

private:
  /// A function that a table holds.
  struct Method {
    /// It returns the table.
    const llvm::Function *Maker;
    int Slot;
  };

  bool goesWith(const llvm::Function &F, const llvm::Function &Other);
  std::optional<PlannedCall> planMaker(const llvm::Function &F,
                                       const SourceType &T, bool SetsUp);
  const machine::Object *tryMaker(const Passed &How);
  Passed objectFor(const SourceType &T, const llvm::Function &User);

  Program &P;
  ModuleResolver *Others;
  Policy &Rules;
  Runner &Runs;
  Budget &Work;
  /// The functions that other code can call.
  std::vector<const llvm::Function *> Callable;
  llvm::DenseMap<const llvm::Function *, Method> Methods;
  llvm::StringMap<Passed> Objects;
};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_PLANNER_H

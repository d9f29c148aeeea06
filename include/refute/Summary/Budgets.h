//===- Budgets.h - The work that a module may take --------------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_BUDGETS_H
#define REFUTE_SUMMARY_BUDGETS_H

#include "refute/Basic/Budget.h"
#include "refute/Symbolic/RunContext.h"

namespace refute {

/// How often a kind of step finds a failure in real code.
enum class Odds : uint8_t { Poor, Fair, Good };

/// Shares out the work on one module among its functions.
class Budgets {
public:
  explicit Budgets(RunContext &Runs);

  /// The work that one step of the analysis of \p F may take.
  uint64_t allowance(const llvm::Function &F);
  /// The same for a step that only serves to find failures. A quick search
  /// gets less in a long file, and the less the worse its \p Chance is.
  uint64_t searchAllowance(const llvm::Function &F, Odds Chance);
  /// The number of instructions in the module; at least one.
  uint64_t moduleSize() const { return ModuleSize; }
  /// What is left for the whole module. Examinations pay when they end.
  Budget &fileWork() { return FileWork; }

  /// From now on, gives each function no more than its share of the module's
  /// budget.
  void ration() { IsRationed = true; }
  /// Whether the module's budget is spent, and should be rationed.
  bool isOverrun() const { return !IsRationed && FileWork.isExhausted(); }

private:
  bool isClosed(const llvm::Function &F);

  RunContext &Runs;
  uint64_t ModuleSize;
  /// How many lines of code the user wrote in the module.
  uint64_t Lines;
  Budget FileWork;
  bool IsRationed = false;
};

} // namespace refute

#endif // REFUTE_SUMMARY_BUDGETS_H

//===- Budgets.h - The work that a module may take --------------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_BUDGETS_H
#define REFUTE_SUMMARY_BUDGETS_H

#include "refute/Basic/Budget.h"
#include "refute/Symbolic/RunContext.h"

namespace refute {

/// Shares out the work on one module among its functions.
class Budgets {
public:
  explicit Budgets(RunContext &Runs);

  /// The work that one step of the analysis of \p F may take.
  uint64_t allowance(const llvm::Function &F);
  /// What is left for the whole module. Examinations pay when they end.
  Budget &fileWork() { return FileWork; }

  /// From now on, gives each function no more than its share of the module's
  /// budget.
  void ration() { IsRationed = true; }
  /// Whether the module's budget is spent, and should be rationed.
  bool isOverrun() const { return !IsRationed && FileWork.isExhausted(); }

private:
  RunContext &Runs;
  uint64_t ModuleSize;
  Budget FileWork;
  bool IsRationed = false;
};

} // namespace refute

#endif // REFUTE_SUMMARY_BUDGETS_H

//===- Budgets.cpp - The work that a module may take ----------------------===//

#include "refute/Summary/Budgets.h"
#include "refute/Basic/Limits.h"

using namespace llvm;
using namespace refute;

static uint64_t fileBudget(uint64_t Instructions) {
  return limit::FileWork + limit::FileWorkPerInstruction * Instructions;
}

static uint64_t instructionsIn(const Module &M) {
  uint64_t Size = 0;
  for (const Function &F : M)
    Size += countInstructions(F);
  return Size;
}

Budgets::Budgets(RunContext &Runs)
    : Runs(Runs), ModuleSize(std::max<uint64_t>(
                      1, instructionsIn(Runs.program().module()))),
      FileWork(fileBudget(ModuleSize)) {}

/// A function of its scalar arguments alone can often be decided in full, so it
/// is worth more. In others, what is left after the first few queries mostly
/// rests on invariants that no amount of work would find.
uint64_t Budgets::allowance(const Function &F) {
  // How many allowances all the steps of one function can take.
  constexpr uint64_t MaxAllowances = 20;
  const Effects *Does = Runs.callees().effectsOf(F);
  bool IsClosed = Does && !Does->CallsUnknown &&
                  none_of(F.args(), [](const Argument &Parameter) {
                    return Parameter.getType()->isPointerTy();
                  });
  uint64_t Size = Runs.plan(F).instructionCount();
  uint64_t Work = (IsClosed ? limit::ClosedAllowance : limit::Allowance) +
                  limit::AllowancePerInstruction * Size;
  if (!IsRationed)
    return Work;
  return std::clamp(fileBudget(ModuleSize) / ModuleSize * Size / MaxAllowances,
                    limit::LeastAllowance, Work);
}

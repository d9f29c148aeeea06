//===- Budgets.cpp - The work that a module may take ----------------------===//

#include "refute/Summary/Budgets.h"
#include "refute/Basic/Limits.h"
#include "llvm/IR/InstIterator.h"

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

/// About how many lines of code the user wrote in the module.
static uint64_t linesWrittenIn(Program &P) {
  uint64_t Lines = 0;
  for (const Function &F : P.module()) {
    if (F.isDeclaration() || P.host(F).role(F) == FunctionRole::Library)
      continue;
    unsigned Furthest = 0;
    for (const Instruction &I : instructions(F))
      if (const DebugLoc &At = I.getDebugLoc();
          At && At->getLine() > Furthest) {
        Furthest = At->getLine();
        ++Lines;
      }
  }
  return Lines;
}

Budgets::Budgets(RunContext &Runs)
    : Runs(Runs), ModuleSize(std::max<uint64_t>(
                      1, instructionsIn(Runs.program().module()))),
      Lines(linesWrittenIn(Runs.program())), FileWork(fileBudget(ModuleSize)) {}

/// A function of its scalar arguments alone can often be decided in full, so it
/// is worth more. In others, what is left after the first few queries mostly
/// rests on invariants that no amount of work would find.
bool Budgets::isClosed(const Function &F) {
  const Effects *Does = Runs.callees().effectsOf(F);
  return Does && !Does->CallsUnknown &&
         none_of(F.args(), [](const Argument &Parameter) {
           return Parameter.getType()->isPointerTy();
         });
}

uint64_t Budgets::allowance(const Function &F) {
  // How many allowances all the steps of one function can take.
  constexpr uint64_t MaxAllowances = 20;
  uint64_t Size = Runs.plan(F).instructionCount();
  uint64_t Work = (isClosed(F) ? limit::ClosedAllowance : limit::Allowance) +
                  limit::AllowancePerInstruction * Size;
  if (!IsRationed)
    return Work;
  return std::clamp(fileBudget(ModuleSize) / ModuleSize * Size / MaxAllowances,
                    limit::LeastAllowance, Work);
}

/// What a function gets above the least falls with the square of the file's
/// length, so that the sum over all its functions falls too.
uint64_t Budgets::searchAllowance(const Function &F, Odds Chance) {
  constexpr uint64_t FairFactor = 6, SmallFactor = 4, ClosedFactor = 20;
  uint64_t Full = allowance(F);
  if (Runs.program().options().Thorough || Chance == Odds::Good ||
      Lines <= limit::ThoroughLines)
    return Full;
  const Effects *Does = Runs.callees().effectsOf(F);
  if (isClosed(F) &&
      (Does->Cost <= limit::ClosedCost || Does->isClosedRecursion()))
    return Full;
  uint64_t Work =
      limit::SearchAllowance +
      limit::SearchAllowancePerInstruction * Runs.plan(F).instructionCount();
  if (Chance == Odds::Fair)
    Work *= FairFactor;
  // Small functions that leave nothing to unknown code tend to repay more work.
  if (Does && Does->isCheap() && !Does->CallsUnknown)
    Work *= SmallFactor;
  Work += limit::Allowance * limit::ThoroughLines / Lines *
          limit::ThoroughLines / Lines;
  return std::min(Full, isClosed(F) ? Work * ClosedFactor : Work);
}

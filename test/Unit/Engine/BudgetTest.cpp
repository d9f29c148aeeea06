//===- BudgetTest.cpp - The budget of a whole module ----------------------===//

#include "../ParsedProgram.h"
#include "refute/Engine/SymbolicEngine.h"
#include "refute/Explain/Explain.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace refute;

static std::string manyDivisions(unsigned Count) {
  std::string Text;
  for (unsigned I = 0; I != Count; ++I)
    Text += formatv("define i32 @f{0}(i32 %n) {{\n"
                    "  %q = udiv i32 9, %n\n  ret i32 %q\n}\n",
                    I);
  return Text;
}

TEST(Budget, ASearchIsChargedToItsModule) {
  ParsedProgram Parsed(manyDivisions(1));
  SummaryCache Summaries(Parsed.program());
  uint64_t Before = Summaries.budgets().fileWork().left();
  SymbolicEngine(Summaries, explain).verifyModule();
  EXPECT_LT(Summaries.budgets().fileWork().left(), Before);
  EXPECT_FALSE(Summaries.budgets().fileWork().isExhausted());
}

TEST(Budget, AModuleThatOverrunsGivesEachFunctionItsShare) {
  constexpr unsigned Count = 50;
  ParsedProgram Parsed(manyDivisions(Count));
  SummaryCache Summaries(Parsed.program());
  uint64_t Whole = Summaries.budgets().fileWork().left();
  uint64_t Usual = Summaries.budgets().allowance(Parsed["f0"]);
  Summaries.budgets().fileWork().spend(Whole - 1);

  ModuleVerdict Result = SymbolicEngine(Summaries, explain).verifyModule();
  uint64_t Share = Summaries.budgets().allowance(Parsed["f0"]);
  EXPECT_LT(Share, std::min(Usual, Whole / Count));
  EXPECT_EQ(Summaries.budgets().allowance(Parsed["f49"]), Share);
  ASSERT_EQ(Result.Functions.size(), Count);
  for (const ConstructVerdict &V : Result.Functions)
    EXPECT_EQ(V.Counterexamples.size(), 1U);
}

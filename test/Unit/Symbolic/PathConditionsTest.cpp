//===- PathConditionsTest.cpp - Splits and merges of paths ----------------===//

#include "../ParsedProgram.h"
#include "refute/Logic/Model.h"
#include "refute/Symbolic/Trace.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace refute;

namespace {

class PathConditions : public testing::Test {
protected:
  SmallVector<Path, 2> test(Path From, Term Condition) {
    return Walker.split(From, {{Condition, 0}, {Arena.makeNot(Condition), 1}},
                        Code["f"].front().front(), Own, 0);
  }

  Path merge(ArrayRef<Path> Arms) {
    Guards.clear();
    return Walker.merge(Arms, Guards);
  }

  ParsedProgram Code{"define void @f() { ret void }"};
  TermArena Arena;
  SymbolicPathConditionWalker Walker{Arena};
  Frame Own = {&Code["f"], nullptr, nullptr, Walker.root(), 0, {}};
  SmallVector<Term> Guards;
};

TEST_F(PathConditions, OutcomesThatMeetAgainLeaveNoTrace) {
  auto Outer = test(Walker.root(), Arena.variable(1));
  auto Inner = test(Outer[0], Arena.variable(1));
  EXPECT_EQ(merge({Inner[1], Outer[1], Inner[0]}), Walker.root());
}

TEST_F(PathConditions, ConstantsAndRepeatedTestsOpenOneArm) {
  Term Condition = Arena.variable(1);
  Path Then = test(Walker.root(), Condition)[0];
  EXPECT_EQ(test(Then, Arena.truth(false)),
            (SmallVector<Path, 2>{nullptr, Then}));
  EXPECT_EQ(test(Then, Condition)[1], nullptr);
}

TEST_F(PathConditions, AMergeHoldsExactlyIfOneArmDoes) {
  constexpr unsigned Tests = 6;
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round != 50; ++Round) {
    SmallVector<Term> Variables;
    SmallVector<Path> Arms = {Walker.root()};
    for (unsigned I = 0; I != Tests; ++I) {
      Path &Leaf = Arms[Random() % Arms.size()];
      auto Both = test(Leaf, Variables.emplace_back(Arena.variable(1)));
      Leaf = Both[0];
      Arms.push_back(Both[1]);
    }
    std::shuffle(Arms.begin(), Arms.end(), Random);
    Arms.resize(2 + Random() % Tests);
    Path Merged = merge(Arms);

    for (unsigned Bits = 0; Bits != 1U << Tests; ++Bits) {
      Model Values;
      for (auto [Index, Variable] : enumerate(Variables))
        Values.set(Variable, APInt(1, Bits >> Index & 1));
      Evaluator ValueOf(Values);
      bool IsReached = ValueOf.holds(Merged->Condition);
      EXPECT_EQ(IsReached, any_of(Arms, [&](Path Arm) {
                  return ValueOf.holds(Arm->Condition);
                }));
      for (auto [Arm, Guard] : zip(Arms, Guards))
        EXPECT_EQ(IsReached && ValueOf.holds(Guard),
                  ValueOf.holds(Arm->Condition));
    }
  }
}

} // namespace

//===- ChainTest.cpp - The tiers together, and shrinking ------------------===//

#include "SolverTest.h"
#include "refute/Solver/Shrink.h"

using namespace llvm;
using namespace refute;

namespace {

class ChainTest : public SolverTest {
protected:
  Answer check(ArrayRef<Term> Conjuncts, Effort Limit,
               uint64_t Units = 10'000'000) {
    Budget Work(Units);
    return Chain.check(Conjuncts, Limit, Work);
  }
  uint64_t count(StringRef Tier) {
    Statistics Counts;
    Context.addCounts(Counts);
    return Counts.at(("queries." + Tier).str());
  }
  /// Shrinks a model in which \p Target starts as \p From.
  APInt smallest(ArrayRef<Term> Conjuncts, ShrinkTarget Target, Term From) {
    Start.set(Target.Value, From->value());
    EXPECT_TRUE(isModel(Start, Conjuncts));
    Budget Work(10'000'000);
    return shrink(Chain, Arena, Conjuncts, Target, Start, Work)
        .get(Target.Value);
  }
  int64_t smallestX(ArrayRef<Term> Conjuncts, int64_t From) {
    return smallest(Conjuncts, {X, ShrinkTarget::Signed},
                    Arena.constant(32, From))
        .getSExtValue();
  }

  SolverChain Chain{Context, Arena};
  /// False, but only to Z3.
  Term Hard =
      ne(op(Op::Add, op(Op::And, X, Y), op(Op::Or, X, Y)), op(Op::Add, X, Y));
};

TEST_F(ChainTest, PartsAreSolvedApartAndRemembered) {
  SmallVector<Term> Conjuncts = {ge(X, 5), eq(Y, 7), lt(X, Z)};
  EXPECT_TRUE(isModel(check(Conjuncts, Effort::Search).model(), Conjuncts));
  EXPECT_EQ(count("cache"), 0U);
  EXPECT_EQ(check({eq(Y, 7)}, Effort::Ranges).model().get(Y), 7);
  EXPECT_EQ(count("cache"), 1U);
}

TEST_F(ChainTest, OnlyFullEffortReachesZ3) {
  EXPECT_TRUE(check({Hard}, Effort::Search).isUnknown());
  EXPECT_EQ(count("z3"), 0U);
  EXPECT_TRUE(check({Hard}, Effort::Full).isUnsatisfiable());
  EXPECT_EQ(count("z3"), 1U);
}

TEST_F(ChainTest, AnEasyPartSparesZ3TheHardOne) {
  EXPECT_TRUE(
      check({lt(Z, 3), ge(Z, 9), Hard}, Effort::Full).isUnsatisfiable());
  EXPECT_EQ(count("ranges"), 1U);
}

TEST_F(ChainTest, MoreWorkGetsAnotherTry) {
  EXPECT_TRUE(check({Hard}, Effort::Full, 100).isUnknown());
  EXPECT_TRUE(check({Hard}, Effort::Full).isUnsatisfiable());
}

TEST_F(ChainTest, ModelsRespectDomains) {
  Term Digit = Arena.variable({APInt(32, 48), APInt(32, 58)});
  EXPECT_EQ(check({ge(Digit, 57)}, Effort::Search).model().get(Digit), 57);
  EXPECT_TRUE(check({ge(Digit, 58)}, Effort::Ranges).isUnsatisfiable());
}

TEST_F(ChainTest, AProofReadsOnlyTheTopOfALargeQuery) {
  Term Deep = deepTerm(5000);
  EXPECT_TRUE(check({lt(Deep, Z), lt(Z, 5), ge(Deep, 4)}, Effort::Ranges, 3000)
                  .isUnsatisfiable());
  EXPECT_TRUE(
      check({lt(Deep, Z), lt(Z, 5), ge(Deep, 3)}, Effort::Ranges).isUnknown());
}

TEST_F(ChainTest, AQueryTooLargeForTheWorkIsUnknown) {
  Term Deep = deepTerm(5000);
  for (uint64_t Units : {100, 10000})
    EXPECT_TRUE(check({ne(Deep, 1)}, Effort::Search, Units).isUnknown());
  EXPECT_TRUE(check({ne(Deep, 1)}, Effort::Search).isSatisfiable());
}

TEST_F(ChainTest, DeepTermsNeedNoStack) {
  Term Deep = deepTerm(50000);
  EXPECT_TRUE(check({ge(Deep, 200000)}, Effort::Full).isSatisfiable());
}

TEST_F(ChainTest, ShrinkingPrefersZeroThenOneThenMinusOne) {
  EXPECT_EQ(smallestX({lt(X, 1000)}, 500), 0);
  EXPECT_EQ(smallestX({ne(X, 0)}, 500), 1);
  EXPECT_EQ(smallestX({ne(X, 0), ne(X, 1)}, 500), -1);
  EXPECT_EQ(smallestX({ge(op(Op::Mul, X, X), 170)}, -999), 14);
}

TEST_F(ChainTest, ShrinkingFindsADistantBoundWithoutZ3) {
  EXPECT_EQ(smallestX({lt(X, -123456)}, INT32_MIN), -123457);
  EXPECT_EQ(smallestX({ge(op(Op::SDiv, X, 1000), 77)}, INT32_MAX), 77000);
  EXPECT_EQ(count("z3"), 0U);
}

TEST_F(ChainTest, ShrinkingMovesOtherVariables) {
  Start.set(Y, APInt(32, 900));
  EXPECT_EQ(smallestX({eq(op(Op::Add, X, Y), 1000)}, 100), 0);
}

TEST_F(ChainTest, ShrinkingPrefersWholeNumbers) {
  Term Real = Arena.variable(64);
  auto SmallestAbove = [&](double Bound) {
    return smallest({op(Op::FLt, real(Bound), Real)},
                    {Real, ShrinkTarget::Float}, real(1e300))
        .bitsToDouble();
  };
  EXPECT_EQ(SmallestAbove(2.5), 3);
  EXPECT_EQ(SmallestAbove(1000.5), 1001);
}

TEST_F(ChainTest, ShrinkingPrefersPlainFractions) {
  Term Real = Arena.variable(64);
  EXPECT_EQ(smallest({op(Op::FLt, real(0), Real), op(Op::FLt, Real, real(1))},
                     {Real, ShrinkTarget::Float}, real(1e-310))
                .bitsToDouble(),
            0.5);
}

} // namespace

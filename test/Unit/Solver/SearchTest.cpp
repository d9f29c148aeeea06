//===- SearchTest.cpp - The tiers that find models, each alone ------------===//

#include "SolverTest.h"

using namespace llvm;
using namespace refute;

namespace {

class SearchTest : public SolverTest {
protected:
  Answer enumerate(ArrayRef<Term> Conjuncts) {
    return ask(*createWitnessEnumerator(Start), Conjuncts);
  }
  Answer invert(ArrayRef<Term> Conjuncts) {
    return ask(*createAffineInversion(Start), Conjuncts);
  }
  bool repairs(ArrayRef<Term> Conjuncts) {
    return ask(*createRepairSearch(Start), Conjuncts).isSatisfiable();
  }
  Answer askZ3(ArrayRef<Term> Conjuncts) {
    return ask(*createZ3Solver(), Conjuncts);
  }

  Term Real = Arena.variable(64);
};

TEST_F(SearchTest, TheLatestModelIsTriedFirst) {
  std::unique_ptr<Solver> Tier = createModelReuser(Start);
  EXPECT_TRUE(ask(*Tier, {ge(X, 40)}).isUnknown());
  Start.set(X, APInt(32, 42));
  EXPECT_EQ(ask(*Tier, {ge(X, 40)}).model().get(X), 42);
  EXPECT_TRUE(ask(*Tier, {lt(X, 40)}).isSatisfiable());
}

TEST_F(SearchTest, EnumeratorTriesTheValueClasses) {
  Term OwnNegation = eq(op(Op::Sub, Arena.constant(32, 0), X), X);
  EXPECT_TRUE(enumerate({ne(op(Op::UDiv, X, op(Op::Or, X, 1)), 0),
                         lt(op(Op::Add, X, 1), X)})
                  .model()
                  .get(X)
                  .isMaxSignedValue());
  EXPECT_TRUE(enumerate({OwnNegation, ne(op(Op::Mul, X, 3), op(Op::Add, X, X))})
                  .model()
                  .get(X)
                  .isMinSignedValue());
  EXPECT_TRUE(enumerate({no(op(Op::FEq, Real, Real))}).isSatisfiable());
}

TEST_F(SearchTest, EnumeratorTriesTheNeighboursOfConstants) {
  Term Square = op(Op::Mul, op(Op::Sub, X, Y), op(Op::Add, X, 1000));
  EXPECT_EQ(
      enumerate({eq(Y, 1), ne(op(Op::URem, X, 2), 0), eq(Square, 998 * 1999)})
          .model()
          .get(X),
      999);
}

TEST_F(SearchTest, EnumeratorExhaustsSmallDomains) {
  Term Small = op(Op::Ult, X, 200), Square = op(Op::Mul, X, X);
  EXPECT_EQ(enumerate({Small, eq(Square, 173 * 173)}).model().get(X), 173);
  EXPECT_TRUE(enumerate({Small, eq(Square, 1001)}).isUnsatisfiable());
  EXPECT_TRUE(enumerate({eq(Square, 1001)}).isUnknown());
}

TEST_F(SearchTest, EnumeratorCountsOnlyTheBitsThatMatter) {
  Term Byte = op(Op::And, op(Op::Mul, X, X), 255);
  Term Guarded = Arena.ite(lt(Byte, 256), Byte, Y);
  EXPECT_TRUE(enumerate({eq(Guarded, 5)}).isUnsatisfiable());
  EXPECT_TRUE(enumerate({eq(Guarded, 17)}).isSatisfiable());
}

TEST_F(SearchTest, SweepFindsTheRareFailureOfALoop) {
  Term Seed = Arena.variable(16), State = Arena.convert(Op::ZExt, Seed, 32);
  for (unsigned I = 0; I != 20; ++I)
    State = op(Op::Add, op(Op::Mul, State, State), op(Op::LShr, State, 3));
  Model Planted;
  Planted.set(Seed, APInt(16, 40503));
  Term Rare = Arena.constant(Evaluator(Planted)(State));
  EXPECT_TRUE(ask(*createLongSweep(Start), {eq(State, Rare)}).isSatisfiable());
  EXPECT_TRUE(
      ask(*createLongSweep(Start), {eq(State, 123456789)}).isUnsatisfiable());
}

TEST_F(SearchTest, SweepLeavesWideVariablesAside) {
  Term Small = Arena.convert(Op::ZExt, Arena.variable(12), 32);
  Term Square = op(Op::Mul, Small, Small),
       Wide = lt(op(Op::Add, Square, 99999), X);
  EXPECT_TRUE(ask(*createLongSweep(Start), {eq(Square, 3001 * 3001), Wide})
                  .isSatisfiable());
  EXPECT_TRUE(
      ask(*createLongSweep(Start), {eq(Square, 1001), Wide}).isUnsatisfiable());
}

TEST_F(SearchTest, SweepSamplesTheSmallValuesOfWideVariables) {
  Term Sum = op(Op::Add, op(Op::Mul, X, X), op(Op::Mul, Y, Y));
  EXPECT_TRUE(
      ask(*createLongSweep(Start), {eq(Sum, 1013), lt(X, 0)}).isSatisfiable());
  EXPECT_TRUE(ask(*createLongSweep(Start), {eq(Sum, 1000001)}).isUnknown());
}

TEST_F(SearchTest, InversionIsExactModuloTheWidth) {
  EXPECT_EQ(invert({eq(op(Op::Add, op(Op::Mul, X, 3), 5), 6)}).model().get(X),
            0xAAAAAAAB);
  EXPECT_EQ(invert({eq(op(Op::Mul, X, 6), 18), lt(X, 0)}).model().get(X),
            0x80000003);
}

TEST_F(SearchTest, InversionCollectsTheOccurrences) {
  Term FiveTimes = op(Op::Add, op(Op::Shl, X, 2), X);
  EXPECT_EQ(invert({eq(FiveTimes, op(Op::Add, op(Op::Mul, X, 2), 3000))})
                .model()
                .get(X),
            1000);
  EXPECT_TRUE(invert({eq(FiveTimes, op(Op::Add, X, 2))}).isUnsatisfiable());
}

TEST_F(SearchTest, InversionSeesThroughCasts) {
  Term Short = Arena.variable(16), Wide = Arena.convert(Op::SExt, Short, 64);
  Term Cast = Arena.extract(op(Op::Add, op(Op::Mul, Wide, 7), Wide), 0, 32);
  EXPECT_EQ(invert({eq(Cast, -8000)}).model().get(Short).getSExtValue(), -1000);
  EXPECT_TRUE(invert({eq(Cast, 8 * 40000)}).isUnsatisfiable());
}

TEST_F(SearchTest, RepairOrdersVariables) {
  EXPECT_TRUE(
      repairs({lt(X, Y), lt(Y, Z), ge(op(Op::Sub, Z, X), 1000), ne(X, 0)}));
}

TEST_F(SearchTest, RepairInvertsBitOperations) {
  Term Field = op(Op::And, op(Op::LShr, op(Op::Xor, X, Y), 9), 0xff);
  EXPECT_TRUE(repairs({eq(op(Op::Shl, Field, Z), 0x5a00), ge(Y, 77)}));
}

TEST_F(SearchTest, RepairInvertsDivisions) {
  EXPECT_TRUE(repairs({eq(op(Op::SRem, X, 37), 11), ge(X, 100000)}));
  EXPECT_TRUE(repairs({eq(op(Op::UDiv, X, Y), 123), ge(Y, 5)}));
}

TEST_F(SearchTest, RepairChoosesAnArm) {
  Term Merged = Arena.ite(lt(X, 50), op(Op::Or, Y, 1), op(Op::Mul, Z, 6));
  EXPECT_TRUE(repairs({eq(Merged, 600), ne(Z, Y)}));
}

TEST_F(SearchTest, RepairInvertsFloatingOperations) {
  Term Scaled = op(Op::FSub, op(Op::FMul, Real, real(4)), real(10));
  EXPECT_TRUE(repairs({op(Op::FEq, Scaled, real(0))}));
  EXPECT_TRUE(repairs({eq(Arena.convert(Op::FPToSI, Scaled, 32), 77)}));
}

TEST_F(SearchTest, Z3DecidesWideArithmetic) {
  Term Wide = Arena.variable(128);
  Term Mixed = op(Op::Xor, Wide, op(Op::LShr, Wide, 13));
  EXPECT_TRUE(askZ3({eq(Mixed, -12345)}).isSatisfiable());
  EXPECT_TRUE(askZ3({eq(Mixed, 0), ne(Wide, 0)}).isUnsatisfiable());
}

TEST_F(SearchTest, Z3DecidesFloatingQueries) {
  Term Half = Arena.variable(16), Square = op(Op::FMul, Half, Half);
  Term Zero = Arena.constant(16, 0);
  EXPECT_TRUE(askZ3({op(Op::FLt, Square, Zero)}).isUnsatisfiable());
  EXPECT_TRUE(askZ3({op(Op::FEq, Square, Zero), op(Op::FLt, Zero, Half)})
                  .isSatisfiable());
  Term Whole = Arena.convert(Op::FPToSI, Half, 8);
  EXPECT_TRUE(askZ3({eq(Whole, -128)}).isSatisfiable());
  EXPECT_TRUE(askZ3({op(Op::FLt, Zero, Half), lt(Whole, 0)}).isUnsatisfiable());
}

TEST_F(SearchTest, Z3AllowsNaNsWithDifferentBits) {
  Term Other = Arena.variable(64);
  Term A = Arena.convert(Op::FConvert, Real, 32),
       B = Arena.convert(Op::FConvert, Other, 32);
  EXPECT_FALSE(askZ3({no(op(Op::FEq, A, A)), no(op(Op::FEq, B, B)), ne(A, B)})
                   .isUnsatisfiable());
}

TEST_F(SearchTest, Z3StopsWhenTheWorkRunsOut) {
  Term A = Arena.convert(Op::ZExt, X, 64), B = Arena.convert(Op::ZExt, Y, 64);
  Query Factoring(Arena, {eq(op(Op::Mul, A, B), 2147483647LL * 2147483629LL)});
  Budget Work(500000);
  EXPECT_TRUE(createZ3Solver()->check(Factoring, Work).isUnknown());
  EXPECT_TRUE(Work.isExhausted());
}

TEST_F(SearchTest, Z3IsSparedDeepTerms) {
  EXPECT_TRUE(askZ3({eq(deepTerm(5000), 1)}).isUnknown());
}

} // namespace

//===- ProofTest.cpp - The tiers that prove, each alone -------------------===//
//
// Most tests give a contradiction, and a twin that has a model.
//
//===----------------------------------------------------------------------===//

#include "SolverTest.h"

using namespace llvm;
using namespace refute;

namespace {

class ProofTest : public SolverTest {
protected:
  bool byRanges(ArrayRef<Term> Conjuncts) {
    return ask(*createRangeSolver(), Conjuncts).isUnsatisfiable();
  }
  bool bySums(ArrayRef<Term> Conjuncts) {
    return ask(*createLinearSolver(), Conjuncts).isUnsatisfiable();
  }
  bool byCases(ArrayRef<Term> Conjuncts) {
    return ask(*createCaseSplitter(Start), Conjuncts).isUnsatisfiable();
  }
};

TEST_F(ProofTest, OppositeConjunctsContradict) {
  EXPECT_TRUE(byRanges({lt(X, Y), ge(X, Y)}));
  EXPECT_FALSE(byRanges({lt(X, Y), ge(Y, X)}));
}

TEST_F(ProofTest, BoundsReachThroughArithmetic) {
  Term Index = Arena.convert(Op::SExt, op(Op::Add, op(Op::Mul, X, 3), 2), 64);
  EXPECT_TRUE(byRanges({ge(X, 0), lt(X, 10), no(op(Op::Ult, Index, 30))}));
  EXPECT_FALSE(byRanges({ge(X, 0), lt(X, 10), no(op(Op::Ult, Index, 29))}));
}

TEST_F(ProofTest, BitsFollowMasksAndShifts) {
  Term Flag = ne(op(Op::And, X, 4), 0);
  EXPECT_TRUE(byRanges({Flag, eq(op(Op::And, op(Op::LShr, X, 1), 6), 0)}));
  EXPECT_FALSE(byRanges({Flag, eq(op(Op::And, op(Op::LShr, X, 1), 5), 0)}));
}

TEST_F(ProofTest, EqualTermsShareWhatIsKnown) {
  EXPECT_TRUE(byRanges({eq(X, Y), lt(X, 5), ge(Y, 5)}));
  EXPECT_FALSE(byRanges({ne(X, Y), lt(X, 5), ge(Y, 5)}));
}

TEST_F(ProofTest, InequalitiesChain) {
  EXPECT_TRUE(byRanges({lt(X, Y), ge(Z, Y), ge(X, Z)}));
  EXPECT_FALSE(byRanges({ge(Y, X), ge(Z, Y), ge(X, Z)}));
  EXPECT_TRUE(byRanges({ge(Y, X), ne(X, Y), ge(Z, Y), eq(X, Z)}));
}

TEST_F(ProofTest, SignedAndUnsignedOrdersMeetOnlyAboveZero) {
  EXPECT_TRUE(byRanges({ge(X, 0), lt(X, Y), op(Op::Ult, Y, X)}));
  EXPECT_FALSE(byRanges({lt(X, Y), op(Op::Ult, Y, X)}));
}

TEST_F(ProofTest, AStepIsOrderedUnlessItWraps) {
  EXPECT_TRUE(byRanges({lt(X, Y), lt(Y, op(Op::Add, X, 1))}));
  EXPECT_FALSE(byRanges({lt(Y, X), lt(op(Op::Add, X, 1), Y)}));
}

TEST_F(ProofTest, ADifferenceOfOrderedTermsIsBounded) {
  Term TooSmall = op(Op::Ult, op(Op::Sub, Y, X), 2);
  EXPECT_TRUE(byRanges({lt(X, Z), lt(Z, Y), TooSmall}));
  EXPECT_FALSE(byRanges({lt(X, Y), TooSmall}));
}

TEST_F(ProofTest, ARemainderIsBelowItsDivisor) {
  Term Outside = no(op(Op::Ult, op(Op::URem, X, Y), Y));
  EXPECT_TRUE(byRanges({ne(Y, 0), Outside}));
  EXPECT_FALSE(byRanges({Outside}));
}

TEST_F(ProofTest, AProductThatFitsIsZeroOnlyIfAFactorIs) {
  Term IsZero = eq(op(Op::Mul, X, Y), 0);
  EXPECT_TRUE(
      byRanges({ne(X, 0), ne(Y, 0), no(op(Op::MulOverflows, X, Y)), IsZero}));
  EXPECT_FALSE(byRanges({ne(X, 0), ne(Y, 0), IsZero}));
}

TEST_F(ProofTest, FloatsAreBoundedByConstants) {
  Term Real = Arena.variable(64), Magnitude = op(Op::And, Real, INT64_MAX);
  Term IsZero = op(Op::FEq, Real, real(0));
  EXPECT_TRUE(byRanges({IsZero, op(Op::FLt, real(1e-9), Magnitude)}));
  EXPECT_TRUE(byRanges({IsZero, op(Op::FLt, Real, real(-2))}));
  EXPECT_FALSE(byRanges({IsZero, op(Op::FLt, real(-2), Real)}));
  // Only a NaN is neither below one nor above zero.
  EXPECT_FALSE(byRanges(
      {no(op(Op::FLt, Real, real(1))), no(op(Op::FLt, real(0), Real))}));
}

TEST_F(ProofTest, ATableBoundsItsIndex) {
  LookupTable Table = {{APInt(8, 0), APInt(8, 5), APInt(8, 7), APInt(8, 0)},
                       {APInt(8, 0), APInt(8, 8)}};
  Term IsSet = ne(Arena.lookup(Table, X), 0);
  EXPECT_TRUE(byRanges({IsSet, ge(X, 3)}));
  EXPECT_FALSE(byRanges({IsSet, ge(X, 2)}));
}

TEST_F(ProofTest, RoomThatIsLeftBoundsASum) {
  Term Fits = op(Op::Ult, Z, op(Op::Sub, Y, X));
  Term Beyond = no(op(Op::Ult, op(Op::Add, X, Z), Y));
  EXPECT_TRUE(bySums({Beyond, Fits, op(Op::Ult, X, Y)}));
  EXPECT_FALSE(bySums({Beyond, Fits}));
}

TEST_F(ProofTest, AMidpointIsBelowTheEndUnlessItWraps) {
  Term Safe = op(Op::Add, X, op(Op::SDiv, op(Op::Sub, Y, X), 2));
  EXPECT_TRUE(bySums({ge(Safe, Y), ge(X, 0), lt(X, Y)}));
  Term Naive = op(Op::SDiv, op(Op::Add, X, Y), 2);
  EXPECT_FALSE(bySums({lt(Naive, X), ge(X, 0), lt(X, Y)}));
  EXPECT_TRUE(bySums(
      {lt(Naive, X), ge(X, 0), lt(X, Y), no(op(Op::AddOverflows, X, Y))}));
}

TEST_F(ProofTest, ACursorKeepsStepWithItsIndex) {
  Term Cursor = Arena.variable(64);
  auto Scaled = [&](Term Index) {
    return op(Op::Mul, Arena.convert(Op::SExt, Index, 64), 12);
  };
  Term OutOfStep = ne(op(Op::Add, Cursor, 12), Scaled(op(Op::Add, X, 1)));
  EXPECT_TRUE(bySums({OutOfStep, eq(Cursor, Scaled(X)), lt(X, Y)}));
  EXPECT_FALSE(bySums({OutOfStep, eq(Cursor, Scaled(X))}));
}

TEST_F(ProofTest, RoundingMovesAValueLittle) {
  Term Sum = op(Op::Add, X, Y);
  Term Error = op(Op::Sub, Sum, op(Op::And, op(Op::Add, Sum, 32), -64));
  EXPECT_TRUE(bySums({lt(Error, -32)}));
  EXPECT_FALSE(bySums({lt(Error, -31)}));
}

TEST_F(ProofTest, AFractionOfAConstantIsBelowIt) {
  Term Share = op(Op::UDiv, op(Op::Mul, X, 16), Y);
  EXPECT_TRUE(bySums({no(op(Op::Ult, Share, 16)), op(Op::Ult, X, Y)}));
  EXPECT_FALSE(bySums({no(op(Op::Ult, Share, 15)), op(Op::Ult, X, Y)}));
}

TEST_F(ProofTest, CasesSkipChoicesThatDoNotMatter) {
  SmallVector<Term> Conjuncts;
  for (unsigned I = 0; I != 30; ++I) {
    Term Free = Arena.variable(32);
    Conjuncts.push_back(Arena.makeOr(eq(Free, 1), eq(Free, 3)));
  }
  Conjuncts.push_back(lt(Y, Arena.ite(lt(X, Y), X, Y)));
  EXPECT_TRUE(byCases(Conjuncts));
}

TEST_F(ProofTest, CasesTakeMergedPathsApart) {
  Term Merged = Arena.makeOr(Arena.makeAnd(lt(X, 3), lt(Y, 3)),
                             Arena.makeAnd(lt(X, 5), lt(Y, 1)));
  SmallVector<Term> Conjuncts = {Merged, ge(X, 0), ge(Y, 0),
                                 eq(op(Op::Add, X, Y), 5)};
  EXPECT_FALSE(byRanges(Conjuncts));
  EXPECT_TRUE(byCases(Conjuncts));
  Conjuncts.back() = eq(op(Op::Add, X, Y), 4);
  EXPECT_FALSE(byCases(Conjuncts));
}

TEST_F(ProofTest, AMinimumIsBelowBothOperands) {
  EXPECT_TRUE(byCases({lt(Y, Arena.ite(lt(X, Y), X, Y))}));
  EXPECT_FALSE(byCases({lt(Y, Arena.ite(lt(X, Y), Y, X))}));
}

} // namespace

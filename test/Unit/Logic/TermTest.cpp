//===- TermTest.cpp - Normal forms and meanings ---------------------------===//

#include "refute/Logic/Fold.h"
#include "refute/Logic/Model.h"
#include "refute/Logic/Traversal.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace refute;

namespace {

class TermTest : public testing::Test {
protected:
  Term number(int64_t Value) { return Arena.constant(32, Value); }

  TermArena Arena;
  Term X = Arena.variable(32), Y = Arena.variable(32);
};

TEST_F(TermTest, EqualSumsAreOneTerm) {
  Term Sum = Arena.add(Arena.add(X, number(3)), Y);
  EXPECT_EQ(Sum, Arena.add(Arena.add(Y, number(1)), Arena.add(X, number(2))));
  EXPECT_EQ(Arena.sub(Sum, Y), Arena.add(X, number(3)));
}

TEST_F(TermTest, OppositeComparisonsNegateOneTerm) {
  EXPECT_EQ(Arena.compare(CmpInst::ICMP_SGT, X, number(4)),
            Arena.makeNot(Arena.compare(CmpInst::ICMP_SLE, X, number(4))));
  EXPECT_EQ(Arena.compare(CmpInst::ICMP_UGT, X, number(0)),
            Arena.makeNot(Arena.isZero(X)));
}

TEST_F(TermTest, JoinedPathsRegainTheirCondition) {
  Term Before = Arena.isZero(X), Branch = Arena.isZero(Y);
  Term Taken = Arena.makeAnd(Before, Branch);
  EXPECT_EQ(Arena.makeOr(Taken, Arena.makeAnd(Before, Arena.makeNot(Branch))),
            Before);
}

TEST_F(TermTest, BytesRejoin) {
  Term Whole = Arena.extract(X, 0, 8);
  for (unsigned LowBit : {8, 16, 24})
    Whole = Arena.binary(Op::Concat, Arena.extract(X, LowBit, 8), Whole);
  EXPECT_EQ(Whole, X);
}

TEST_F(TermTest, OperationsAreTotal) {
  EXPECT_EQ(Arena.binary(Op::UDiv, number(7), number(0)), number(-1));
  EXPECT_EQ(Arena.binary(Op::SRem, number(7), number(0)), number(7));
  EXPECT_EQ(Arena.binary(Op::SDiv, number(INT32_MIN), number(-1)),
            number(INT32_MIN));
  EXPECT_EQ(Arena.binary(Op::AShr, number(-8), number(99)), number(-1));
  Term Huge = Arena.constant(APInt::doubleToBits(1e30));
  EXPECT_EQ(Arena.convert(Op::FPToSI, Huge, 32), number(0));
}

TEST_F(TermTest, NaNsAreUnordered) {
  Term NaN =
      Arena.constant(APFloat::getQNaN(floatSemantics(32)).bitcastToAPInt());
  for (CmpInst::Predicate P : CmpInst::FCmpPredicates())
    EXPECT_EQ(Arena.compare(P, NaN, number(0))->isTrue(),
              CmpInst::isUnordered(P) || P == CmpInst::FCMP_TRUE);
}

TEST_F(TermTest, AClampHasItsBounds) {
  Term Low = Arena.ite(Arena.binary(Op::Slt, X, number(2)), number(2), X);
  Term Clamp = Arena.ite(Arena.binary(Op::Slt, number(9), Low), number(9), Low);
  EXPECT_EQ(Arena.range(Clamp), ConstantRange(APInt(32, 2), APInt(32, 10)));
}

TEST_F(TermTest, AnUnsetVariableIsNearestToZero) {
  EXPECT_EQ(Model().get(Arena.variable({APInt(8, 5), APInt(8, 9)})), 5);
  EXPECT_EQ(Model().get(Arena.variable({APInt(8, 200), APInt(8, 250)})), 249);
}

TEST_F(TermTest, DeepTermsNeedNoStack) {
  Term Deep = X;
  for (unsigned I = 0; I != 100000; ++I)
    Deep = Arena.add(Arena.binary(Op::Xor, Deep, Y), number(1));
  EXPECT_EQ(Evaluator(Model())(Deep), 100000);
  EXPECT_TRUE(Arena.range(Deep).isFullSet());
  EXPECT_EQ(variablesOf(Deep), SmallVector<Term>({X, Y}));
}

} // namespace

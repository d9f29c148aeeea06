//===- ObjectsTest.cpp - Sizes as terms, against plain arithmetic ---------===//

#include "refute/Symbolic/Objects.h"
#include "refute/Basic/Limits.h"
#include "refute/Logic/Model.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace refute;

namespace {

/// Makes terms of the shapes that sizes and offsets have, and their values.
class Sizes : public testing::Test {
protected:
  static constexpr unsigned Rounds = 20000;

  int64_t oneOf(ArrayRef<int64_t> Numbers) {
    return Numbers[Random() % Numbers.size()];
  }
  /// Small, or close to where some product wraps.
  Term variable(unsigned Width) {
    APInt Value = APInt::getAllOnes(Width).udiv(oneOf({1, 2, 3, 4, 8, 12}));
    Value = (Random() % 4 ? APInt(Width, 3) : Value - 2) + Random() % 7 - 3;
    Term Variable = Arena.variable(Width);
    Values.set(Variable, Value);
    return Variable;
  }
  Term shape(unsigned Width, int64_t Unit) {
    auto Times = [&](Term T) {
      HasWrapped |= !(valueOf(T).sext(128) * Unit).isSignedIntN(Width);
      return Arena.binary(Op::Mul, T, Arena.constant(Width, Unit));
    };
    switch (Random() % 7) {
    case 0:
      return Arena.constant(Width, oneOf({0, 1, 2, 3, 4, 8, Unit, 3 * Unit}));
    case 1:
      return variable(Width);
    case 2:
      return Times(Arena.resize(variable(8), Width, Random() % 2));
    case 3:
      return Arena.add(Times(variable(Width)),
                       Arena.constant(Width, oneOf({-Unit, -1, 1, 4, Unit})));
    case 4: {
      Term Condition = Arena.isZero(Arena.extract(variable(8), 0, 1));
      Term Then = shape(Width, Unit);
      return Arena.ite(Condition, Then, shape(Width, Unit));
    }
    default:
      return Times(variable(Width));
    }
  }
  APInt valueOf(Term T) { return Evaluator(Values)(T); }
  uint64_t bufferSize(const BufferArgument &Buffer, int64_t Count) {
    return valueOf(sizeOf(Arena, Buffer,
                          {Arena.variable(64), Arena.constant(32, Count)}))
        .getZExtValue();
  }

  std::mt19937 Random{1};
  TermArena Arena;
  Model Values;
  bool HasWrapped = false;
};

} // namespace

TEST_F(Sizes, OverrunsAgreesWithUnboundedArithmetic) {
  unsigned Overruns = 0;
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    unsigned Width = oneOf({16, 32, 64});
    int64_t Unit = oneOf({1, 2, 3, 4, 8, 12});
    Term Size = shape(Width, Unit), Length = shape(Width, Unit);
    HasWrapped = false;
    Term Offset = shape(Width, Unit);
    APInt S = valueOf(Size), O = valueOf(Offset), L = valueOf(Length);
    // All ones is no limit, and no real object fills half of memory.
    if (S.isNegative())
      continue;
    bool Expected = !L.isZero() && (O.zext(65) + L.zext(65)).ugt(S.zext(65));
    // An index so large that its offset wraps may count as outside.
    if (HasWrapped && !Expected)
      continue;
    Overruns += Expected;
    ASSERT_EQ(valueOf(overruns(Arena, Size, Offset, Length)).isOne(), Expected)
        << "round " << Round << ": " << L.getZExtValue() << " bytes at "
        << O.getSExtValue() << " of " << S.getZExtValue();
  }
  EXPECT_GT(Overruns, Rounds / 10);
  EXPECT_LT(Overruns, Rounds * 7 / 10);
}

TEST_F(Sizes, NothingOverrunsAnObjectWithoutALimit) {
  EXPECT_TRUE(
      overruns(Arena, Arena.constant(64, -1), variable(64), variable(64))
          ->isFalse());
}

TEST_F(Sizes, AProductSaturates) {
  for (unsigned Round = 0; Round != Rounds / 10; ++Round) {
    Term A = shape(32, 4), B = shape(32, 3);
    ASSERT_EQ(valueOf(saturatingProduct(Arena, A, B)),
              valueOf(A).umul_sat(valueOf(B)))
        << "round " << Round;
  }
}

TEST_F(Sizes, AStridedOffsetIsTheSameOffset) {
  for (unsigned Round = 0; Round != Rounds / 10; ++Round) {
    Term Offset = shape(64, oneOf({1, 2, 3, 8, 12}));
    Strided Element = asStrided(Arena, Offset);
    ASSERT_LT(Element.Start, Element.Stride);
    ASSERT_EQ(valueOf(Element.Index) * Element.Stride + Element.Start,
              valueOf(Offset))
        << "round " << Round;
  }
}

TEST_F(Sizes, ABufferHoldsItsCountButNoLessThanItsLeast) {
  BufferArgument Buffer = {
      .CountArgNo = 1, .Unit = 4, .Least = 6, .IsCountSigned = true};
  EXPECT_EQ(bufferSize(Buffer, 1), 6U);
  EXPECT_EQ(bufferSize(Buffer, 2), 8U);
  EXPECT_EQ(bufferSize({.Least = 12}, 100), 12U);
  // These are the counts of no buffer.
  EXPECT_EQ(bufferSize(Buffer, -1), UINT64_MAX);
  EXPECT_EQ(bufferSize(Buffer, limit::BufferCount + 1), UINT64_MAX);
}

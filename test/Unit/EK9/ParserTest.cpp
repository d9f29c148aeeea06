//===- ParserTest.cpp - Tests of the EK9 parser ---------------------------===//

#include "refute/EK9/Phases.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace refute::ek9;

namespace {

std::string grouping(const Expr &E) {
  if (E.Operands.empty())
    return E.Text.str();
  std::string Text = "(" + (E.Kind == Expr::Ternary ? "<-"
                            : E.Kind == Expr::Call  ? "call"
                                                    : E.Id.Name.str());
  for (const Expr *Operand : E.Operands)
    Text += " " + grouping(*Operand);
  return Text + ")";
}

/// \p Expression in prefix form, or its error.
std::string parsed(const Twine &Expression) {
  std::string Text = ("#!ek9\ndefines module m\n  defines function\n    f()\n"
                      "      assert " +
                      Expression)
                         .str();
  ParsedModule Module(MemoryBufferRef(Text, "test.ek9"));
  parse(Module);
  return Module.File.isValid()
             ? grouping(*Module.Routines.front().Body.front()->Value)
             : Module.File.errors().front().Message;
}

std::string repeated(StringRef Text, unsigned Count) {
  return join(SmallVector<StringRef>(Count, Text), "");
}

TEST(EK9Parser, LogicalOperatorsShareALevel) {
  EXPECT_EQ(parsed("a or b and c xor d"), "(xor (and (or a b) c) d)");
}

TEST(EK9Parser, NotBindsTighterThanEquality) {
  EXPECT_EQ(parsed("not a == b"), "(== (not a) b)");
  EXPECT_EQ(parsed("not a?"), "(not (? a))");
}

TEST(EK9Parser, ArithmeticGroupsLeft) {
  EXPECT_EQ(parsed("a - b - c mod d / e"), "(- (- a b) (/ (mod c d) e))");
  EXPECT_EQ(parsed("-a ^ 2 < b <=> c"), "(< (^ (- a) 2) (<=> b c))");
}

TEST(EK9Parser, ChoicesGroupRight) {
  EXPECT_EQ(parsed("a ?: b ?? c + d"), "(+ (?: a (?? b c)) d)");
  EXPECT_EQ(parsed("a > 0 <- b : c <- d else e"), "(<- (> a 0) b (<- c d e))");
}

TEST(EK9Parser, WordsCanBeOperatorsOrNames) {
  EXPECT_EQ(parsed("length of a + abs b"), "(+ (length a) (abs b))");
  EXPECT_EQ(parsed("length / abs"), "(/ length abs)");
  EXPECT_EQ(parsed("a is not in 1 ... b + 1"), "(not (in a 1 (+ b 1)))");
}

TEST(EK9Parser, TellsModulesFromMembers) {
  EXPECT_EQ(parsed("a.b::c(d).e"), "(e (call a.b::c d))");
  EXPECT_EQ(parsed("a.b.c(d)"), "(c (b a) d)");
}

TEST(EK9Parser, IntegersHaveSixtyFourBits) {
  EXPECT_EQ(parsed("-9223372036854775808"), "-9223372036854775808");
  EXPECT_EQ(parsed("9223372036854775808"),
            "'9223372036854775808' does not fit in 64 bits");
}

TEST(EK9Parser, LimitsNesting) {
  const std::string TooDeep = "this nests deeper than the limit of 500 levels";
  const unsigned Many = 100000;
  EXPECT_EQ(parsed(repeated("(", Many) + "a" + repeated(")", Many)), TooDeep);
  EXPECT_EQ(parsed(repeated("not ", Many) + "a"), TooDeep);
  EXPECT_EQ(parsed("a" + repeated(" + a", Many)), TooDeep);
  EXPECT_EQ(parsed("a" + repeated(".a", Many)), TooDeep);
  EXPECT_EQ(parsed("a" + repeated(" of A", Many)), TooDeep);

  const unsigned Few = NestingLimit - 5;
  EXPECT_NE(parsed(repeated("(", Few) + "a" + repeated(")", Few)), TooDeep);
  EXPECT_NE(parsed("a" + repeated(" + a", Few)), TooDeep);
}

} // namespace

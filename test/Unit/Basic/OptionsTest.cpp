//===- OptionsTest.cpp - Parsing options ----------------------------------===//

#include "refute/Basic/Options.h"
#include "gtest/gtest.h"

using namespace refute;

static std::string errorOf(llvm::StringRef Option) {
  return toString(Options().set(Option));
}

TEST(Options, ChecksApplyInOrder) {
  Options O;
  EXPECT_TRUE(O.Checks.contains(Check::DivZero));
  EXPECT_FALSE(O.Checks.contains(Check::Overflow));
  EXPECT_EQ(toString(O.set("checks=-all,+overflow, shift")), "");
  EXPECT_FALSE(O.Checks.contains(Check::DivZero));
  EXPECT_TRUE(O.Checks.contains(Check::Overflow));
  EXPECT_TRUE(O.Checks.contains(Check::Shift));
}

TEST(Options, UnknownNamesSuggestTheNearest) {
  EXPECT_EQ(errorOf("verdict"),
            "unknown option 'verdict'; did you mean 'verdicts'?");
  EXPECT_EQ(errorOf("checks=+bound"),
            "unknown check 'bound'; did you mean 'bounds'?");
  EXPECT_EQ(errorOf("level=stat"),
            "unknown level 'stat'; did you mean 'state'?");
}

TEST(Options, ValuesMustMatchTheOption) {
  EXPECT_EQ(errorOf("verdicts=1"), "option 'verdicts' takes no value");
  EXPECT_EQ(errorOf("entry"), "option 'entry' needs a value: entry=f,g");
}

TEST(Options, Models) {
  Options O;
  EXPECT_EQ(toString(O.set("model=io::adc:source:-3:1023,fetch:fread")), "");
  EXPECT_EQ(O.Models.lookup("io::adc").Min, -3);
  EXPECT_EQ(O.Models.lookup("io::adc").Max, 1023);
  EXPECT_EQ(O.Models.lookup("fetch").Like, "fread");
  EXPECT_NE(errorOf("model=f:source:2:1"), "");
  EXPECT_NE(errorOf("model=f"), "");
}

//===- MergeTest.cpp - Many modules as one result -------------------------===//

#include "Project.h"

using namespace llvm;
using namespace refute;

namespace {

using MergeTest = ProjectTest;

TEST_F(MergeTest, OrdersByPlaceAndReportsAHeaderOnce) {
  ModuleVerdict B = moduleOf({refuted("b.c", "g", 9), refuted("a.h", "h", 2)});
  ModuleVerdict A =
      moduleOf({refuted("a.h", "h", {2, 3}), refuted("a.c", "f", 5)});
  A.Counts = {{"queries", 2}};
  B.Counts = {{"queries", 3}};
  for (const ModuleVerdict &Merged : {merge({A, B}), merge({B, A})}) {
    EXPECT_EQ(sitesOf(Merged), "a.c:5 a.h:2 a.h:3 b.c:9 ");
    ASSERT_EQ(Merged.Functions.size(), 3U);
    EXPECT_EQ(Merged.Functions[1].Obligations.size(), 2U);
    EXPECT_EQ(statisticsLine(Merged.Counts),
              R"(refute-statistics: {"queries":5})");
  }
}

TEST_F(MergeTest, KeepsTheWorstVerdict) {
  ConstructVerdict Fails = refuted("a.h", "h", 2), Holds = Fails;
  Holds.Counterexamples.clear();
  Holds.Result = Holds.Obligations[0].Outcome = Verdict::Verified;
  ModuleVerdict Merged =
      merge({moduleOf({Holds}), moduleOf({Fails}), moduleOf({Holds})});
  ASSERT_EQ(Merged.Functions.size(), 1U);
  EXPECT_EQ(Merged.Functions[0].Result, Verdict::Refuted);
  EXPECT_EQ(Merged.Functions[0].Obligations[0].Outcome, Verdict::Refuted);
}

TEST_F(MergeTest, AProofRestsOnWhatEachModuleNeeded) {
  ConstructVerdict One, Other, Open;
  One.Result = Other.Result = Verdict::Verified;
  One.Basis = {false, {"n > 0"}, {{1, "'log' does not fail"}}, {"used <= 8"}};
  Other.Basis = {true, {"n > 0", "m > 0"}, {{0, "no signed overflow"}}, {}};
  EXPECT_EQ(merge({moduleOf({One}), moduleOf({Other})}).Functions[0].details(),
            "no site of its own; using the invariant used <= 8; "
            "requires n > 0; requires m > 0; assuming no "
            "signed overflow; assuming 'log' does not fail");
  Open.Reason = "is not modelled";
  EXPECT_EQ(merge({moduleOf({One}), moduleOf({Open})}).Functions[0].details(),
            "is not modelled");
}

TEST_F(MergeTest, RelocatesToTheWorkingDirectory) {
  write("build/stamp", "");
  ModuleVerdict Result = moduleOf(
      {refuted("../src/./a.h", "f", 1), refuted("/nowhere/b.c", "g", 1)});
  relocate(Result, "build");
  EXPECT_EQ(sitesOf(Result), "src/a.h:1 /nowhere/b.c:1 ");
}

} // namespace

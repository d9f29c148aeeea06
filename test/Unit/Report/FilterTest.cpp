//===- FilterTest.cpp - Path filters and baselines ------------------------===//

#include "refute/Report/Filter.h"
#include "Project.h"

using namespace llvm;
using namespace refute;

namespace {

class FilterTest : public ProjectTest {
protected:
  /// The sites that are left under \p Option, or the error.
  static std::string filter(StringRef Option,
                            std::vector<ConstructVerdict> Functions,
                            Coverage Covers = Coverage::Whole) {
    Options Opts;
    cantFail(Opts.set(Option));
    ModuleVerdict Result = moduleOf(std::move(Functions));
    if (Error Cause = filterFindings(Result, Opts, Covers))
      return toString(std::move(Cause));
    return sitesOf(Result);
  }

  static void accept() {
    write("a.c", "x / (n - 1);\n");
    ASSERT_EQ(filter("write-baseline=known", {refuted("a.c", "f", 1)}), "");
  }
};

TEST_F(FilterTest, ExcludesWholeNamesAtAnyDepth) {
  std::vector Functions = {refuted("lib/vendor/z/a.c", "f", 1),
                           refuted("vendored.c", "g", 1),
                           refuted("lib/b.gen.c", "h", 1)};
  EXPECT_EQ(filter("exclude=vendor,*.gen.c", Functions), "vendored.c:1 ");
  EXPECT_EQ(filter("exclude=./lib/", Functions), "vendored.c:1 ");
  EXPECT_EQ(filter("exclude=vendor/*", Functions),
            "vendored.c:1 lib/b.gen.c:1 ");
  EXPECT_TRUE(
      filter("exclude=[a", Functions).starts_with("cannot exclude '[a'"));
}

TEST_F(FilterTest, WhereTheCheckoutLiesExcludesNothing) {
  write("vendor/project/a.c", "");
  ASSERT_FALSE(sys::fs::set_current_path("vendor/project"));
  EXPECT_EQ(filter("exclude=vendor", {refuted("a.c", "f", 1)}), "a.c:1 ");
}

TEST_F(FilterTest, BaselineIsSortedWithOneEntryPerLine) {
  write("src/b.c", "\tx  /  \"y\";\r\n");
  write("src/a.c", "\xEF\xBB\xBFx / z;\n");
  filter("write-baseline=ci/known",
         {refuted("src/b.c", "g", 1), refuted("src/a.c", "f", 1)});
  EXPECT_EQ(read("ci/known"), R"({"version": 2, "findings": [
  {"file": "../src/a.c", "function": "f", "check": "div-zero", "code": "x / z;"},
  {"file": "../src/b.c", "function": "g", "check": "div-zero", "code": "x / \"y\";"}
]}
)");
}

TEST_F(FilterTest, EntrySurvivesMovedLinesAndAChangedWitness) {
  accept();
  write("a.c", "\n\n  x/(n - 12); // Later.\n");
  EXPECT_EQ(filter("baseline=known", {refuted("a.c", "f", 3)}), "");
}

TEST_F(FilterTest, TheNewOneOfTwoAlikeIsReported) {
  accept();
  write("a.c", "x / (n - 2);\nx / (n - 1);\ny / m;\n");
  EXPECT_EQ(filter("baseline=known", {refuted("a.c", "f", {1, 2, 3})}),
            "a.c:1 a.c:3 ");
}

TEST_F(FilterTest, EntryFollowsARenameButNotACopy) {
  accept();
  write("b.c", read("a.c"));
  EXPECT_EQ(filter("baseline=known", {refuted("b.c", "f", 1)}), "b.c:1 ");
  ASSERT_FALSE(sys::fs::remove("a.c"));
  EXPECT_EQ(filter("baseline=known", {refuted("b.c", "f", 1)}), "");
}

TEST_F(FilterTest, ACopyIsNewWhereverTheBaselineLies) {
  for (StringRef File : {"one/src/a.c", "one/src/b.c", "two/src/a.c"})
    write(File, "x / n;\n");
  filter("write-baseline=ci/known", {refuted("one/src/a.c", "f", 1)});
  auto Left = [](const char *File) {
    return filter("baseline=ci/known", {refuted(File, "f", 1)});
  };
  EXPECT_EQ(Left("two/src/a.c"), "two/src/a.c:1 ");
  write("one/.git", "");
  write("two/.git", "");
  EXPECT_EQ(Left("two/src/a.c"), "");
  EXPECT_EQ(Left("one/src/b.c"), "one/src/b.c:1 ");
}

TEST_F(FilterTest, EntrySurvivesAnotherCheckout) {
  accept();
  write("other/a.c", read("a.c"));
  write("other/known", read("known"));
  EXPECT_EQ(filter("baseline=other/known", {refuted("other/a.c", "f", 1)}), "");
}

TEST_F(FilterTest, PartsAddUpAndAWholeReplaces) {
  accept();
  write("a.c", read("a.c") + read("a.c"));
  std::vector Both = {refuted("a.c", "f", 1), refuted("a.c", "g", 2)};
  EXPECT_EQ(filter("baseline=known", Both), "a.c:2 ");
  filter("write-baseline=known", {Both[1]}, Coverage::Part);
  std::string Once = read("known");
  filter("write-baseline=known", {Both[1]}, Coverage::Part);
  EXPECT_EQ(read("known"), Once);
  EXPECT_EQ(filter("baseline=known", Both), "");
  filter("write-baseline=known", {Both[1]});
  EXPECT_EQ(filter("baseline=known", Both), "a.c:1 ");
}

TEST_F(FilterTest, FindingsAtOnePlaceShareAnEntry) {
  accept();
  std::string One = read("known");
  std::vector Both = {refuted("a.c", "f", 1), refuted("a.c", "g", 1)};
  EXPECT_EQ(filter("baseline=known", Both), "");
  filter("write-baseline=known", Both);
  EXPECT_EQ(read("known"), One);
}

TEST_F(FilterTest, DamagedBaselineIsAnErrorAndStays) {
  for (StringRef Text : {"{\"version\": 1, \"findings\": [", "<<<<<<< HEAD",
                         "[]", R"({"version": 1, "findings": [{"file": 3}]})"})
    for (StringRef Option : {"baseline=known", "write-baseline=known"}) {
      write("known", Text);
      EXPECT_TRUE(
          filter(Option, {}).starts_with("the baseline 'known' is damaged"));
      EXPECT_EQ(read("known"), Text);
    }
  write("known", R"({"version": 3})");
  EXPECT_TRUE(filter("baseline=known", {})
                  .starts_with("the baseline 'known' has version 3"));
  EXPECT_TRUE(filter("baseline=absent", {})
                  .starts_with("cannot read the baseline 'absent'"));
}

} // namespace

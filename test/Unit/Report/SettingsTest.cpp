//===- SettingsTest.cpp - Options from arguments and from .refute ---------===//

#include "refute/Report/Settings.h"
#include "Project.h"
#include "refute/Report/Filter.h"

using namespace llvm;
using namespace refute;

namespace {

class SettingsTest : public ProjectTest {
protected:
  static std::string errorIn(StringRef Text) {
    write(".refute", Text);
    return toString(parseOptions({}, ".refute").takeError());
  }
};

TEST_F(SettingsTest, TheNearestFileIsFound) {
  write(".refute", "");
  write("lib/.refute", "");
  EXPECT_TRUE(sys::fs::equivalent(findSettings("lib/deep/a.c"), "lib/.refute"));
  EXPECT_TRUE(sys::fs::equivalent(findSettings("src/a.c"), ".refute"));
}

TEST_F(SettingsTest, ArgumentsComeAfterTheFile) {
  write("s",
        "\xEF\xBB\xBF# Ours.\r\nlevel: state\r\nchecks: [+overflow, -shift]\r\n"
        "no-error: true\r\nverdicts: false\r\nentry:\r\n  - f\r\n  - g\r\n");
  Options Opts = cantFail(
      parsePluginOptions({"level=outside", "config=s", "checks=+shift"}));
  EXPECT_EQ(Opts.Level, ReportLevel::Outside);
  EXPECT_TRUE(Opts.Checks.contains(Check::Overflow));
  EXPECT_TRUE(Opts.Checks.contains(Check::Shift));
  EXPECT_TRUE(Opts.NoError);
  EXPECT_FALSE(Opts.Verdicts);
  EXPECT_EQ(Opts.Entries, (std::vector<std::string>{"f", "g"}));
}

TEST_F(SettingsTest, PathsAreRelativeToTheFile) {
  write("p/.refute", "baseline: known\nexclude: vendor\n");
  write("p/known", R"({"version": 1, "findings": []})");
  ModuleVerdict Result = moduleOf(
      {refuted("p/vendor/a.c", "f", 1), refuted("vendor/a.c", "f", 1)});
  cantFail(filterFindings(Result, cantFail(parseOptions({}, "p/.refute")),
                          Coverage::Whole));
  EXPECT_EQ(sitesOf(Result), "vendor/a.c:1 ");
}

TEST_F(SettingsTest, PublicHeadersAreRelativeToTheFile) {
  write("p/.refute", "public: [./api/*.h, /usr/x.h]\n");
  Options Opts = cantFail(parseOptions({"public=b.h"}, "p/.refute"));
  ASSERT_EQ(Opts.PublicHeaders.size(), 3U);
  EXPECT_TRUE(Opts.PublicHeaders[0].starts_with('/'));
  EXPECT_TRUE(Opts.PublicHeaders[0].ends_with("/p/api/*.h"));
  EXPECT_EQ(Opts.PublicHeaders[1], "/usr/x.h");
  EXPECT_EQ(Opts.PublicHeaders[2], "b.h");
}

TEST_F(SettingsTest, ErrorsNameTheirPlace) {
  EXPECT_EQ(errorIn("level: state\n# caf\xE9\n"),
            ".refute:2: the byte 0xE9 is not UTF-8; save the file as UTF-8");
  EXPECT_EQ(errorIn("# Nothing yet.\n"), "");
  EXPECT_EQ(errorIn("level: state\nchekcs: [a, b]\n"),
            ".refute:2:1: unknown option 'chekcs'; did you mean 'checks'?");
  EXPECT_EQ(errorIn("verdicts: maybe\n"),
            ".refute:1:1: option 'verdicts' is either true or false");
  EXPECT_EQ(errorIn("level: {a: b}\n"),
            ".refute:1:1: expected a value or a list of values");
  EXPECT_EQ(errorIn("level=state\n"),
            ".refute:1:1: expected lines of the form 'NAME: VALUE'");
  EXPECT_EQ(errorIn("config: other\n"),
            ".refute:1:1: a settings file cannot name another");
  for (StringRef Broken :
       {"entry: [f, g\n", "level: 'state\n", "exclude: *.c\n", ": :\n\t- ]"})
    EXPECT_TRUE(errorIn(Broken).starts_with(".refute:")) << Broken.str();
}

TEST_F(SettingsTest, OnlyTheCommandTakesAFormat) {
  EXPECT_EQ(toString(parsePluginOptions({"format=json"}).takeError()),
            "option 'format' works only with the refute command");
  write("s", "format: json\n");
  EXPECT_FALSE(cantFail(parsePluginOptions({"config=s"})).Verdicts);
  EXPECT_TRUE(cantFail(parseOptions({"config=s"})).Verdicts);
}

TEST_F(SettingsTest, FlagsChangeWithTheSettingsAndTheBaseline) {
  auto Flags = [](StringRef Settings, StringRef Baseline) {
    write("s", Settings);
    write("known", Baseline);
    return cantFail(pluginFlags("/refute.so", {"no-error"}, "s"));
  };
  std::vector<std::string> First = Flags("baseline: known", "a");
  EXPECT_EQ(First[0], "-fplugin=/refute.so");
  EXPECT_EQ(First[1], "-fplugin-arg-refute-no-error");
  EXPECT_TRUE(First[2].starts_with("-fplugin-arg-refute-config=/"));
  EXPECT_EQ(Flags("baseline: known", "a"), First);
  EXPECT_NE(Flags("baseline: known", "b"), First);
  EXPECT_NE(Flags("baseline: known\nlevel: state", "a"), First);
}

} // namespace

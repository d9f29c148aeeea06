//===- FormatTest.cpp - Each form of the report ---------------------------===//

#include "Project.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace refute;

namespace {

class FormatTest : public ProjectTest {
protected:
  /// The division of `t / n` at \p Column of the first line of \p File.
  static ModuleVerdict divisionAt(const std::string &File, unsigned Column) {
    ConstructVerdict V = refuted(File, "f", 1, Column);
    SourceSpan &Span = V.Counterexamples[0].Span;
    Span.Begin = {1, Column - 2};
    Span.End = {1, Column + 3};
    return moduleOf({V});
  }

  static std::string print(const ModuleVerdict &Result, ReportFormat Format) {
    Options Opts;
    Opts.Format = Format;
    std::string Text;
    raw_string_ostream OS(Text);
    printReport(OS, Result, Opts);
    return Text;
  }

  static bool holds(StringRef Text, StringRef Part) {
    return Text.contains(Part);
  }
};

TEST_F(FormatTest, TextMarksWhatATerminalShows) {
  write("a.c", "\t/*\xE6\x97\xA5\x1B\xFF*/ t / n;\r\n");
  EXPECT_EQ(print(divisionAt("a.c", 14), ReportFormat::Text),
            "a.c:1:14: warning: by zero [refute-div-zero]\n"
            "    1 |         /*\xE6\x97\xA5?\?*/ t / n;\n"
            "      |                  ~~^~~\n");
}

TEST_F(FormatTest, TextPointsPastTheEndOfALine) {
  write("a.c", "{\n");
  EXPECT_TRUE(print(moduleOf({refuted("a.c", "f", 1, 2)}), ReportFormat::Text)
                  .ends_with("    1 | {\n      |  ^\n"));
}

TEST_F(FormatTest, TextCutsLongLinesAndDoesWithoutSource) {
  write("a.c", std::string(5000, 'x') + "t / n" + std::string(5000, 'x'));
  EXPECT_LT(print(divisionAt("a.c", 5003), ReportFormat::Text).size(), 500U);
  EXPECT_EQ(print(divisionAt("gone.c", 3), ReportFormat::Text),
            "gone.c:1:3: warning: by zero [refute-div-zero]\n");
}

TEST_F(FormatTest, JsonHoldsAnyText) {
  ModuleVerdict Result = divisionAt("a\xFF.c", 3);
  Finding &F = Result.Functions[0].Counterexamples[0];
  F.Notes.push_back({F.Span, "\"note\"", {{F.Span, "assert(n);\n"}}, true});
  std::string Text =
      formatv("{0}", cantFail(json::parse(print(Result, ReportFormat::Json))));
  EXPECT_TRUE(holds(Text, "\"file\":\"a\xEF\xBF\xBD.c\""));
  EXPECT_TRUE(holds(Text, R"("message":"\"note\"","step":true)"));
  EXPECT_TRUE(holds(Text, R"("insert":"assert(n);\n")"));
}

TEST_F(FormatTest, SarifCountsCodePointsAndEncodesPaths) {
  write("a #é.c", "\xEF\xBB\xBF/*é*/ t / n;");
  std::string Log =
      formatv("{0}", cantFail(json::parse(print(divisionAt("a #é.c", 13),
                                                ReportFormat::Sarif))));
  EXPECT_TRUE(holds(Log, R"("uri":"a%20%23%C3%A9.c")"));
  EXPECT_TRUE(holds(
      Log, R"({"endColumn":12,"endLine":1,"startColumn":7,"startLine":1})"));
}

TEST_F(FormatTest, SarifFingerprintsSurviveMovedLines) {
  auto FingerprintAt = [](unsigned Line, StringRef Code) {
    write("a.c", std::string(Line - 1, '\n') + Code.str());
    std::string Log =
        print(moduleOf({refuted("a.c", "f", Line)}), ReportFormat::Sarif);
    return StringRef(Log).split("refuteSite/v1").second.split('\n').first.str();
  };
  EXPECT_EQ(FingerprintAt(1, "t / n;"), FingerprintAt(7, "  t / n;"));
  EXPECT_NE(FingerprintAt(1, "t / n;"), FingerprintAt(1, "t / m;"));
}

TEST_F(FormatTest, HtmlKeepsSourceAsText) {
  write("<i>.c", "t / n; // </span><script>{{name}} &amp;");
  std::string Page = print(divisionAt("<i>.c", 3), ReportFormat::Html);
  EXPECT_TRUE(holds(
      Page,
      R"(<mark class="refuted">t / n</mark>; // &lt;/span&gt;&lt;script&gt;{{name}} &amp;amp;)"));
  EXPECT_FALSE(holds(Page, "<i>.c"));
}

TEST_F(FormatTest, OutputGoesThroughALinkAndFailsClearly) {
  write("real", "old");
  ASSERT_FALSE(sys::fs::create_link("real", "link"));
  Options Opts;
  Opts.Output = "link";
  cantFail(writeReport({}, Opts));
  EXPECT_EQ(read("real"), "");
  Opts.Output = "real/below";
  EXPECT_TRUE(toString(writeReport({}, Opts))
                  .starts_with("cannot write the report 'real/below'"));
}

} // namespace

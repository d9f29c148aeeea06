//===- LexerTest.cpp - Tests of the EK9 lexer -----------------------------===//

#include "refute/EK9/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace refute::ek9;

namespace {

/// The tokens of \p Body, with `;`, `{{` and `}}` for layout; or its error.
std::string tokens(StringRef Body, StringRef Header = "#!ek9\n") {
  std::string Text = (Header + Body).str();
  SourceFile File(MemoryBufferRef(Text, "test.ek9"));
  std::vector<Token> Tokens = lex(File);
  if (!File.isValid())
    return File.errors().front().Message;
  return join(map_range(drop_end(Tokens),
                        [](const Token &T) -> StringRef {
                          return T.Kind == TokenKind::Newline  ? ";"
                                 : T.Kind == TokenKind::Indent ? "{{"
                                 : T.Kind == TokenKind::Dedent ? "}}"
                                                               : T.Text;
                        }),
              " ");
}

TEST(EK9Lexer, IndentationMakesBlocks) {
  EXPECT_EQ(tokens("a\n  b\n    c\nd"), "a ; {{ b ; {{ c ; }} }} d ;");
  EXPECT_EQ(tokens("a\n  b"), "a ; {{ b ; }}");
}

TEST(EK9Lexer, BracketsJoinLines) {
  EXPECT_EQ(tokens("f(a,\n     b)\nc"), "f ( a , b ) ; c ;");
}

TEST(EK9Lexer, CommentsAndDirectivesLeaveNoLines) {
  EXPECT_EQ(tokens("a\n     // x\n <!- y\n -!>\n<?- z -?>\n<!-- w -->\n"
                   "   @Error: PHASE: \"text\": `x\n\\` y`\nb"),
            "a ; b ;");
}

TEST(EK9Lexer, ReadsWindowsFiles) {
  EXPECT_EQ(tokens("a // x\r\n\r\n  b\r\n", "\xEF\xBB\xBF#!ek9\r\n"),
            "a ; {{ b ; }}");
  EXPECT_EQ(tokens("", "\xFF\xFE#"), "the file is UTF-16; save it as UTF-8");
}

TEST(EK9Lexer, SlashDependsOnWhatPrecedesIt) {
  EXPECT_EQ(tokens("a / b / c"), "a / b / c ;");
  EXPECT_EQ(tokens("(a) / 2 / c"), "( a ) / 2 / c ;");
  EXPECT_EQ(tokens("a <- /b \\/ c/"), "a <- /b \\/ c/ ;");
  EXPECT_EQ(tokens("a matches /b+/"), "a matches /b+/ ;");
  EXPECT_EQ(tokens("operator / as pure // x"), "operator / as pure ;");
}

TEST(EK9Lexer, TakesTheLongestLiteral) {
  for (StringRef Literal : {"1_000",      "0x1F",
                            "1.5e-3",     "0x1.8p1",
                            "0b0110",     "12:30:15",
                            "2020-10-03", "2020-10-03T12:00:00-04:00",
                            "P1Y-2DT3H",  "PT5S",
                            "250ms",      "1.5em",
                            "50%",        "300dpi",
                            "9.99#GBP",   "#FF00AA",
                            "1.2.3-4",    "1.2.3-feature7-4",
                            "$?.a[0].b",  ":/a/{b}",
                            "'\\''",      "\"a\\\"b\""})
    EXPECT_EQ(tokens(Literal), Literal.str() + " ;");
  EXPECT_EQ(tokens("P1Delta 1...9"), "P1Delta 1 ... 9 ;");
}

TEST(EK9Lexer, FindsExpressionsInStrings) {
  EXPECT_EQ(tokens("`a \\${ ${b / `${c}`} d`"), "` ${ b / ` ${ c } ` } ` ;");
}

TEST(EK9Lexer, NamesWhatIsWrong) {
  EXPECT_EQ(tokens("a\n    b\n  c"),
            "the indentation matches no enclosing block");
  EXPECT_EQ(tokens("f(a"), "'(' is never closed");
  EXPECT_EQ(tokens("f(a]"), "unexpected ']'");
  EXPECT_EQ(tokens("\"a"), "'\"' is never closed");
  EXPECT_EQ(tokens("<!- a"), "'<!-' is never closed");
}

} // namespace

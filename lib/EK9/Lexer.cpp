//===- Lexer.cpp - Splits EK9 into tokens ---------------------------------===//

#include "refute/EK9/Lexer.h"
#include "Literals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace refute::ek9 {
namespace {

bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

TokenKind kindOfWord(StringRef Word) {
  return StringSwitch<TokenKind>(Word)
      .Cases({"true", "false"}, TokenKind::Boolean)
      .Cases({"abstract", "and",      "as",      "assert",    "case",
              "catch",    "default",  "defines", "do",        "else",
              "extends",  "finally",  "for",     "given",     "if",
              "in",       "mod",      "not",     "of",        "operator",
              "or",       "override", "private", "protected", "public",
              "rem",      "super",    "switch",  "then",      "this",
              "throw",    "try",      "when",    "while",     "xor"},
             TokenKind::Keyword)
      .Default(TokenKind::Identifier);
}

/// The length of the operator or bracket that \p Text starts with, or zero.
size_t matchSymbol(StringRef Text) {
  static constexpr StringLiteral Long[] = {
      "<=>", "<~>", "<=?", ">=?", ":=?", ":=:", ":~:", ":^:", "...",
      "<-",  "->",  "<=",  ">=",  "<>",  "!=",  "==",  "<<",  ">>",
      "<?",  ">?",  "??",  "?:",  "?=",  "::",  ":=",  "+=",  "-=",
      "*=",  "/=",  "++",  "--",  "$$",  "#^",  "#?",  "#<",  "#>"};
  for (StringRef Symbol : Long)
    if (Text.starts_with(Symbol))
      return Symbol.size();
  return StringRef("()[]{}<>,.:=+-*/^~!?$|`").contains(Text.front());
}

/// The length of the text up to and including the quote that closes the first
/// character of \p Text, or zero if one of \p Stops or the end comes first.
size_t matchQuoted(StringRef Text, StringRef Stops = "") {
  for (size_t I = 1; I < Text.size() && !Stops.contains(Text[I]); ++I) {
    if (Text[I] == Text.front())
      return I + 1;
    I += Text[I] == '\\';
  }
  return 0;
}

class Lexer {
public:
  explicit Lexer(SourceFile &File) : File(File), Rest(File.text()) {}

  std::vector<Token> run() {
    lexHeader();
    while (!Rest.empty() && File.isValid()) {
      if (!Brackets.empty() && Tokens[Brackets.back()].Text == "`")
        lexStringText();
      else if (!skipTrivia())
        lexToken();
    }
    finish();
    return std::move(Tokens);
  }

private:
  void lexHeader() {
    if (hasUTF16ByteOrderMark({Rest.data(), Rest.size()}))
      return File.error(Rest.take_front(0), diag::EK9NotUTF8);
    Rest.consume_front("\xEF\xBB\xBF");
    if (!Rest.consume_front("#!ek9"))
      File.error(Rest.take_front(0), diag::EK9NoHeader);
    Margin = Rest.take_front(0);
  }

  void finish() {
    if (File.isValid() && !Brackets.empty()) {
      StringRef Open = Tokens[Brackets.back()].Text;
      File.error(Open, diag::EK9Unclosed, Open);
    }
    endLine();
    for (; Indents.size() > 1; Indents.pop_back())
      push(TokenKind::Dedent, 0);
    push(TokenKind::End, 0);
  }

  void push(TokenKind Kind, size_t Length) {
    Tokens.push_back({Kind, 0, Rest.take_front(Length)});
    Rest = Rest.drop_front(Length);
  }

  void endLine() {
    if (!AtLineStart)
      push(TokenKind::Newline, 0);
    AtLineStart = true;
  }

  bool skipTrivia() {
    if (Rest.consume_front(" ") || Rest.consume_front("\t"))
      return true;
    if (Rest.starts_with("\n") || Rest.starts_with("\r\n")) {
      if (Brackets.empty())
        endLine();
      Rest = Rest.drop_front(Rest.find('\n') + 1);
      Margin = Rest.take_front(Rest.find_first_not_of(" \t"));
      return true;
    }
    if (Rest.starts_with("//")) {
      Rest = Rest.substr(Rest.find_first_of("\r\n"));
      return true;
    }
    return skipComment("<!--", "-->") || skipComment("<!-", "-!>") ||
           skipComment("<?-", "-?>") || skipDirective();
  }

  bool skipComment(StringRef Open, StringRef Close) {
    if (!Rest.starts_with(Open))
      return false;
    size_t End = Rest.find(Close, Open.size());
    if (End == StringRef::npos)
      File.error(Rest.take_front(Open.size()), diag::EK9Unclosed, Open);
    Rest = Rest.substr(End).substr(Close.size());
    return true;
  }

  /// `@Name: part: part` instructs the tests of EK9's own compiler.
  bool skipDirective() {
    if (!Rest.consume_front("@"))
      return false;
    do {
      Rest = Rest.ltrim(' ');
      if (Rest.starts_with("\"") || Rest.starts_with("`"))
        Rest = Rest.drop_front(matchQuoted(Rest));
      Rest = Rest.drop_while(isWordCharacter).ltrim(' ');
    } while (Rest.consume_front(":"));
    return true;
  }

  void indent() {
    AtLineStart = false;
    if (Margin.contains('\t'))
      return File.error(Margin, diag::EK9Tab);
    if (Margin.size() % 2)
      return File.error(Margin, diag::EK9OddIndent, Margin.size());
    if (Margin.size() > Indents.back()) {
      Indents.push_back(Margin.size());
      return push(TokenKind::Indent, 0);
    }
    for (; Margin.size() < Indents.back(); Indents.pop_back())
      push(TokenKind::Dedent, 0);
    if (Margin.size() != Indents.back())
      File.error(Margin, diag::EK9StrayIndent);
  }

  void lexToken() {
    if (AtLineStart)
      indent();
    if (!File.isValid())
      return;
    StringRef Word =
        isAlpha(Rest.front()) ? Rest.take_while(isWordCharacter) : "";
    Token Literal = matchLiteral(Rest);
    if (!Literal.Text.empty() && Literal.Text.size() >= Word.size())
      return push(Literal.Kind, Literal.Text.size());
    if (!Word.empty())
      return push(kindOfWord(Word), Word.size());
    if (Rest.front() == '"' || Rest.front() == '\'')
      return lexQuoted();
    if (Rest.front() == '/' && expectsOperand())
      if (size_t Length = matchQuoted(Rest, "\r\n"))
        return push(TokenKind::OtherLiteral, Length);
    lexSymbol();
  }

  void lexQuoted() {
    bool IsString = Rest.front() == '"';
    size_t Length = matchQuoted(Rest, IsString ? "" : "\r\n");
    if (!Length)
      return File.error(Rest.take_front(), diag::EK9Unclosed, Rest.front());
    push(IsString ? TokenKind::String : TokenKind::OtherLiteral, Length);
  }

  /// Whether a `/` here starts a regular expression, and does not divide.
  bool expectsOperand() const {
    if (Tokens.empty() || Tokens.back().isLiteral())
      return false;
    StringRef Last = Tokens.back().Text;
    if (Tokens.back().Kind == TokenKind::Identifier)
      return Last == "matches" || Last == "contains" || Last == "with";
    return !is_contained<StringRef>(
        {")", "]", "}", "`", "++", "--", "!", ".", "this", "operator"}, Last);
  }

  void lexSymbol() {
    size_t Length = matchSymbol(Rest);
    if (!Length)
      return reportCharacter();
    char First = Rest.front();
    if (StringRef("([{`").contains(First))
      return open(Length);
    if (StringRef(")]}").contains(First))
      return close();
    push(TokenKind::Symbol, Length);
  }

  void reportCharacter() {
    if (isPrint(Rest.front()))
      return File.error(Rest.take_front(), diag::EK9Stray, Rest.front());
    File.error(Rest.take_front(0), diag::EK9StrayByte,
               toHex(Rest.take_front()));
  }

  void open(size_t Length) {
    Brackets.push_back(Tokens.size());
    push(TokenKind::Symbol, Length);
  }

  void close() {
    char Opener = "([{`"[StringRef(")]}`").find(Rest.front())];
    if (Brackets.empty() || Tokens[Brackets.back()].Text.back() != Opener)
      return reportCharacter();
    Tokens[Brackets.pop_back_val()].Partner = Tokens.size();
    push(TokenKind::Symbol, 1);
  }

  void lexStringText() {
    if (Rest.starts_with("`"))
      return close();
    if (Rest.starts_with("${"))
      return open(2);
    Rest = Rest.substr(Rest.front() == '\\' ? 2 : 1);
  }

  SourceFile &File;
  StringRef Rest;
  /// The blanks that start the current line.
  StringRef Margin;
  bool AtLineStart = true;
  std::vector<Token> Tokens;
  SmallVector<size_t> Indents = {0};
  /// The indices of the brackets that are open.
  SmallVector<unsigned> Brackets;
};

} // namespace

std::vector<Token> lex(SourceFile &File) { return Lexer(File).run(); }

} // namespace refute::ek9

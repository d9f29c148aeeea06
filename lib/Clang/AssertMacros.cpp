//===- AssertMacros.cpp - Tells asserts from other macros -----------------===//

#include "AssertMacros.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace refute;

bool refute::isListed(StringRef Name, AssertName Kind) {
  static const std::pair<AssertName, llvm::GlobPattern> List[] = {
#define REFUTE_ASSERT_NAME(Id, Kind, Pattern)                                  \
  {AssertName::Kind, llvm::cantFail(llvm::GlobPattern::create(Pattern))},
#include "refute/Basic/Asserts.inc"
  };
  std::string Lower = Name.lower();
  return llvm::any_of(List, [&](const auto &Row) {
    return Row.first == Kind && Row.second.match(Lower);
  });
}

static bool isFalse(const Token &T) {
  return T.is(tok::kw_false) ||
         (T.is(tok::numeric_constant) && T.getLength() == 1 &&
          (!T.getLiteralData() || *T.getLiteralData() == '0'));
}

bool refute::isIdle(const MacroInfo &Macro) {
  ArrayRef<Token> Body = Macro.tokens();
  auto IsParameter = [&](const Token &T) {
    return Macro.getParameterNum(T.getIdentifierInfo()) >= 0;
  };
  if (llvm::none_of(Body, IsParameter))
    return true;
  if (Body.size() > 3 && Body[0].isOneOf(tok::kw_while, tok::kw_if) &&
      isFalse(Body[2]) && Body[3].is(tok::r_paren))
    return llvm::none_of(Body, [](auto &T) { return T.is(tok::kw_else); });
  return llvm::all_of(Body, [&](const Token &T) {
    if (T.is(tok::kw_while))
      return Body.front().is(tok::kw_do);
    return IsParameter(T) || isFalse(T) ||
           T.isOneOf(tok::l_paren, tok::r_paren, tok::l_brace, tok::r_brace,
                     tok::semi, tok::comma, tok::exclaim, tok::ampamp,
                     tok::less, tok::greater, tok::kw_void, tok::kw_sizeof,
                     tok::kw_static_cast, tok::kw_do, tok::kw_if);
  });
}

namespace {
/// The spellings of the tokens on a line.
using Line = SmallVector<std::string, 16>;
} // namespace

/// The directives in \p Range, if its text has \p Word.
static std::vector<Line> directivesIn(SourceRange Range, StringRef Word,
                                      const Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  auto [File, Offset] = SM.getDecomposedLoc(Range.getBegin());
  StringRef Text = SM.getBufferData(File);
  std::vector<Line> Lines;
  if (!Text.slice(Offset, SM.getFileOffset(Range.getEnd())).contains(Word))
    return Lines;
  Lexer Raw(SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  bool InDirective = false;
  Token T;
  for (Raw.LexFromRawLexer(T);
       T.isNot(tok::eof) && T.getLocation() < Range.getEnd();
       Raw.LexFromRawLexer(T)) {
    if (T.isAtStartOfLine()) {
      InDirective = T.is(tok::hash);
      if (InDirective)
        Lines.emplace_back();
    } else if (InDirective) {
      Lines.back().push_back(T.isLiteral() && T.isNot(tok::numeric_constant)
                                 ? "\"\""
                                 : PP.getSpelling(T));
    }
  }
  return Lines;
}

/// The role of a macro that is defined as \p Body, and whose first parameter is
/// \p First.
static MacroRole roleOfBody(ArrayRef<std::string> Body, StringRef First) {
  auto Names = [&](AssertName Kind) {
    return llvm::any_of(Body, [&](StringRef W) { return isListed(W, Kind); });
  };
  if (!Names(AssertName::Handler) && !Names(AssertName::Macro))
    return MacroRole::Other;

  // The parameter becomes `$`, and what only groups or discards is left out.
  std::string Outline;
  for (StringRef Word : Body)
    if (!llvm::is_contained(
            {"(", ")", "{", "}", "do", "void", "static_cast", "<", ">"}, Word))
      Outline += (Word == First ? "$" : Word).str() + " ";
  static const llvm::Regex Wraps(R"(^assert \$ (&& "" )?(; )?(while 0 )?$)"),
      Tests(R"(^(if ! \$|\$ \? 0 :|\$ \|\|) (:: )?[A-Za-z_])"),
      Branches(" (return|goto|break|continue|if|else) ");
  return Wraps.match(Outline) ||
                 (Tests.match(Outline) && !Branches.match(Outline) &&
                  Names(AssertName::Handler) && !Names(AssertName::Escape))
             ? MacroRole::Contract
             : MacroRole::Assert;
}

MacroRole refute::roleOf(StringRef Name, const MacroInfo &Macro,
                         ArrayRef<SourceRange> Skipped,
                         const Preprocessor &PP) {
  if (Name == "assert")
    return MacroRole::Contract;
  const SourceManager &SM = PP.getSourceManager();
  MacroRole Role =
      isListed(Name, AssertName::Macro) ? MacroRole::Assert : MacroRole::Other;
  FileID File = SM.getFileID(Macro.getDefinitionLoc());
  for (SourceRange Range : Skipped) {
    if (!SM.isInFileID(Range.getBegin(), File))
      continue;
    for (ArrayRef<std::string> Words : directivesIn(Range, Name, PP)) {
      const auto *Close = llvm::find(Words, ")");
      if (Words.size() < 5 || Words[0] != "define" || Words[1] != Name ||
          Words[2] != "(" || Close == Words.end())
        continue;
      StringRef First = Words[3];
      Role = std::max(Role, roleOfBody({Close + 1, Words.end()},
                                       First == "..." ? "__VA_ARGS__" : First));
    }
  }
  return Role;
}

//===- Lexer.h - Splits EK9 into tokens -------------------------*- C++ -*-===//

#ifndef REFUTE_EK9_LEXER_H
#define REFUTE_EK9_LEXER_H

#include "refute/EK9/SourceFile.h"

namespace refute::ek9 {

enum class TokenKind : uint8_t {
  End,
  /// Ends a line that has tokens, unless a bracket is open.
  Newline,
  Indent,
  Dedent,
  /// A name, or a word that is special only in some places.
  Identifier,
  Keyword,
  /// An operator or a bracket. An interpolated string is a pair of backticks
  /// around its expressions, each between `${` and `}`.
  Symbol,
  Integer,
  Float,
  Boolean,
  String,
  /// A date, a duration, money, a regular expression and so on.
  OtherLiteral,
  /// The path of a service: `:/a/{b}`.
  URI
};

struct Token {
  TokenKind Kind = TokenKind::End;
  /// For an opening bracket, the index of the token that closes it.
  unsigned Partner = 0;
  /// Empty, but in the right place, for the kinds that stand for layout.
  llvm::StringRef Text;

  bool isLiteral() const {
    return Kind >= TokenKind::Integer && Kind <= TokenKind::OtherLiteral;
  }
  bool isWord() const {
    return Kind == TokenKind::Identifier || Kind == TokenKind::Keyword;
  }
};

/// The tokens after the `#!ek9` line, without comments and directives; the last
/// is `End`. Stops at the first error, which it records in \p File.
std::vector<Token> lex(SourceFile &File);

} // namespace refute::ek9

#endif // REFUTE_EK9_LEXER_H

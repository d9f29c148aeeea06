//===- DisabledAsserts.h - Asserts that are switched off --------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_DISABLEDASSERTS_H
#define REFUTE_LIB_CLANG_DISABLEDASSERTS_H

#include "AssertMacros.h"
#include "clang/Lex/Token.h"
#include <vector>

namespace refute {

/// One use of an asserting macro that this build has switched off.
struct DisabledAssert {
  const clang::IdentifierInfo *Name;
  const clang::MacroInfo *Macro;
  /// From the name to the closing parenthesis.
  clang::SourceRange Use;
  /// The token in a file that the name comes from.
  clang::SourceLocation InFile;
  /// The arguments as the macro got them, each followed by an `eof`.
  std::vector<clang::Token> Arguments;
  /// Whether the first argument is known to be what it asserts.
  bool IsContract = false;
};

/// Collects those in the user's code. It only listens, so the compile is as it
/// would be without it.
class DisabledAsserts {
public:
  void watch(clang::Preprocessor &PP);

  /// Ends the watch, once the whole file is read.
  void finish(const clang::Preprocessor &PP);

  /// Those from \p First to \p Last, which are places in a file, in order.
  llvm::ArrayRef<DisabledAssert> between(clang::SourceLocation First,
                                         clang::SourceLocation Last) const;

  bool empty() const { return Found.empty(); }

private:
  class Watcher;

  std::vector<DisabledAssert> Found;
  std::vector<clang::SourceRange> Skipped;
  bool IsFinished = false;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_DISABLEDASSERTS_H

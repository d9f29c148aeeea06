//===- Spans.h - Places and text in the source ------------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_SPANS_H
#define REFUTE_LIB_CLANG_SPANS_H

#include "refute/Basic/Source.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class ASTContext;
class Expr;
} // namespace clang

namespace llvm {
class DILocation;
} // namespace llvm

namespace refute {

/// All that a debug location tells. The tokens of a macro's body share the
/// place of its name, and `#line` can give one place to several tokens.
struct Place {
  SourcePoint Point;
  llvm::StringRef File;

  Place() = default;
  explicit Place(const llvm::DILocation *Location);
  /// The place that the code generator gives to \p Loc.
  Place(const clang::SourceManager &SM, clang::SourceLocation Loc);

  bool operator==(const Place &) const = default;
  bool operator<(const Place &Other) const {
    return Point != Other.Point ? Point < Other.Point : File < Other.File;
  }
};

/// Whether the token at \p Loc stands in the file, be it in a macro's argument.
bool isWritten(const clang::SourceManager &SM, clang::SourceLocation Loc);

/// The tokens in the file that the token at \p Loc comes from: itself if it is
/// written, or else the use of a macro.
clang::SourceRange writtenRange(const clang::SourceManager &SM,
                                clang::SourceLocation Loc);

/// In the host's encoding, the end of a span is the start of its last token.
SourceSpan spanOf(const clang::ASTContext &Context, clang::SourceLocation Caret,
                  clang::SourceRange Tokens = {});

inline clang::SourceLocation decodeLocation(uint64_t HostEncoding) {
  return clang::SourceLocation::getFromRawEncoding(HostEncoding);
}

/// \p E on one line and without comments, cut short if it is very long.
std::string textOf(const clang::ASTContext &Context, const clang::Expr &E);

} // namespace refute

#endif // REFUTE_LIB_CLANG_SPANS_H

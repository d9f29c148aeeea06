//===- Suppression.h - Where the user switched checks off -------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_SUPPRESSION_H
#define REFUTE_LIB_CLANG_SUPPRESSION_H

#include "refute/Basic/Checks.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace refute {

/// The level that flags and pragmas give to findings of \p C at \p Loc: that of
/// the built-in warning which the check follows. A plugin's own warning would
/// either ignore them, or be muted everywhere by one pragma.
clang::DiagnosticsEngine::Level levelOf(const clang::DiagnosticsEngine &Diags,
                                        Check C, clang::SourceLocation Loc);

/// Flags, pragmas, `[[clang::suppress]]` and `NOLINT` comments.
class Suppressions {
public:
  explicit Suppressions(const clang::ASTContext &Context) : Context(Context) {}

  /// Whether \p C is off at \p Loc, which is in \p Definition. `-w` only hides
  /// findings and leaves verdicts alone, so it does not count.
  bool covers(const clang::Decl &Definition, clang::SourceLocation Loc,
              Check C);

  /// Checks that are off from First to Last.
  template <typename Position> struct Region {
    Position First, Last;
    CheckSet Off;
  };

private:
  bool hasAttribute(const clang::Decl &Definition, clang::SourceLocation Loc,
                    Check C);
  bool hasComment(clang::SourceLocation Loc, Check C);

  const clang::ASTContext &Context;
  llvm::DenseMap<const clang::Decl *,
                 std::vector<Region<clang::SourceLocation>>>
      Attributes;
  /// By line.
  llvm::DenseMap<clang::FileID, std::vector<Region<unsigned>>> Comments;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_SUPPRESSION_H

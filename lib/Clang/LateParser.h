//===- LateParser.h - Parses in a function that is complete -----*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_LATEPARSER_H
#define REFUTE_LIB_CLANG_LATEPARSER_H

#include "clang/Sema/Sema.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class Parser;
} // namespace clang

namespace refute {

/// Gives Clang's parser \p Tokens and a semicolon, after the end of the file,
/// and calls \p Read when it is at the first.
void readLate(clang::Sema &Actions, llvm::ArrayRef<clang::Token> Tokens,
              bool ExpandsMacros,
              llvm::function_ref<void(clang::Parser &)> Read);

/// The scope of the file, of which Sema has let go at its end.
clang::Scope *fileScope(clang::Sema &Actions);

/// Has Clang's parser read more expressions after the end of the file, as if
/// they stood in the body of a function. The caller walks that body and tells
/// which names are in scope. Diagnostics must be suppressed, and the consumers
/// that generate code must not hear of what this instantiates.
class LateParser {
public:
  LateParser(clang::Sema &Actions, clang::FunctionDecl &F);
  LateParser(const LateParser &) = delete;
  LateParser &operator=(const LateParser &) = delete;
  ~LateParser();

  clang::FunctionDecl &function() const { return F; }

  void enterBlock();
  void leaveBlock();
  /// Puts the names that \p D declares into the innermost block.
  void declare(clang::Decl &D);

  /// What \p Tokens mean at \p Loc, a place in a file. Null if they are no
  /// expression there, or if that can't be made sure of.
  clang::Expr *parse(llvm::ArrayRef<clang::Token> Tokens,
                     clang::SourceLocation Loc);

  /// Likewise, as a full expression that is tested for its truth.
  clang::Expr *parseCondition(llvm::ArrayRef<clang::Token> Tokens,
                              clang::SourceLocation Loc);

private:
  void declareTemplateParameters();
  void hideOuterLocals();
  bool rewindMacros(llvm::ArrayRef<clang::Token> Tokens,
                    clang::SourceLocation Loc);
  clang::ExprResult read(llvm::ArrayRef<clang::Token> Tokens);
  clang::Expr *parse(llvm::ArrayRef<clang::Token> Tokens,
                     clang::SourceLocation Loc, bool IsCondition);
  bool isAvailable(const clang::Stmt &S, clang::SourceLocation Loc) const;

  clang::Sema &Actions;
  clang::Parser &Reader;
  clang::FunctionDecl &F;
  clang::Sema::ContextRAII InFunction;
  /// The names that may be in scope, but that this can't declare. A lookup
  /// would find a namesake further out.
  llvm::DenseSet<const clang::IdentifierInfo *> Hidden;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_LATEPARSER_H

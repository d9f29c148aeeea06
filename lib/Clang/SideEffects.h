//===- SideEffects.h - Whether a condition only reads -----------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_SIDEEFFECTS_H
#define REFUTE_LIB_CLANG_SIDEEFFECTS_H

#include "llvm/ADT/DenseMap.h"

namespace clang {
class FunctionDecl;
class Sema;
class Stmt;
} // namespace clang

namespace refute {

/// Tells the expressions that a program can evaluate or not, and be the same
/// afterwards. Unlike `Expr::HasSideEffects`, it reads the functions that they
/// call, and instantiates them for that. An operation that may trap counts as
/// a side effect.
class SideEffects {
public:
  /// With \p OnlyWrites, nothing is instantiated, and neither a trap nor the
  /// read of something volatile counts.
  explicit SideEffects(clang::Sema &Actions, bool OnlyWrites = false)
      : Actions(Actions), OnlyWrites(OnlyWrites) {}

  /// \p Root may write the variables of \p Owner, if that is given.
  bool mayOccurIn(const clang::Stmt *Root,
                  const clang::FunctionDecl *Owner = nullptr);

private:
  bool mayOccurAt(const clang::Stmt &S, const clang::FunctionDecl *Owner);
  bool mayOccurInCall(const clang::FunctionDecl *Callee);
  bool mayOccurInBody(const clang::FunctionDecl &F);

  clang::Sema &Actions;
  bool OnlyWrites;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Known;
  unsigned Depth = 0;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_SIDEEFFECTS_H

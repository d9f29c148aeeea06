//===- Asserts.h - Finds the assert around a failing call -------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_ASSERTS_H
#define REFUTE_LIB_CLANG_ASSERTS_H

#include "BodyIndex.h"
#include "refute/Basic/Host.h"

namespace refute {

/// The test that decides whether a call is made.
struct Guard {
  const StmtNode *Test;
  const clang::Expr *Condition;
  /// The value of Condition that leads to the call.
  bool CallsWhen;
};

/// Whether \p Condition has a part that is the argument of a macro.
bool usesArgument(const clang::SourceManager &SM, const clang::Expr &Condition);

/// The test that the macro which holds \p Call makes before it. If no macro
/// holds it, as in preprocessed input, the nearest test.
std::optional<Guard> guardOf(const clang::SourceManager &SM,
                             const StmtNode &Call);

/// Whether \p Call, whose callee does not return and has no body, could be told
/// to be an assert's handler by `isHandler`. Needs no AST.
bool mayBeHandler(const llvm::CallBase &Call, llvm::StringRef CalleeName);

/// Whether \p Call, for which `mayBeHandler` holds, reports a failed assert:
/// its name says so, or it is given the text of the condition.
bool isHandler(const clang::ASTContext &Context, const StmtNode &Call,
               const Guard &Around, llvm::StringRef CalleeName);

/// The assert that ends in \p Handler, which was made for \p Call.
AssertFacts describeAssert(const clang::ASTContext &Context,
                           const llvm::CallBase &Handler, const StmtNode &Call);

} // namespace refute

#endif // REFUTE_LIB_CLANG_ASSERTS_H

//===- Checkers.h - Functions that assert a contract ------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_CONTRACTS_CHECKERS_H
#define REFUTE_LIB_CLANG_CONTRACTS_CHECKERS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class Expr;
class FunctionDecl;
} // namespace clang

namespace refute {

/// What an annotation on a declaration states.
enum class Clause : uint8_t {
  Requires,
  Ensures,
  Invariant,
  Initializes,
  Destroys
};

struct StatedCondition {
  clang::Expr *Condition;
  clang::SourceLocation Loc;
};

/// The clauses of one kind that are written on this declaration of \p F.
llvm::SmallVector<StatedCondition, 1> conditionsOf(const clang::FunctionDecl &F,
                                                   Clause Kind);

/// Why no checker can be made for \p Condition, a clause of \p F; else null.
const char *obstacleTo(const clang::Expr &Condition,
                       const clang::FunctionDecl &F, Clause Kind);

/// Whether a second function can be given the arguments of \p F, and leave them
/// intact.
bool canShareArguments(const clang::FunctionDecl &F);

/// A function, in no scope of the AST, that takes the parameters of \p F and
/// asserts \p Conditions. Its symbol is made unique by \p Number.
clang::FunctionDecl *makeChecker(const clang::FunctionDecl &F,
                                 llvm::ArrayRef<StatedCondition> Conditions,
                                 unsigned Number);

/// The function whose calls stand for the address of the result in a
/// postcondition.
inline constexpr llvm::StringLiteral ResultFunction = "refute_result_";

} // namespace refute

#endif // REFUTE_LIB_CLANG_CONTRACTS_CHECKERS_H

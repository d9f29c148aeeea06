//===- Contracts.h - Preconditions on declarations --------------*- C++ -*-===//
//
// `REFUTE_REQUIRES` generates no code. For the private module each one becomes
// a function that asserts it, which then runs first in the body, or before each
// call if the body is unknown.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LIB_CLANG_CONTRACTS_H
#define REFUTE_LIB_CLANG_CONTRACTS_H

#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace llvm {
class Function;
} // namespace llvm

namespace refute {

/// A function, in no scope of the AST, that takes the parameters of \p F and
/// asserts its preconditions. Its symbol is made unique by \p Number. Null if
/// this declaration of \p F states none that can be lowered.
clang::FunctionDecl *makeChecker(const clang::FunctionDecl &F, unsigned Number);

/// Makes \p Checker run whenever \p Target does. \p HiddenAfterThis tells that
/// the second argument of \p Target is none of its parameters.
void applyChecker(llvm::Function &Checker, llvm::Function &Target,
                  bool HiddenAfterThis);

} // namespace refute

#endif // REFUTE_LIB_CLANG_CONTRACTS_H

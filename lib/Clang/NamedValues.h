//===- NamedValues.h - What an unchecked assert is about --------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_NAMEDVALUES_H
#define REFUTE_LIB_CLANG_NAMEDVALUES_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace clang {
class Expr;
} // namespace clang

namespace refute {

class LateParser;

/// The values of the variables and members that \p Tokens name at \p Loc, and
/// do not visibly change; for an aggregate, its address. They need not form an
/// expression. No pointer but `this` is followed, so nothing here can fail.
llvm::SmallVector<clang::Expr *>
namedValues(llvm::ArrayRef<clang::Token> Tokens, clang::SourceLocation Loc,
            LateParser &Parser);

} // namespace refute

#endif // REFUTE_LIB_CLANG_NAMEDVALUES_H

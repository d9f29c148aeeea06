//===- StatedLimits.h - Preconditions in comments ---------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_STATEDLIMITS_H
#define REFUTE_LIB_CLANG_STATEDLIMITS_H

#include "refute/Basic/Source.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace refute {

/// Marks the \p Parameters of \p F of which a comment demands something. It
/// stands before a declaration, or between that and the first statement.
void markStatedLimits(const clang::FunctionDecl &F,
                      llvm::MutableArrayRef<SourceParameter> Parameters);

} // namespace refute

#endif // REFUTE_LIB_CLANG_STATEDLIMITS_H

//===- Inlining.h - Makes the checks of models sites ------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_STD_INLINING_H
#define REFUTE_LIB_CLANG_STD_INLINING_H

#include "../Generator.h"
#include "ModelSource.h"

namespace refute {

/// Starts the symbol of each function that passes a call on to a model.
inline constexpr llvm::StringLiteral TwinPrefix = "refute.model.";

/// Turns the primitives that models call into instructions, and inlines the
/// members that have no branch into their callers. \p IsBound tells whether a
/// function of the library's calls a model.
void inlineModels(
    Generator &Lowered, const ModelSource &Models,
    llvm::function_ref<bool(const clang::FunctionDecl &)> IsBound);

} // namespace refute

#endif // REFUTE_LIB_CLANG_STD_INLINING_H

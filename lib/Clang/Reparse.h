//===- Reparse.h - Parses a release build as a debug build ------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_REPARSE_H
#define REFUTE_LIB_CLANG_REPARSE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace refute {

/// Parses the unit of \p Release once more, with `NDEBUG` undefined, into the
/// consumer that \p CreateConsumer makes. This writes no file, prints nothing
/// and runs no plugin. It does nothing if the unit uses precompiled files,
/// which hold release code.
void reparseForDebug(clang::CompilerInstance &Release,
                     llvm::function_ref<std::unique_ptr<clang::ASTConsumer>(
                         clang::CompilerInstance &)>
                         CreateConsumer);

} // namespace refute

#endif // REFUTE_LIB_CLANG_REPARSE_H

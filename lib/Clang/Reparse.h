//===- Reparse.h - Parses a release build as a debug build ------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_REPARSE_H
#define REFUTE_LIB_CLANG_REPARSE_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class Decl;
class FileEntry;
} // namespace clang

namespace refute {

struct Definitions;

/// The bodies in system headers that a release build did not use, but for short
/// accessors. Checking them again would be much of the cost of a second parse.
class UnneededBodies {
public:
  UnneededBodies() = default;
  explicit UnneededBodies(const Definitions &Release);

  /// \p D may be from another parse of the same files.
  bool contains(const clang::Decl &D) const { return Names.contains(keyOf(D)); }

private:
  using Key = std::pair<const clang::FileEntry *, unsigned>;
  static Key keyOf(const clang::Decl &D);

  llvm::DenseSet<Key> Names;
};

/// Parses the unit of \p Release once more, with `NDEBUG` undefined, into the
/// consumer that \p CreateConsumer makes, and which chooses the bodies to skip.
/// This writes no file, prints nothing and runs no plugin. It does nothing if
/// the unit uses precompiled files, which hold release code.
void reparseForDebug(clang::CompilerInstance &Release,
                     llvm::function_ref<std::unique_ptr<clang::ASTConsumer>(
                         clang::CompilerInstance &)>
                         CreateConsumer);

} // namespace refute

#endif // REFUTE_LIB_CLANG_REPARSE_H

//===- Translator.h - From the build's commands to Clang's ------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_COMPILERS_TRANSLATOR_H
#define REFUTE_UTILS_REFUTE_COMPILERS_TRANSLATOR_H

#include "Compiles.h"
#include "Toolchains.h"
#include "llvm/ADT/StringMap.h"

namespace refute {

/// Turns the commands of a build into ones that make Clang parse the same code.
class Translator {
public:
  Translator(const CommandLine &Line, Toolchains &Compilers);

  /// Notes the header \p File if \p Command precompiles it. The result may be
  /// unbuilt or another compiler's, so its users read the header instead.
  void notePrecompiled(const CompilerCommand &Command, llvm::StringRef File);

  /// The compile of \p File by \p Command. \p IsFromBuild says that the command
  /// may be meant for another compiler; the result is then none for a file in
  /// another language.
  std::optional<Compile> translate(const CompilerCommand &Command,
                                   llvm::StringRef File, bool IsFromBuild);

private:
  llvm::StringRef precompiledBy(const CompilerCommand &Command,
                                const CompilerArgument &A) const;

  Toolchains &Compilers;
  /// Whether the user has named the target, so that no compiler is asked.
  bool HasTarget;
  /// The source of each precompiled header.
  llvm::StringMap<std::string> Precompiled;
};

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_COMPILERS_TRANSLATOR_H

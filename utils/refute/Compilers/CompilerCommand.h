//===- CompilerCommand.h - A command of the build ---------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_COMPILERS_COMPILERCOMMAND_H
#define REFUTE_UTILS_REFUTE_COMPILERS_COMPILERCOMMAND_H

#include "clang/Options/Options.h"
#include "llvm/Option/Option.h"

#include <string>
#include <vector>

namespace refute {

/// One option or input, as Clang's driver reads it.
struct CompilerArgument {
  llvm::opt::Option Option;
  /// As they were given.
  std::vector<std::string> Words;
  std::string Value;

  bool isOneOf(llvm::ArrayRef<clang::options::ID> Kinds) const;
};

/// A command that runs some C or C++ compiler, taken apart.
struct CompilerCommand {
  /// Leaves out the launchers that \p Words start with, and reads the response
  /// files. \p File is the source file, if that is known.
  static CompilerCommand parse(llvm::ArrayRef<std::string> Words,
                               llvm::StringRef Directory, llvm::StringRef File);

  /// The last argument of that kind, or null.
  const CompilerArgument *find(clang::options::ID Kind) const;
  /// Its value; empty if there is none.
  llvm::StringRef valueOf(clang::options::ID Kind) const;

  /// The file that the command writes, as an absolute path; empty if unnamed.
  std::string output() const;
  /// \p Path, which is relative to the command's folder, as an absolute path.
  std::string absolute(llvm::StringRef Path) const;

  /// Absolute.
  std::string Directory;
  std::string Compiler;
  /// Whether the options are those of Microsoft's `cl`.
  bool IsCl = false;
  std::vector<CompilerArgument> Arguments;
};

/// Whether \p Path is named as GCC, Clang or `cl` are, with any target in front
/// and any version behind.
bool isNamedLikeCompiler(llvm::StringRef Path);

inline bool isResponseFile(llvm::StringRef Word) {
  return Word.starts_with('@');
}

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_COMPILERS_COMPILERCOMMAND_H

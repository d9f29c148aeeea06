//===- Query.h - Asks a compiler about itself -------------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_COMPILERS_QUERY_H
#define REFUTE_UTILS_REFUTE_COMPILERS_QUERY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>
#include <vector>

namespace refute {

/// What a compiler with GCC's options says of itself.
struct CompilerAnswer {
  std::string Target;
  /// Where it looks for `<headers>`, in order.
  std::vector<std::string> Folders;
  /// Its predefined macros. The name of one with parameters includes them.
  std::map<std::string, std::string> Macros;
  bool HasShortEnums = false;
};

/// Runs the program at \p Path with \p Flags, which name the language, on an
/// empty file.
llvm::Expected<CompilerAnswer> askCompiler(llvm::StringRef Path,
                                           llvm::ArrayRef<std::string> Flags);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_COMPILERS_QUERY_H

//===- WholeFile.h - Writes a file whole or not at all ----------*- C++ -*-===//

#ifndef REFUTE_BASIC_WHOLEFILE_H
#define REFUTE_BASIC_WHOLEFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace refute {

/// What follows the name of a file that is still being written.
inline constexpr llvm::StringLiteral UnfinishedSuffix = ".temp-";

/// Replaces \p Path in one step by what \p Write writes, creating its folder.
/// Every file that refute writes goes through here. After a failure the old
/// file is as it was, and the error calls it a \p What. A link is followed, the
/// permissions stay, and a pipe or a device is written in place.
llvm::Error writeFile(llvm::StringRef What, llvm::StringRef Path,
                      llvm::function_ref<void(llvm::raw_ostream &)> Write);

} // namespace refute

#endif // REFUTE_BASIC_WHOLEFILE_H

//===- TemporaryFolder.h - A folder that is removed after use ---*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_TEMPORARYFOLDER_H
#define REFUTE_UTILS_REFUTE_TEMPORARYFOLDER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace refute {

/// Runs \p Use on a new folder, and then removes that, even if a signal asks
/// the command to stop meanwhile.
llvm::Error
withTemporaryFolder(llvm::function_ref<llvm::Error(llvm::StringRef)> Use);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_TEMPORARYFOLDER_H

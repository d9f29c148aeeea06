//===- Summaries.h - The store, for a plugin --------------------*- C++ -*-===//

#ifndef REFUTE_STORE_SUMMARIES_H
#define REFUTE_STORE_SUMMARIES_H

#include "refute/Summary/ModuleResolver.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace refute {

/// A resolver for \p Asker over the store in \p Folder, which it only reads. A
/// function whose source has changed since it was stored is unknown. Fails if
/// the folder holds no index that this release wrote.
llvm::Expected<std::unique_ptr<ModuleResolver>>
openSummaries(llvm::StringRef Folder, const llvm::Module &Asker);

} // namespace refute

#endif // REFUTE_STORE_SUMMARIES_H

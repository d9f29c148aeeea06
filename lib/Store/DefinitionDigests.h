//===- DefinitionDigests.h - Tells when a definition changes ----*- C++ -*-===//

#ifndef REFUTE_LIB_STORE_DEFINITIONDIGESTS_H
#define REFUTE_LIB_STORE_DEFINITIONDIGESTS_H

#include "StoredFacts.h"

namespace refute {

/// For each global value of \p M, a digest of its code and source facts, and
/// those of all that it refers to, directly or not. A change elsewhere in the
/// module mostly leaves it as it is.
llvm::DenseMap<const llvm::GlobalValue *, Digest>
definitionDigests(const llvm::Module &M, const RecordedFacts &Facts);

} // namespace refute

#endif // REFUTE_LIB_STORE_DEFINITIONDIGESTS_H

//===- PathNames.h - Access paths as the source names them ------*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_PATHNAMES_H
#define REFUTE_LIB_ENGINE_PATHNAMES_H

#include "refute/Replay/InputNames.h"
#include "refute/Summary/Hazard.h"

namespace refute {

/// The scalar that \p Path, which has a root, leads to in \p F. It is a pointer
/// unless \p Bits gives its width.
Member memberAt(Program &P, const llvm::Function &F, const AccessPath &Path,
                unsigned Bits = 0);

} // namespace refute

#endif // REFUTE_LIB_ENGINE_PATHNAMES_H

//===- ConstantSites.h - Sites that Clang folds away ------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_CONSTANTSITES_H
#define REFUTE_LIB_CLANG_CONSTANTSITES_H

#include "refute/Basic/Host.h"

namespace refute {

class BodyIndex;

/// The safe divisions, shifts and subscripts in \p Body, such as `1 << 3`, that
/// have left no instruction in its code \p F.
std::vector<ConstantSite> findConstantSites(const BodyIndex &Body,
                                            const llvm::Function &F);

} // namespace refute

#endif // REFUTE_LIB_CLANG_CONSTANTSITES_H

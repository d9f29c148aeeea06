//===- Rebuild.h - What it takes to change or rebuild a unit ----*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_REBUILD_H
#define REFUTE_LIB_CLANG_REBUILD_H

#include "refute/Basic/Host.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace refute {

/// Where an assert goes in the body that starts at \p BodyStart.
AssertPlace assertPlaceAt(clang::CompilerInstance &CI,
                          const SourceSpan &BodyStart);

/// How the driver would compile the unit of \p CI with the same meaning.
std::optional<BuildFacts> buildFactsOf(clang::CompilerInstance &CI);

} // namespace refute

#endif // REFUTE_LIB_CLANG_REBUILD_H

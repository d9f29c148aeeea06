//===- Reproducers.h - Writes reproducers to their folder -------*- C++ -*-===//

#ifndef REFUTE_LIB_REPORT_REPRODUCERS_H
#define REFUTE_LIB_REPORT_REPRODUCERS_H

#include "refute/Basic/Verdict.h"
#include "llvm/Support/Error.h"

namespace refute {

/// Moves the reproducer of each counterexample into files in \p Directory, and
/// leaves a note that names the command, or says why there is none.
llvm::Error writeReproducers(ModuleVerdict &Result, llvm::StringRef Directory);

} // namespace refute

#endif // REFUTE_LIB_REPORT_REPRODUCERS_H

//===- Reporter.h - Says what was found, as Clang would ---------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_REPORTER_H
#define REFUTE_LIB_CLANG_REPORTER_H

#include "refute/Basic/Options.h"
#include "refute/Basic/Verdict.h"
#include "clang/Basic/Diagnostic.h"

namespace refute {

/// Reports \p Result through \p Diags. The encodings in its spans are locations
/// of the same compile.
void report(clang::DiagnosticsEngine &Diags, const ModuleVerdict &Result,
            const Options &Opts);

/// Reports a fault in what refute was given, not in the source.
void reportTrouble(clang::DiagnosticsEngine &Diags,
                   clang::DiagnosticsEngine::Level Severity, llvm::Error Cause);

} // namespace refute

#endif // REFUTE_LIB_CLANG_REPORTER_H

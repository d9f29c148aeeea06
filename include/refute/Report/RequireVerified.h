//===- RequireVerified.h - The proofs that must exist -----------*- C++ -*-===//

#ifndef REFUTE_REPORT_REQUIREVERIFIED_H
#define REFUTE_REPORT_REQUIREVERIFIED_H

#include "refute/Basic/Options.h"
#include "refute/Basic/Verdict.h"

namespace refute {

/// Whether `require-verified` covers \p File.
bool mustBeVerified(llvm::StringRef File, const Options &Opts);

/// A message for each function of \p Result that `require-verified` covers, and
/// that is not verified.
std::vector<Note> missingProofs(const ModuleVerdict &Result,
                                const Options &Opts);

/// An error if a pattern of `require-verified` covers no function of \p Result,
/// which is of a whole program. A misspelt or outdated one would always pass.
llvm::Error checkRequiredFiles(const ModuleVerdict &Result,
                               const Options &Opts);

} // namespace refute

#endif // REFUTE_REPORT_REQUIREVERIFIED_H

//===- Filter.h - Path filters and baselines --------------------*- C++ -*-===//

#ifndef REFUTE_REPORT_FILTER_H
#define REFUTE_REPORT_FILTER_H

#include "refute/Basic/Options.h"
#include "refute/Basic/Verdict.h"

namespace refute {

/// How much of the program a result covers.
enum class Coverage : uint8_t {
  /// All of it: `write-baseline` replaces the baseline.
  Whole,
  /// One compile of many, which may run at once: `write-baseline` adds to it.
  Part
};

/// The statistic that counts the findings which the baseline accepts.
inline constexpr const char *AcceptedCount = "findings.baselined";

/// Applies `exclude`, `write-baseline` and `baseline`, and leaves in \p Result
/// only the findings that the user is to see. Then writes their reproducers.
/// Costs nothing if none is set. A damaged baseline is an error, and stays as
/// it is.
llvm::Error filterFindings(ModuleVerdict &Result, const Options &Opts,
                           Coverage Covers);

} // namespace refute

#endif // REFUTE_REPORT_FILTER_H

//===- Why.h - The answers of the `why` option ------------------*- C++ -*-===//

#ifndef REFUTE_REPORT_WHY_H
#define REFUTE_REPORT_WHY_H

#include "refute/Basic/Options.h"
#include "refute/Basic/Verdict.h"

namespace refute {

/// A remark for each obligation and dead branch on the lines that `why` names,
/// and one for each line that has none.
std::vector<Note> explainLines(const ModuleVerdict &Result,
                               const Options &Opts);

/// Writes \p Remarks as the text report would.
void printRemarks(llvm::raw_ostream &OS, llvm::ArrayRef<Note> Remarks);

/// Whether each function gets a remark. Those of `why` take their place.
inline bool remarksOnFunctions(const Options &Opts) {
  return Opts.Verdicts && !Opts.HidesVerdicts && Opts.Why.empty();
}

} // namespace refute

#endif // REFUTE_REPORT_WHY_H

//===- Totals.h - Functions counted by verdict ------------------*- C++ -*-===//

#ifndef REFUTE_REPORT_TOTALS_H
#define REFUTE_REPORT_TOTALS_H

#include "refute/Basic/Verdict.h"

namespace refute {

/// The functions that are counted together. Each function is in one group: the
/// verified ones are split by how much their verdict says.
struct VerdictGroup {
  /// Its name in JSON, and in a page's filters.
  llvm::StringLiteral Key;
  /// What follows the count in prose.
  const char *Title;
  Verdict Result;
};

const VerdictGroup &groupOf(const ConstructVerdict &V);

struct Total {
  const VerdictGroup &Group;
  size_t Count;
};

/// One for every group, in the order in which they are shown.
std::vector<Total> totalsOf(const ModuleVerdict &Result);

} // namespace refute

#endif // REFUTE_REPORT_TOTALS_H

//===- DeadBranches.h - Arms that contradict earlier tests ------*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_DEADBRANCHES_H
#define REFUTE_LIB_ENGINE_DEADBRANCHES_H

#include "refute/Policy/Policy.h"

namespace refute {

/// Whether \p F has enough tests for two to contradict each other.
bool mayHaveDeadBranch(const llvm::Function &F);

/// The arms of the surveyed function that conditions which the user wrote keep
/// from ever running.
std::vector<Finding> findDeadBranches(SummaryCache &Summaries, Policy &Rules,
                                      Survey &S);

} // namespace refute

#endif // REFUTE_LIB_ENGINE_DEADBRANCHES_H

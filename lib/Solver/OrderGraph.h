//===- OrderGraph.h - Chains of inequalities --------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_ORDERGRAPH_H
#define REFUTE_LIB_SOLVER_ORDERGRAPH_H

#include "Facts.h"

namespace refute {

/// Follows chains such as `x < y`, `y + 1 <= z` through the comparisons that
/// \p Known has decided, and adds to it what they say about other comparisons
/// and about differences.
void assumeWhatOrderImplies(const Query &Q, Facts &Known, Budget &Work);

} // namespace refute

#endif // REFUTE_LIB_SOLVER_ORDERGRAPH_H

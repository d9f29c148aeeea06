//===- DemandedBits.h - The bits that matter --------------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_DEMANDEDBITS_H
#define REFUTE_LIB_SOLVER_DEMANDEDBITS_H

#include "Query.h"

namespace refute {

/// Says what a truth value is in every model, if that is known.
using TruthSource = llvm::function_ref<std::optional<bool>(Term)>;

/// By node: bits such that a model stays one when any other bits of variables
/// change. No node may be wider than 64 bits.
std::vector<uint64_t> demandedBits(const Query &Q, TruthSource TruthOf);

} // namespace refute

#endif // REFUTE_LIB_SOLVER_DEMANDEDBITS_H

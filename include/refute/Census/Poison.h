//===- Poison.h - Undefined results in optimised IR -------------*- C++ -*-===//
//
// An oversized shift, a signed overflow or an address outside its array is
// undefined in C, but in IR it only gives poison. Optimisers rely on that to
// compute such values ahead of the tests that guard them.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_CENSUS_POISON_H
#define REFUTE_CENSUS_POISON_H

#include "llvm/IR/Module.h"

namespace refute {

/// Records that no pass will move the instructions of \p M, so that each runs
/// only where the source has it.
void markUnoptimized(llvm::Module &M);

/// Whether an optimiser may have put \p I where the source does not run it: it
/// does not trap, and its result may go unused.
bool mayBeSpeculated(const llvm::Instruction &I);

/// Whether an instruction from which \p V is computed can give poison.
bool mayBePoison(const llvm::Value &V);

} // namespace refute

#endif // REFUTE_CENSUS_POISON_H

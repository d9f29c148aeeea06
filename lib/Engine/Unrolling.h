//===- Unrolling.h - Ever more iterations -----------------------*- C++ -*-===//

#ifndef REFUTE_LIB_ENGINE_UNROLLING_H
#define REFUTE_LIB_ENGINE_UNROLLING_H

#include "refute/Basic/Limits.h"
#include "llvm/ADT/STLExtras.h"

namespace refute {

/// Calls \p Try with ever more iterations to unroll, from \p Least on, for as
/// long as it returns that more may tell something.
inline void deepen(unsigned Least, llvm::function_ref<bool(unsigned)> Try) {
  for (unsigned Iterations : {1U, 5U, 36U, unsigned(limit::Iterations)})
    if (Iterations > Least / 2 && !Try(std::max(Iterations, Least)))
      return;
}

} // namespace refute

#endif

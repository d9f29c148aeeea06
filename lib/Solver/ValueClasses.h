//===- ValueClasses.h - Values that stand for a type ------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_VALUECLASSES_H
#define REFUTE_LIB_SOLVER_VALUECLASSES_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"

namespace refute {

/// The value classes of the integers of \p Width bits, or the bit patterns of
/// those of the floating values, in the order in which they are tried.
llvm::SmallVector<llvm::APInt, 16> valueClasses(unsigned Width, bool IsFloat);

} // namespace refute

#endif // REFUTE_LIB_SOLVER_VALUECLASSES_H

//===- Intrinsics.h - What all engines know of intrinsics -------*- C++ -*-===//

#ifndef REFUTE_CENSUS_INTRINSICS_H
#define REFUTE_CENSUS_INTRINSICS_H

#include "llvm/IR/IntrinsicInst.h"

namespace refute {

/// Whether \p Call only gives a hint, so that its result is its first argument.
/// There is one thread, so that holds for the address of its variables too.
inline bool returnsFirstArgument(const llvm::IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case llvm::Intrinsic::annotation:
  case llvm::Intrinsic::arithmetic_fence:
  case llvm::Intrinsic::expect:
  case llvm::Intrinsic::expect_with_probability:
  case llvm::Intrinsic::launder_invariant_group:
  case llvm::Intrinsic::ptr_annotation:
  case llvm::Intrinsic::strip_invariant_group:
  case llvm::Intrinsic::threadlocal_address:
    return true;
  default:
    return false;
  }
}

} // namespace refute

#endif // REFUTE_CENSUS_INTRINSICS_H

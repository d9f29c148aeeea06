//===- Buffers.h - A pointer argument with its length -----------*- C++ -*-===//

#ifndef REFUTE_CENSUS_BUFFERS_H
#define REFUTE_CENSUS_BUFFERS_H

#include "llvm/IR/Function.h"

namespace refute {

/// A pointer argument that holds so many elements, and no more.
struct BufferArgument {
  unsigned ArgNo = 0;
  /// The argument that counts them; negative if none does.
  int CountArgNo = -1;
  /// Bytes in each.
  uint64_t Unit = 1;
  /// Bytes that it holds whatever the count.
  uint64_t Least = 0;
  bool IsCountSigned = false;
  /// Whether the source says so. If not, the function's own tests do.
  bool IsDeclared = false;
};

/// The buffers that the declaration of \p F names.
llvm::SmallVector<BufferArgument, 0> declaredBuffers(const llvm::Function &F);

/// Whether \p A is declared to point to constant bytes, which are then as much
/// an input as a number is. It says nothing of how many there are.
bool pointsToBytes(const llvm::Argument &A);

} // namespace refute

#endif // REFUTE_CENSUS_BUFFERS_H

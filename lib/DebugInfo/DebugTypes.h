//===- DebugTypes.h - Source types from debug information -------*- C++ -*-===//

#ifndef REFUTE_LIB_DEBUGINFO_DEBUGTYPES_H
#define REFUTE_LIB_DEBUGINFO_DEBUGTYPES_H

#include "refute/Basic/Source.h"
#include "llvm/ADT/DenseMap.h"

#include <deque>

namespace llvm {
class DataLayout;
class DIType;
class Type;
} // namespace llvm

namespace refute {

/// Owns the source types of one module.
class DebugTypes {
public:
  /// Null for `void`.
  const SourceType *of(const llvm::DIType *Type);
  /// A guess at the type of a value without debug information.
  const SourceType *of(llvm::Type &Type, const llvm::DataLayout &Layout,
                       bool IsSigned);

private:
  /// The type of \p Type, which may not be filled in yet.
  const SourceType *reserve(const llvm::DIType *Type);
  void fill(SourceType &Result, const llvm::DIType &Type);
  void fillArray(SourceType &Result, const llvm::DIType &Array);

  std::deque<SourceType> Storage;
  llvm::DenseMap<const llvm::DIType *, SourceType *> Known;
  llvm::SmallVector<const llvm::DIType *> Unfilled;
};

} // namespace refute

#endif // REFUTE_LIB_DEBUGINFO_DEBUGTYPES_H

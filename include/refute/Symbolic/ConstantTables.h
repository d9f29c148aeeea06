//===- ConstantTables.h - Constant arrays as lookup tables ------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_CONSTANTTABLES_H
#define REFUTE_SYMBOLIC_CONSTANTTABLES_H

#include "refute/Logic/Term.h"
#include "llvm/IR/Constant.h"
#include "llvm/IR/DataLayout.h"
#include <map>

namespace refute {

/// Keeps the tables that the runs of one program read at a variable index.
class ConstantTables {
public:
  /// The integers of \p Bits bits in \p Data, at \p Start and at every \p
  /// Stride bytes after it. Null if there are too many, or some are addresses.
  const LookupTable *get(const llvm::Constant &Data, uint64_t Start,
                         uint64_t Stride, unsigned Bits,
                         const llvm::DataLayout &Layout);

private:
  std::map<std::tuple<const llvm::Constant *, uint64_t, uint64_t, unsigned>,
           std::optional<LookupTable>>
      Tables;
};

/// What \p Data holds at \p Offset, or null if that can't be told.
const llvm::Constant *constantAt(const llvm::Constant &Data, uint64_t Offset,
                                 llvm::Type *As,
                                 const llvm::DataLayout &Layout);

} // namespace refute

#endif // REFUTE_SYMBOLIC_CONSTANTTABLES_H

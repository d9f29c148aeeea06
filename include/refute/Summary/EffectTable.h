//===- EffectTable.h - The effects of each function -------------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_EFFECTTABLE_H
#define REFUTE_SUMMARY_EFFECTTABLE_H

#include "refute/Summary/ModuleResolver.h"
#include "refute/Symbolic/Effects.h"
#include <memory>

namespace refute {

/// The effects of the functions of a program, each computed once, on demand and
/// callees first.
class EffectTable {
public:
  /// \p Resolver may be null.
  EffectTable(Program &P, ModuleResolver *Resolver);
  ~EffectTable();

  /// The effects of calling \p F, which may be a declaration, or null if its
  /// body is unknown or modelled. Loads no other module.
  const Effects *of(const llvm::Function &F);

private:
  struct Storage;
  std::unique_ptr<Storage> Table;
};

} // namespace refute

#endif // REFUTE_SUMMARY_EFFECTTABLE_H

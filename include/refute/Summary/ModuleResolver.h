//===- ModuleResolver.h - Finds callees in other modules --------*- C++ -*-===//

#ifndef REFUTE_SUMMARY_MODULERESOLVER_H
#define REFUTE_SUMMARY_MODULERESOLVER_H

#include "refute/Census/LinkedModules.h"
#include "llvm/IR/Function.h"

namespace refute {

struct Effects;

/// The other modules of the program, and what their scans have recorded.
/// Without one, the engine sees its own module only.
class ModuleResolver : public LinkedModules {
public:
  /// The effects of the function that \p Declaration resolves to, if they are
  /// known without loading it; else null.
  virtual const Effects *effects(const llvm::Function & /*Declaration*/) {
    return nullptr;
  }

  /// Whether the scan covers several modules, and one that is built into the
  /// same target as \p Definition calls it or takes its address. Its own module
  /// counts, but its own body does not.
  virtual bool isUsedInTarget(const llvm::Function & /*Definition*/) {
    return false;
  }

  /// Whether such a module defines, in C++, a function that a header declares
  /// with C linkage.
  virtual bool targetHasCInterface(const llvm::Function & /*Definition*/) {
    return false;
  }
};

} // namespace refute

#endif // REFUTE_SUMMARY_MODULERESOLVER_H

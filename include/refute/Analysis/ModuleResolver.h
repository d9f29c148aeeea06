//===- ModuleResolver.h - Finds callees in other modules --------*- C++ -*-===//

#ifndef REFUTE_ANALYSIS_MODULERESOLVER_H
#define REFUTE_ANALYSIS_MODULERESOLVER_H

namespace llvm {
class Function;
class GlobalValue;
class Module;
} // namespace llvm

namespace refute {

struct Effects;
class Host;

/// Finds what other modules of the program define. Without one, the engine sees
/// its own module only.
class ModuleResolver {
public:
  virtual ~ModuleResolver();

  /// The one definition that the program links \p Declaration to, or null if
  /// there is none or there could be several. It lives as long as the resolver,
  /// in the context of \p Declaration, and is lowered as the asking module is.
  virtual const llvm::GlobalValue *
  resolve(const llvm::GlobalValue &Declaration) = 0;

  /// The effects of the function that \p Declaration resolves to, if they are
  /// known without loading it; else null.
  virtual const Effects *effects(const llvm::Function & /*Declaration*/) {
    return nullptr;
  }

  /// The source facts of a module that `resolve` led to.
  virtual Host &host(const llvm::Module &M) = 0;
};

} // namespace refute

#endif

//===- LinkedModules.h - The other modules of the program -------*- C++ -*-===//

#ifndef REFUTE_CENSUS_LINKEDMODULES_H
#define REFUTE_CENSUS_LINKEDMODULES_H

#include "llvm/IR/GlobalValue.h"
#include "llvm/IR/Module.h"

namespace refute {

class Host;

/// Finds what other modules of the program define.
class LinkedModules {
public:
  virtual ~LinkedModules();

  /// The one definition that the program links \p Declaration to, or null if
  /// there is none or there could be several. It lives as long as this object,
  /// in the context of \p Declaration, and is lowered as the asking module is.
  virtual const llvm::GlobalValue *
  resolve(const llvm::GlobalValue &Declaration) = 0;

  /// The source facts of a module that `resolve` led to.
  virtual Host &host(const llvm::Module &M) = 0;

  /// Whether another module has code that runs before `main`.
  virtual bool hasConstructors() { return false; }
  /// Whether some module is listed under one of the keys of a Record, or if the
  /// modules at hand can't be taken for the whole program.
  virtual bool mayBeListed(llvm::StringRef /*Key*/) { return true; }
  /// Those modules, with all their bodies, in \p Context. None if there are
  /// more than \p Most, or one can't be read.
  virtual std::vector<const llvm::Module *>
  listedUnder(llvm::StringRef /*Key*/, size_t /*Most*/,
              llvm::LLVMContext & /*Context*/) {
    return {};
  }
};

} // namespace refute

#endif // REFUTE_CENSUS_LINKEDMODULES_H

//===- StoredModule.h - A module from the store -----------------*- C++ -*-===//

#ifndef REFUTE_STORE_STOREDMODULE_H
#define REFUTE_STORE_STOREDMODULE_H

#include "refute/Store/Unit.h"
#include "llvm/ADT/DenseSet.h"

namespace refute {

/// A host that gives the answers that a unit's front end gave, or null if
/// \p Facts is damaged. The bytes must outlive it.
std::unique_ptr<Host> createStoredHost(llvm::StringRef Facts);

/// The code and source facts of a unit, which must outlive it.
class StoredModule {
public:
  /// Reads no body yet.
  static llvm::Expected<StoredModule> load(const Unit &U,
                                           llvm::LLVMContext &Context);
  StoredModule(StoredModule &&) noexcept;
  ~StoredModule();

  llvm::Module &module() { return *M; }
  Host &host() { return *Facts; }

  /// Reads every body. Call either this or `materialize`.
  llvm::Error materializeAll();
  /// Reads the bodies that \p G can lead to within the module.
  llvm::Error materialize(llvm::GlobalValue &G);

private:
  StoredModule(std::unique_ptr<llvm::Module> M, std::unique_ptr<Host> Facts);

  std::unique_ptr<llvm::Module> M;
  std::unique_ptr<Host> Facts;
  llvm::DenseSet<const llvm::Constant *> Reached;
};

} // namespace refute

#endif // REFUTE_STORE_STOREDMODULE_H

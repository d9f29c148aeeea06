//===- SymbolTable.h - What each module defines -----------------*- C++ -*-===//

#ifndef REFUTE_EK9_SYMBOLTABLE_H
#define REFUTE_EK9_SYMBOLTABLE_H

#include "refute/EK9/AST.h"

namespace refute::ek9 {

/// The symbols of all modules, each of which may span several files. A module
/// that was not given, or only in part, is no error: what it would define is
/// opaque.
class SymbolTable {
public:
  /// Returns false if the module has another symbol of that name.
  bool define(const Construct &C);
  /// Lets module \p From use \p Target without its module's name. Returns false
  /// if the name means something else there.
  bool reference(llvm::StringRef From, QualifiedName Target);

  /// What \p Name means in module \p From, or null.
  const Construct *lookUp(llvm::StringRef From, QualifiedName Name) const;
  /// Whether \p Name is known to belong to some other module.
  bool isImported(llvm::StringRef From, QualifiedName Name) const;

  /// The type that \p Name means inside \p Context.
  Type type(const TypeName &Name, const Construct &Context) const;

private:
  struct ModuleScope {
    llvm::StringMap<const Construct *> Symbols;
    /// The module of each name that is referenced.
    llvm::StringMap<llvm::StringRef> References;
  };

  llvm::StringRef moduleOf(llvm::StringRef From, QualifiedName Name) const;

  llvm::StringMap<ModuleScope> Modules;
};

} // namespace refute::ek9

#endif // REFUTE_EK9_SYMBOLTABLE_H

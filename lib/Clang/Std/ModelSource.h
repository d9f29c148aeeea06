//===- ModelSource.h - Has Clang read the models ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_STD_MODELSOURCE_H
#define REFUTE_LIB_CLANG_STD_MODELSOURCE_H

#include "Classes.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringSet.h"

namespace refute {

/// The files of the folder `Models`, each of which is parsed when it is first
/// needed. Diagnostics must be suppressed, and the consumers that generate code
/// must not hear of what this declares.
class ModelSource {
public:
  ModelSource(clang::Sema &Actions, const CxxClasses &Classes)
      : Actions(Actions), Classes(Classes) {}

  /// The complete type `__refute::Name<Argument>`, or null.
  clang::QualType instantiate(llvm::StringRef Name, clang::QualType Argument);

  /// The type of a node. Some model has been loaded.
  clang::QualType link() const;

  /// Parses what the model of \p Class needs.
  void load(const CxxClass &Class);

  /// Whether \p D is a part of a model.
  bool contains(const clang::Decl &D) const;

private:
  void parse(llvm::StringRef File, llvm::StringRef Text);

  clang::Sema &Actions;
  const CxxClasses &Classes;
  llvm::StringSet<> Parsed;
  /// Whether some file did not compile, as a pragma of the user's might cause.
  bool IsBroken = false;
  /// Null until a file is parsed.
  clang::NamespaceDecl *Namespace = nullptr;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_STD_MODELSOURCE_H

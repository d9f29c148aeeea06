//===- Substitution.h - Puts models in the library's place ------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_STD_SUBSTITUTION_H
#define REFUTE_LIB_CLANG_STD_SUBSTITUTION_H

#include "../Generator.h"
#include "ModelSource.h"
#include "llvm/ADT/MapVector.h"

namespace refute {

/// Generates code in rounds. In each, the members of the library that the
/// module has come to name are bound to their models, which may name more.
class Substitution {
public:
  /// Runs some work of Sema's, and then adds to the definitions what Sema has
  /// announced meanwhile.
  using SemaAccess = llvm::function_ref<void(llvm::function_ref<void()>)>;

  Substitution(clang::Sema &Actions, Generator &Lowered,
               const Definitions &Unit)
      : Actions(Actions), Lowered(Lowered), Unit(Unit),
        Classes(Lowered.classes()), Models(Actions, Classes) {}
  Substitution(const Substitution &) = delete;
  Substitution &operator=(const Substitution &) = delete;
  ~Substitution() { showBodies(); }

  /// Fills the generator's module.
  void run(SemaAccess WithSema);

private:
  void hideBodies();
  void showBodies();
  bool mustBeReplaced(const clang::FunctionDecl &F);
  const clang::FunctionDecl *declOf(const llvm::Function &F) const;
  llvm::SmallVector<const clang::FunctionDecl *> newlyNamed();
  void bind(const clang::FunctionDecl &F);
  void replaceBodies();
  void forgetConstantStrings();

  clang::Sema &Actions;
  Generator &Lowered;
  const Definitions &Unit;
  CxxClasses &Classes;
  ModelSource Models;

  /// The bodies that the generator is not to see.
  llvm::MapVector<clang::FunctionDecl *, clang::Stmt *> Hidden;
  /// How many of the definitions' events and used functions have been seen.
  size_t SeenEvents = 0, SeenUsed = 0;
  llvm::DenseSet<const llvm::Function *> SeenSymbols;
  /// For each function that may have a model, what calls that; null if it has
  /// none.
  llvm::DenseMap<const clang::FunctionDecl *, clang::FunctionDecl *> Twins;
  unsigned Bound = 0;
  /// Those that keep the library's code, though their class is replaced.
  llvm::DenseSet<const clang::FunctionDecl *> Kept;
  /// Those that did not compile.
  llvm::DenseSet<const clang::FunctionDecl *> Broken;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_STD_SUBSTITUTION_H

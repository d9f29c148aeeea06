//===- Flattener.h - Inlines the library's small functions ------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_STD_FLATTENER_H
#define REFUTE_LIB_CLANG_STD_FLATTENER_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class AllocaInst;
} // namespace llvm

namespace refute {

/// The library reaches a field through half a dozen calls, and each run would
/// have to make them all. This turns such a function into a few instructions,
/// and puts those in the place of its calls. It adds no branch to a caller.
class Flattener {
public:
  /// Only functions that \p MayChange accepts are simplified or inlined.
  explicit Flattener(std::function<bool(const llvm::Function &)> MayChange);

  /// Inlines what can be into \p F, and promotes its variables. Returns whether
  /// \p F can then be inlined itself.
  bool flatten(llvm::Function &F);

  /// Replaces \p Call by the body of its callee, which `flatten` has accepted.
  /// The instructions get the location of the call. The caller is then in need
  /// of `tidy`.
  static void inlineCall(llvm::CallBase &Call);

  /// Removes the landing pads that are no longer used.
  static void tidy(llvm::Function &F);

  /// Lets mem2reg promote \p Local, a struct of one pointer, if no call is
  /// given its address.
  static void unwrap(llvm::AllocaInst &Local);

private:
  std::function<bool(const llvm::Function &)> MayChange;
  llvm::FunctionAnalysisManager Analyses;
  llvm::DenseMap<const llvm::Function *, bool> IsFlat;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_STD_FLATTENER_H

//===- DisabledAsserts.h - Asserts that are switched off --------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_DISABLEDASSERTS_H
#define REFUTE_LIB_CLANG_DISABLEDASSERTS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace clang {
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace llvm {
class Function;
} // namespace llvm

namespace refute {

/// The uses of asserting macros, in the user's code, that this build has
/// switched off.
class DisabledAsserts {
public:
  struct Assert {
    /// Where the outermost macro around it is used.
    clang::SourceLocation Loc;
    /// The identifiers in its arguments.
    llvm::SmallVector<llvm::StringRef, 4> Names;
    /// Whether it may come back without `NDEBUG`.
    bool FollowsNDebug = false;
  };

  /// Collects the asserts of \p PP from now on.
  void watch(clang::Preprocessor &PP);

  /// Those in the body of \p F.
  llvm::ArrayRef<Assert> in(const clang::FunctionDecl &F);

  bool empty() const { return Found.empty(); }

private:
  std::vector<Assert> Found;
  size_t Sorted = 0;
};

/// Where each of \p Asserts stood in \p F, hands the variables that it names to
/// an unknown function, so that the engine leaves alone what they decide. The
/// locals of \p F must have kept their names.
void standIn(llvm::ArrayRef<DisabledAsserts::Assert> Asserts,
             const clang::SourceManager &SM, llvm::Function &F);

} // namespace refute

#endif // REFUTE_LIB_CLANG_DISABLEDASSERTS_H

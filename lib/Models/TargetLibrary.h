//===- TargetLibrary.h - The C library of a target --------------*- C++ -*-===//

#ifndef REFUTE_MODELS_TARGETLIBRARY_H
#define REFUTE_MODELS_TARGETLIBRARY_H

#include "llvm/IR/Module.h"

namespace refute {

/// Cygwin counts as Windows, but follows POSIX.
inline bool usesWindowsLibrary(const llvm::Module &M) {
  const llvm::Triple &Target = M.getTargetTriple();
  return Target.isOSWindows() && !Target.isWindowsCygwinEnvironment();
}

inline unsigned intBits(const llvm::Module &M) {
  return std::min(M.getDataLayout().getPointerSizeInBits(), 32U);
}

inline unsigned longBits(const llvm::Module &M) {
  return usesWindowsLibrary(M)
             ? 32
             : std::max(M.getDataLayout().getPointerSizeInBits(), 32U);
}

inline int64_t randMax(const llvm::Module &M) {
  bool IsShort = usesWindowsLibrary(M) || M.getTargetTriple().isOSSolaris();
  return llvm::maxIntN(IsShort ? 16 : intBits(M));
}

} // namespace refute

#endif // REFUTE_MODELS_TARGETLIBRARY_H

//===- CrashGuard.h - Keeps a crash from failing the compile ----*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_CRASHGUARD_H
#define REFUTE_LIB_CLANG_CRASHGUARD_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace refute {

/// Runs \p Work, and returns false if that crashed. Clang's generator may crash
/// on a function that the real compile never emits, and so may refute itself.
bool survives(llvm::function_ref<void()> Work);

} // namespace refute

#endif // REFUTE_LIB_CLANG_CRASHGUARD_H

//===- CrashGuard.cpp - Keeps a crash from failing the compile ------------===//

#include "CrashGuard.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <algorithm>
#include <sys/resource.h>

/// Nothing recovers from an overflow of the stack, and Clang's generator takes
/// more of it than its parser does. Linux keeps this much free below the stack.
static void allowDeepStack() {
  constexpr rlim_t Bytes = 120 << 20;
  rlimit Limit;
  if (getrlimit(RLIMIT_STACK, &Limit) != 0 || Limit.rlim_cur >= Bytes)
    return;
  Limit.rlim_cur = std::min(Bytes, Limit.rlim_max);
  setrlimit(RLIMIT_STACK, &Limit);
}

bool refute::survives(llvm::function_ref<void()> Work) {
  allowDeepStack();
  llvm::CrashRecoveryContext::Enable();
  return llvm::CrashRecoveryContext().RunSafely(Work);
}

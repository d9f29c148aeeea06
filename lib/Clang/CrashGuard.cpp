//===- CrashGuard.cpp - Keeps a crash from failing the compile ------------===//

#include "CrashGuard.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <algorithm>
#include <sys/resource.h>

bool refute::survives(llvm::function_ref<void()> Work) {
  // Nothing recovers from an overflow of the stack, and Clang's generator takes
  // more of it than its parser does. Linux keeps this much free for it.
  constexpr rlim_t StackBytes = 120 << 20;
  rlimit Usual = {};
  getrlimit(RLIMIT_STACK, &Usual);
  rlimit Deep = {std::clamp(StackBytes, Usual.rlim_cur, Usual.rlim_max),
                 Usual.rlim_max};
  setrlimit(RLIMIT_STACK, &Deep);
  llvm::CrashRecoveryContext::Enable();
  bool HasEnded = llvm::CrashRecoveryContext().RunSafely(Work);
  setrlimit(RLIMIT_STACK, &Usual);
  return HasEnded;
}

//===- msan.c - Failures that MemorySanitizer sees ------------------------===//

#include "harness.h"
#include "sanitizer.h"
#include <sanitizer/msan_interface.h>

const char *__msan_default_options(void) {
  return "handle_segv=0:handle_sigfpe=0";
}

void __wrap___msan_warning_noreturn(void) { fail(Uninit, LastLine); }

void markFresh(void *Start, size_t Size) { __msan_poison(Start, Size); }

void abandonFrames(void *Start, size_t Size) { __msan_unpoison(Start, Size); }

void dependOn(const void *Start, size_t Size) {
  if (__msan_test_shadow(Start, Size) >= 0)
    fail(Uninit, LastLine);
}

void touch(const void *Start, size_t Size) {
  dependOn(&Start, sizeof Start);
  dependOn(&Size, sizeof Size);
}

// It does not know which memory may be used.
void markUnusable(void *Start, size_t Size) {}
void resetSanitizer(void) {}

//===- asan.c - Failures that AddressSanitizer and UBSan see --------------===//

#include "harness.h"
#include "sanitizer.h"
#include <assert.h>
#include <sanitizer/asan_interface.h>
#include <stdint.h>

const char *__asan_default_options(void) {
  return "detect_leaks=0:handle_segv=0:handle_sigfpe=0";
}

//===--- Reports ----------------------------------------------------------===//

/// How the data of each of UBSan's handlers begins.
struct Location {
  const char *File;
  uint32_t Line, Column;
};

#define ON_UBSAN(Name, Action, Kind)                                           \
  void __wrap___ubsan_handle_##Name(const struct Location *At, uintptr_t Left, \
                                    uintptr_t Right) {                         \
    Action(Kind, At->Line);                                                    \
  }
ON_UBSAN(divrem_overflow, fail, Right ? DivOverflow : DivZero)
ON_UBSAN(shift_out_of_bounds, fail, Shift)
ON_UBSAN(out_of_bounds, fail, Bounds)
ON_UBSAN(add_overflow, noteOverflow, Overflow)
ON_UBSAN(sub_overflow, noteOverflow, Overflow)
ON_UBSAN(mul_overflow, noteOverflow, Overflow)
ON_UBSAN(negate_overflow, noteOverflow, Overflow)
ON_UBSAN(float_cast_overflow, noteOverflow, Conversion)

/// Whether \p Address is in a variable whose scope or function has ended.
static int isOutOfScope(const void *Address) {
  enum { AfterReturn = 0xf5, AfterScope = 0xf8 };
  size_t Scale, Offset;
  __asan_get_shadow_mapping(&Scale, &Offset);
  uint8_t Shadow = *(uint8_t *)(((size_t)Address >> Scale) + Offset);
  return Shadow == AfterReturn || Shadow == AfterScope;
}

static void failAt(const void *Address) {
  fail(isReleased(Address) || isOutOfScope(Address) ? Lifetime : Bounds,
       LastLine);
}

#define ON_BAD_ACCESS(Size)                                                    \
  void __wrap___asan_report_load##Size(void *Address) { failAt(Address); }     \
  void __wrap___asan_report_store##Size(void *Address) { failAt(Address); }
ON_BAD_ACCESS(1)
ON_BAD_ACCESS(2)
ON_BAD_ACCESS(4)
ON_BAD_ACCESS(8)
ON_BAD_ACCESS(16)
ON_BAD_ACCESS(_n)

/// An assertion of libstdc++.
void __wrap__ZSt21__glibcxx_assert_failPKciS0_S0_(void) { failBounds(); }

// What the compiler makes of copies, and of the library's builtins.
void *__wrap___asan_memcpy(void *To, const void *From, size_t Size) {
  return checkedMove(To, From, Size);
}
void *__wrap___asan_memmove(void *To, const void *From, size_t Size) {
  return checkedMove(To, From, Size);
}
void *__wrap___asan_memset(void *To, int Byte, size_t Size) {
  return checkedMemset(To, Byte, Size);
}

//===--- Usable memory ----------------------------------------------------===//

void markFresh(void *Start, size_t Size) {
  __asan_unpoison_memory_region(Start, Size);
}

void markUnusable(void *Start, size_t Size) {
  __asan_poison_memory_region(Start, Size);
}

/// A red zone comes before `Capacity` bytes.
void touch(const void *Start, size_t Size) {
  void *Bad = __asan_region_is_poisoned((void *)Start,
                                        Size < Capacity ? Size : Capacity);
  if (Bad)
    failAt(Bad);
}

void dependOn(const void *Start, size_t Size) {}

struct Fence raiseFence(void *Record, size_t Size, void *Member,
                        size_t Length) {
  assert((size_t)Member % 8 == 0);
  __asan_poison_memory_region(Record, Size);
  __asan_unpoison_memory_region(Member, Length);
  return (struct Fence){Record, Size};
}

void lowerFence(struct Fence *F) {
  __asan_unpoison_memory_region(F->Record, F->Size);
}

//===--- Stack frames -----------------------------------------------------===//
//
// To see a use after return, a function keeps its variables in a frame that it
// asks for. ASan's own frames are lost to a jump, so they come from here: a
// ring for each size, in which a frame stays unusable until its turn comes.

enum { LeastFrame = 64, FrameSizes = 11, RingSize = 1 << 20 };

static _Alignas(4096) char Rings[FrameSizes][RingSize];
static uint8_t IsInUse[FrameSizes][RingSize / LeastFrame];
static size_t Turns[FrameSizes];

static void *takeFrame(int Class) {
  size_t Size = (size_t)LeastFrame << Class, Count = RingSize / Size, Slot;
  // In the first round, what is marked in use is left from an earlier run.
  do
    Slot = Turns[Class]++ % Count;
  while (Turns[Class] > Count && IsInUse[Class][Slot]);
  IsInUse[Class][Slot] = 1;
  char *Frame = Rings[Class] + Slot * Size;
  markFresh(Frame, Size);
  // On return, the function clears the byte that the last word points to.
  ((uint8_t **)(Frame + Size))[-1] = &IsInUse[Class][Slot];
  return Frame;
}

#define FRAME_OF_CLASS(Class)                                                  \
  void *__wrap___asan_stack_malloc_always_##Class(void) {                      \
    return takeFrame(Class);                                                   \
  }
FRAME_OF_CLASS(0)
FRAME_OF_CLASS(1)
FRAME_OF_CLASS(2)
FRAME_OF_CLASS(3)
FRAME_OF_CLASS(4)
FRAME_OF_CLASS(5)
FRAME_OF_CLASS(6)
FRAME_OF_CLASS(7)
FRAME_OF_CLASS(8)
FRAME_OF_CLASS(9)
FRAME_OF_CLASS(10)

void abandonFrames(void *Start, size_t Size) { markFresh(Start, Size); }

/// Spares a system call for each failure. Both ways to leave a frame early,
/// `fail` and `throw`, clear its red zones anyway.
void __wrap___asan_handle_no_return(void) {}

void resetSanitizer(void) {
  for (int Class = 0; Class != FrameSizes; ++Class)
    Turns[Class] = 0;
}

//===- sanitizer.h - What the harness needs of a sanitizer --------*- C -*-===//
//
// A program is linked with either asan.c or msan.c. A sanitizer can't go on
// after a report, so the linker's --wrap sends each one there, and the run ends
// with a jump.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_UTILS_MEASURE_DIFFERENTIAL_RUNTIME_SANITIZER_H
#define REFUTE_UTILS_MEASURE_DIFFERENTIAL_RUNTIME_SANITIZER_H

#include <stddef.h>

enum Check {
  None,
  DivZero,
  DivOverflow,
  Overflow,
  Conversion,
  Shift,
  Bounds,
  Null,
  Lifetime,
  Uninit,
  Assert,
  Require,
  Excluded
};

/// No object is as large as this.
enum { Capacity = 1 << 19 };

//===--- Given by the harness ---------------------------------------------===//

/// Ends the run.
__attribute__((noreturn)) void fail(enum Check Kind, int Line);
/// The run goes on, unless overflows count as failures.
void noteOverflow(enum Check Kind, int Line);
/// Whether \p Address is in a block that has been released.
int isReleased(const void *Address);
/// -1 unless \p Address is in a block that has not been released.
long sizeOfBlock(const void *Address);
/// Forgets every block.
void resetHeap(void);
void resetStream(void);

//===--- Given by the sanitizer -------------------------------------------===//

/// Makes memory usable, with no value set.
void markFresh(void *Start, size_t Size);
void markUnusable(void *Start, size_t Size);
/// Forgets the stack frames that a jump leaves behind.
void abandonFrames(void *Start, size_t Size);
void resetSanitizer(void);
/// Fails unless a library function may read or write these bytes.
void touch(const void *Start, size_t Size);
/// Fails unless their values are set.
void dependOn(const void *Start, size_t Size);

#endif

//===- heap.c - The heap, as generated code sees it -----------------------===//
//
// A sanitizer's allocator is slow, and can't go on after a report. So blocks
// come from an arena, with a red zone on both sides. Within a run no memory is
// used twice, and `realloc` always moves.
//
//===----------------------------------------------------------------------===//

#include "harness.h"
#include "sanitizer.h"
#include <assert.h>
#include <string.h>

enum { RedZone = 64, ArenaSize = 1 << 25 };

/// What has to release a block.
enum Family { Free, Delete, DeleteArray, Released };

static _Alignas(RedZone) char Arena[ArenaSize];
static size_t ArenaUsed, BlockCount;
static int UntilRefusal;
static struct Block {
  char *Start;
  size_t Size;
  enum Family Family;
} Blocks[ArenaSize / RedZone];

static void *allocate(size_t Size, enum Family Family) {
  if (Family == Free && --UntilRefusal == 0)
    return NULL;
  char *Start = Arena + ArenaUsed + RedZone;
  ArenaUsed += (Size / RedZone + 2) * RedZone;
  assert(Size < Capacity && ArenaUsed + RedZone <= ArenaSize);
  Blocks[BlockCount++] = (struct Block){Start, Size, Family};
  // Under ASan, every run of an input finds the same bytes.
  markFresh(Start, Size);
  memset(Start, 0xbe, Size);
  markFresh(Start, Size);
  return Start;
}

/// The block that \p Address is in or just behind, if any.
static struct Block *blockAt(const char *Address) {
  for (size_t I = BlockCount; I--;)
    if (Blocks[I].Start <= Address)
      return Address <= Blocks[I].Start + Blocks[I].Size ? &Blocks[I] : NULL;
  return NULL;
}

static struct Block *releasable(void *Start, enum Family Family) {
  struct Block *B = blockAt(Start);
  if (!B || B->Start != Start || B->Family != Family)
    fail(Lifetime, LastLine);
  return B;
}

static void release(void *Start, enum Family Family) {
  if (!Start)
    return;
  struct Block *B = releasable(Start, Family);
  B->Family = Released;
  markUnusable(Start, (B->Size / RedZone + 1) * RedZone);
}

int isReleased(const void *Address) {
  struct Block *B = blockAt(Address);
  return B && B->Family == Released;
}

long sizeOfBlock(const void *Address) {
  struct Block *B = blockAt(Address);
  return B && B->Family != Released ? B->Size : -1;
}

void refuseAllocation(int Number) { UntilRefusal = Number; }

void *checkedMalloc(size_t Size) { return allocate(Size, Free); }

void *checkedCalloc(size_t Count, size_t Size) {
  void *New = allocate(Count * Size, Free);
  return New ? memset(New, 0, Count * Size) : NULL;
}

void *checkedRealloc(void *Old, size_t Size) {
  size_t Kept = Old ? releasable(Old, Free)->Size : 0;
  void *New = allocate(Size, Free);
  if (!New)
    return NULL;
  memcpy(New, Old, Kept < Size ? Kept : Size);
  release(Old, Free);
  return New;
}

void checkedFree(void *Block) { release(Block, Free); }

// `new`, `new[]`, `delete` and `delete[]`; the last two also with a size. They
// replace the library's own, so that it agrees with its inline functions.
void *_Znwm(size_t Size) { return allocate(Size, Delete); }
void *_Znam(size_t Size) { return allocate(Size, DeleteArray); }
void _ZdlPv(void *Block) { release(Block, Delete); }
void _ZdlPvm(void *Block, size_t Size) { release(Block, Delete); }
void _ZdaPv(void *Block) { release(Block, DeleteArray); }
void _ZdaPvm(void *Block, size_t Size) { release(Block, DeleteArray); }

__attribute__((constructor)) static void setUp(void) {
  markUnusable(Arena, ArenaSize);
}

void resetHeap(void) {
  if (ArenaUsed)
    markUnusable(Arena, ArenaUsed);
  ArenaUsed = BlockCount = 0;
}

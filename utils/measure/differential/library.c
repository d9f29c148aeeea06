//===- library.c - The C library, as generated code sees it ---------------===//
//
// ASan's interceptors and allocator can't go on after a report, and are slow.
// So each function here asks ASan about exactly the bytes that the call reads
// or writes, and leaves the work to the real library. Blocks come from an
// arena, with a red zone on both sides, and an allocation never fails.
//
//===----------------------------------------------------------------------===//

#define _GNU_SOURCE
#include "harness.h"
#include <assert.h>
#include <sanitizer/asan_interface.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <string.h>

enum { RedZone = 64, Capacity = 1 << 19 };

static _Alignas(RedZone) char Arena[1 << 24];
static size_t ArenaUsed;
static char Scratch[Capacity];
static struct {
  char Bytes[Capacity];
  size_t Size, Position;
  int HasEnded;
} Stream;

static size_t smaller(size_t A, size_t B) { return A < B ? A : B; }

/// No object is as large as `Capacity`, so a red zone comes before that.
static void touch(const void *Start, size_t Size) {
  if (__asan_region_is_poisoned((void *)Start, smaller(Size, Capacity)))
    failBounds();
}

//===--- Blocks -----------------------------------------------------------===//

void *checkedRealloc(void *Old, size_t Size) {
  char *Block = Arena + ArenaUsed + RedZone;
  ArenaUsed += (Size / RedZone + 2) * RedZone;
  assert(Size < Capacity && ArenaUsed + RedZone <= sizeof Arena);
  __asan_unpoison_memory_region(Block, Size);
  ((size_t *)Block)[-1] = Size;
  memset(Block, 0xbe, Size);
  if (Old)
    memcpy(Block, Old, smaller(((size_t *)Old)[-1], Size));
  return Block;
}

void *checkedCalloc(size_t Count, size_t Size) {
  return memset(checkedRealloc(NULL, Count * Size), 0, Count * Size);
}

/// `new[]` and `delete[]`.
void *__wrap__Znam(size_t Size) { return checkedRealloc(NULL, Size); }
void __wrap__ZdaPv(void *Block) {}

char *makeText(int Length) {
  return memset(checkedCalloc(Length + 1, 1), 'x', Length);
}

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

//===--- Bytes and strings ------------------------------------------------===//

void *checkedMove(void *To, const void *From, size_t Size) {
  touch(From, Size);
  touch(To, Size);
  return memmove(To, From, Size);
}

void *checkedMemset(void *To, int Byte, size_t Size) {
  touch(To, Size);
  return memset(To, Byte, Size);
}

int checkedMemcmp(const void *Left, const void *Right, size_t Size) {
  touch(Left, Size);
  touch(Right, Size);
  return memcmp(Left, Right, Size);
}

static size_t lengthUpTo(const char *Text, size_t Limit) {
  size_t Length = 0;
  for (; Length < Limit; ++Length) {
    if (__asan_address_is_poisoned(Text + Length))
      failBounds();
    if (!Text[Length])
      break;
  }
  return Length;
}

size_t checkedStrlen(const char *Text) { return lengthUpTo(Text, Capacity); }

char *checkedStrchr(const char *Text, int Letter) {
  return memchr(Text, Letter, checkedStrlen(Text) + 1);
}

char *checkedStrcpy(char *To, const char *From) {
  return checkedMove(To, From, checkedStrlen(From) + 1);
}

char *checkedStrncpy(char *To, const char *From, size_t Size) {
  lengthUpTo(From, Size);
  touch(To, Size);
  return strncpy(To, From, Size);
}

char *checkedStrcat(char *To, const char *From) {
  checkedStrcpy(To + checkedStrlen(To), From);
  return To;
}

int checkedSnprintf(char *To, size_t Size, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  int Length = vsnprintf(Scratch, smaller(Size, Capacity), Format, Arguments);
  va_end(Arguments);
  checkedMove(To, Scratch, smaller(Size, Length + 1));
  return Length;
}

div_t checkedDiv(int Dividend, int Divisor) {
  if (!Divisor)
    failDivision();
  return div(Dividend, Divisor);
}

//===--- The stream -------------------------------------------------------===//

void putByte(int Byte) {
  assert(Stream.Size < Capacity - 1);
  Stream.HasEnded |= Byte == EOF;
  if (!Stream.HasEnded)
    Stream.Bytes[Stream.Size++] = Byte;
}

void putZeros(int Count) {
  while (Count--)
    putByte(0);
}

void putNumber(int Number) {
  char Digits[16];
  for (int I = 0, Length = sprintf(Digits, "%d", Number); I < Length; ++I)
    putByte(Digits[I]);
}

void putWord(int Length) {
  if (Length <= 0)
    putByte(Length ? EOF : 0);
  for (int I = 0; I < Length; ++I)
    putByte('x');
}

void cutStream(int Size) {
  Stream.Size = Size < 0 ? 0 : smaller(Stream.Size, Size);
}

static ssize_t readStream(void *Cookie, char *To, size_t Size) {
  Size = smaller(Size, Stream.Size - Stream.Position);
  memcpy(To, Stream.Bytes + Stream.Position, Size);
  Stream.Position += Size;
  return Size;
}

int checkedScan(const char *Text, const char *Format, void *To) {
  int IsWord = Format[strlen(Format) - 1] == 's';
  void *Target = IsWord ? Scratch : To;
  if (Text)
    checkedStrlen(Text);
  int Count = Text ? sscanf(Text, Format, Target) : scanf(Format, Target);
  if (IsWord && Count == 1)
    checkedStrcpy(To, Scratch);
  return Count;
}

char *checkedFgets(char *To, int Size, FILE *In) {
  return fgets(Scratch, Size, In) ? checkedStrcpy(To, Scratch) : NULL;
}

size_t checkedFread(void *To, size_t Size, size_t Count, FILE *In) {
  size_t Got = fread(Scratch, 1, smaller(Size * Count, Capacity), In);
  checkedMove(To, Scratch, Got);
  return Got / Size;
}

//===--- Between runs -----------------------------------------------------===//

__attribute__((constructor)) static void setUp(void) {
  __asan_poison_memory_region(Arena, sizeof Arena);
  stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = readStream});
}

void resetLibrary(void) {
  if (ArenaUsed)
    __asan_poison_memory_region(Arena, ArenaUsed);
  if (Stream.Position)
    __fpurge(stdin);
  clearerr_unlocked(stdin);
  ArenaUsed = Stream.Size = Stream.Position = Stream.HasEnded = 0;
}

//===- library.c - The C library, as generated code sees it ---------------===//
//
// A sanitizer's interceptors can't go on after a report, and are slow. So each
// function here asks about exactly the bytes that the call reads or writes, and
// leaves the work to the real library.
//
//===----------------------------------------------------------------------===//

#define _GNU_SOURCE
#include "harness.h"
#include "sanitizer.h"
#include <assert.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <string.h>

static char Scratch[Capacity];
static struct {
  char Bytes[Capacity];
  size_t Size, Position;
  int HasEnded;
} Stream;

static size_t smaller(size_t A, size_t B) { return A < B ? A : B; }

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

int __real_memcmp(const void *Left, const void *Right, size_t Size);

/// The headers of the C++ library call it too, so a macro would not do.
int __wrap_memcmp(const void *Left, const void *Right, size_t Size) {
  touch(Left, Size);
  touch(Right, Size);
  return __real_memcmp(Left, Right, Size);
}

static size_t lengthUpTo(const char *Text, size_t Limit) {
  size_t Length = 0;
  for (; Length < Limit; ++Length) {
    touch(Text + Length, 1);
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

char *checkedStrdup(const char *Text) {
  char *Copy = checkedMalloc(checkedStrlen(Text) + 1);
  return Copy ? checkedStrcpy(Copy, Text) : NULL;
}

char *makeText(int Length) {
  return memset(checkedCalloc(Length + 1, 1), 'x', Length);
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
    fail(DivZero, LastLine);
  return div(Dividend, Divisor);
}

//===--- The stream -------------------------------------------------------===//

int output(int Value) {
  dependOn(&Value, sizeof Value);
  return Value;
}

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
  stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = readStream});
}

void resetStream(void) {
  if (Stream.Position)
    __fpurge(stdin);
  clearerr_unlocked(stdin);
  Stream.Size = Stream.Position = Stream.HasEnded = 0;
}

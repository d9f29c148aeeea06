//===- harness.h - What generated code shares with the harness ----*- C -*-===//

#ifndef REFUTE_UTILS_MEASURE_DIFFERENTIAL_RUNTIME_HARNESS_H
#define REFUTE_UTILS_MEASURE_DIFFERENTIAL_RUNTIME_HARNESS_H

#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MaxInputs = 8 };

struct Case {
  /// Builds the arguments and the stream from \p Inputs, and makes the call.
  void (*Call)(const int *Inputs);
  int InputCount;
  struct {
    int First, Last;
  } Ranges[MaxInputs];
};

/// All defined by the generated code. A null `Call` ends the cases.
extern const struct Case Cases[];
extern const int LineCount;
extern char Reached[];
extern int LastLine;

#define TRACE(Line) (Reached[Line] = 1, LastLine = (Line))

/// Begins the body of a function or a loop. When that ends, the last line is
/// again that of the call, or of the loop's head.
#define FRAME                                                                  \
  __attribute__((cleanup(restoreLine))) const int OuterLine = LastLine
void restoreLine(const int *Line);

/// These end the run.
__attribute__((noreturn)) void failAssert(int Line);
__attribute__((noreturn)) void failBounds(void);
__attribute__((noreturn)) void checkedExit(int Status);

/// A precondition of the C++ library that no hardened build checks.
#define REQUIRE(Condition) ((Condition) ? (void)0 : failBounds())

/// Makes the C allocation with this number fail, counted from 1.
void refuseAllocation(int Number);

/// Append to what `stdin` will deliver. Nothing follows a byte of EOF.
void putByte(int Byte);
void putZeros(int Count);
void putNumber(int Number);
/// Appends a word of \p Length letters: a null byte for 0, and EOF for -1.
void putWord(int Length);
/// Drops what comes after the first \p Size bytes of the stream.
void cutStream(int Size);

/// Returns \p Value, which leaves the program and so has to be set.
int output(int Value);

/// A string of \p Length letters, in a block that has no byte to spare.
char *makeText(int Length);

/// ASan does not see an overrun that stays inside a struct. So from `FENCE` to
/// the end of its scope, all of \p Record but \p Member is a red zone. The
/// member must begin at a multiple of 8 bytes.
struct Fence {
  void *Record;
  size_t Size;
};
struct Fence raiseFence(void *Record, size_t Size, void *Member, size_t Length);
void lowerFence(struct Fence *F);
#define FENCE(Name, Record, Member)                                            \
  __attribute__((cleanup(lowerFence))) struct Fence Name = raiseFence(         \
      &(Record), sizeof(Record), (Record).Member, sizeof((Record).Member))

void *checkedMalloc(size_t Size);
void *checkedCalloc(size_t Count, size_t Size);
void *checkedRealloc(void *Old, size_t Size);
void checkedFree(void *Block);
void *checkedMove(void *To, const void *From, size_t Size);
void *checkedMemset(void *To, int Byte, size_t Size);
size_t checkedStrlen(const char *Text);
char *checkedStrchr(const char *Text, int Letter);
char *checkedStrcpy(char *To, const char *From);
char *checkedStrncpy(char *To, const char *From, size_t Size);
char *checkedStrcat(char *To, const char *From);
char *checkedStrdup(const char *Text);
int checkedSnprintf(char *To, size_t Size, const char *Format, ...);
/// Makes one conversion from \p Text, or from `stdin` if that is null.
int checkedScan(const char *Text, const char *Format, void *To);
char *checkedFgets(char *To, int Size, FILE *In);
size_t checkedFread(void *To, size_t Size, size_t Count, FILE *In);
div_t checkedDiv(int Dividend, int Divisor);

#ifdef __cplusplus
}
#endif

#ifdef GENERATED_CODE
// An assert is a contract in a release build too.
#undef assert
#define assert(Condition) ((Condition) ? (void)0 : failAssert(__LINE__))

#define exit checkedExit
#define malloc checkedMalloc
#define calloc checkedCalloc
#define realloc checkedRealloc
#define free checkedFree
#define memcpy checkedMove
#define memmove checkedMove
#define memset checkedMemset
#define strlen checkedStrlen
#define strchr checkedStrchr
#define strcpy checkedStrcpy
#define strncpy checkedStrncpy
#define strcat checkedStrcat
#define strdup checkedStrdup
#define sprintf(To, ...) checkedSnprintf(To, (size_t)-1, __VA_ARGS__)
#define snprintf checkedSnprintf
#define sscanf checkedScan
#define scanf(Format, To) checkedScan(NULL, Format, To)
#define putchar output
#define fgets checkedFgets
#define fread checkedFread
#define read(File, To, Size) ((long)checkedFread(To, 1, Size, stdin))
#define div checkedDiv
#endif

#endif

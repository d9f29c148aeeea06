//===- Natives.h - What the machine does for the runtime --------*- C++ -*-===//

#ifndef REFUTE_LIB_MACHINE_RUNTIME_NATIVES_H
#define REFUTE_LIB_MACHINE_RUNTIME_NATIVES_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/// Gives the function \p Target one more symbol.
#define ALIAS(Name, Target)                                                    \
  extern __typeof(Target) aliasFor_##Name __asm__(#Name)                       \
      __attribute__((alias(#Target)))

#ifdef __cplusplus
extern "C" {
#endif

/// As refute::BlockFamily.
enum Family { Malloc, New, NewArray, Stream };

void *__refute_allocate(size_t Size, enum Family By, int IsZeroed);
void *__refute_reallocate(void *Old, size_t Size);
/// Zeros, which it is no fault to leave: another mapping may lie next to them.
void *__refute_map(size_t Size);
void __refute_release(void *Block, enum Family By);

/// Each gives a negative `errno` if it fails.
long __refute_open(const char *Path, int Flags);
long __refute_duplicate(int Descriptor, int Wanted);
long __refute_close(int Descriptor);
long __refute_remove(const char *Path);
long __refute_rename(const char *Old, const char *New);
long __refute_make_folder(const char *Path);
long __refute_read(int Descriptor, void *Buffer, size_t Count);
long __refute_write(int Descriptor, const void *Buffer, size_t Count);
long __refute_seek(int Descriptor, long Offset, int Whence);
long __refute_size(int Descriptor);

struct Parsed {
  /// Zero if there is no number.
  unsigned Length;
  int Problem;
};
enum { Floating = -1 };

/// The number at the start of \p Text, of which no more than \p Limit
/// characters count. With the base Floating, the bits of a `double`. \p Ordinal
/// tells apart the numbers that one call of the user reads.
uint64_t __refute_parse(const char *Text, size_t Limit, int Base, int IsSigned,
                        int Ordinal, struct Parsed *Result);

/// `strftime`, of a `struct tm`.
size_t __refute_print_date(char *To, size_t Room, const char *Format,
                           const void *Date);
uint32_t __refute_crc(uint32_t Sum, const void *Bytes, size_t Count);

/// \p Number, which the search is not to trace back to the input.
long __refute_fixed(long Number);
/// Tells the search that a text ends with \p Last, and could be longer.
void __refute_note_text(unsigned char Last);
/// A value that nothing may depend on.
long __refute_unknown(void);
/// Abandons the run, at something that is not modelled.
__attribute__((noreturn)) void __refute_give_up(void);
int __refute_derives(const void *Derived, const void *Base);

#ifndef __cplusplus
void *memcpy(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
int strcmp(const char *, const char *);
int strncmp(const char *, const char *, size_t);
int strncasecmp(const char *, const char *, size_t);
size_t strlen(const char *);
int vdprintf(int, const char *, va_list);
int vsnprintf(char *, size_t, const char *, va_list);
_Noreturn void _exit(int);
_Noreturn void longjmp(void *, int);
#else
}
#endif

#endif // REFUTE_LIB_MACHINE_RUNTIME_NATIVES_H

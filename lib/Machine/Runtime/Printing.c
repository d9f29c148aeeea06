//===- Printing.c - Writing to a FILE or a text ---------------------------===//

size_t fwrite(const void *From, size_t Size, size_t Count, FILE *File) {
  if (!Size || !Count)
    return 0;
  if (write(File->_fileno, From, Size * Count) >= 0)
    return Count;
  File->_flags |= _IO_ERR_SEEN;
  return 0;
}
ALIAS(fwrite_unlocked, fwrite);

int putc(int Character, FILE *File) {
  unsigned char Byte = Character;
  return fwrite(&Byte, 1, 1, File) ? Byte : EndOfFile;
}
ALIAS(fputc, putc);
ALIAS(putc_unlocked, putc);
ALIAS(fputc_unlocked, putc);
int __overflow(FILE *File, int Character) { return putc(Character, File); }
int putchar(int Character) { return putc(Character, stdout); }

ALIAS(putchar_unlocked, putchar);
ALIAS(_IO_putc, putc);

int fputs(const char *Text, FILE *File) {
  return write(File->_fileno, Text, strlen(Text)) < 0 ? EndOfFile : 1;
}
ALIAS(fputs_unlocked, fputs);
int puts(const char *Text) { return fputs(Text, stdout) | putchar('\n'); }
ALIAS(perror, succeed);
ALIAS(warn, succeed);
ALIAS(warnx, succeed);
ALIAS(vwarn, succeed);
ALIAS(vwarnx, succeed);

int vfprintf(FILE *File, const char *Format, va_list List) {
  return vdprintf(File->_fileno, Format, List);
}
int vprintf(const char *Format, va_list List) {
  return vfprintf(stdout, Format, List);
}
int vsprintf(char *To, const char *Format, va_list List) {
  return vsnprintf(To, SIZE_MAX, Format, List);
}

int vasprintf(char **To, const char *Format, va_list List) {
  // The machine's `vsnprintf` leaves the list as it is.
  return vsprintf(*To = malloc(vsnprintf(NULL, 0, Format, List) + 1), Format,
                  List);
}

int __vfprintf_chk(FILE *File, int, const char *Format, va_list List) {
  return vfprintf(File, Format, List);
}
int __vasprintf_chk(char **To, int, const char *Format, va_list List) {
  return vasprintf(To, Format, List);
}

int __vprintf_chk(int, const char *Format, va_list List) {
  return vprintf(Format, List);
}
int __vsprintf_chk(char *To, int, size_t, const char *Format, va_list List) {
  return vsprintf(To, Format, List);
}
int __vsnprintf_chk(char *To, size_t Size, int, size_t, const char *Format,
                    va_list List) {
  return vsnprintf(To, Size, Format, List);
}

/// The body of a function whose variable arguments follow `Format`.
#define WITH_LIST(Function, ...)                                               \
  {                                                                            \
    va_list List;                                                              \
    va_start(List, Format);                                                    \
    return Function(__VA_ARGS__, Format, List);                                \
  }

// clang-format off
int printf(const char *Format, ...) WITH_LIST(vfprintf, stdout)
int fprintf(FILE *File, const char *Format, ...) WITH_LIST(vfprintf, File)
int dprintf(int To, const char *Format, ...) WITH_LIST(vdprintf, To)
int sprintf(char *To, const char *Format, ...) WITH_LIST(vsprintf, To)
int asprintf(char **To, const char *Format, ...) WITH_LIST(vasprintf, To)
int snprintf(char *To, size_t Size, const char *Format, ...)
    WITH_LIST(vsnprintf, To, Size)
int __asprintf_chk(char **To, int, const char *Format, ...)
  WITH_LIST(vasprintf, To)
int __printf_chk(int, const char *Format, ...) WITH_LIST(vfprintf, stdout)
int __fprintf_chk(FILE *File, int, const char *Format, ...)
    WITH_LIST(vfprintf, File)
int __sprintf_chk(char *To, int, size_t, const char *Format, ...)
    WITH_LIST(vsprintf, To)
int __snprintf_chk(char *To, size_t Size, int, size_t, const char *Format, ...)
    WITH_LIST(vsnprintf, To, Size)
    // clang-format on

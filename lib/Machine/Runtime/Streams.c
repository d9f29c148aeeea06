//===- Streams.c - Opening, reading and moving a FILE ---------------------===//

enum { EndOfFile = -1 };

// A stream has no buffer, but for what `ungetc` puts back: `_cur_column`
// characters, in `_unused2`. glibc's macros find it empty, and call `__uflow`.
static FILE StandardStreams[] = {
    {._fileno = 0}, {._fileno = 1}, {._fileno = 2}};
FILE *stdin = StandardStreams, *stdout = StandardStreams + 1,
     *stderr = StandardStreams + 2;

FILE *fdopen(int Descriptor, const char *) {
  if (Descriptor < 0)
    return NULL;
  FILE *File = __refute_allocate(sizeof(FILE), Stream, 1);
  File->_fileno = Descriptor;
  return File;
}

static int openAs(const char *Path, const char *Mode) {
  if (*Mode != 'r' && *Mode != 'w' && *Mode != 'a')
    return checked(-EINVAL);
  int Access = strchr(Mode, '+') ? O_RDWR : *Mode == 'r' ? O_RDONLY : O_WRONLY;
  return open(Path, Access | (*Mode == 'w'   ? O_CREAT | O_TRUNC
                              : *Mode == 'a' ? O_CREAT | O_APPEND
                                             : 0));
}

FILE *fopen(const char *Path, const char *Mode) {
  return fdopen(openAs(Path, Mode), Mode);
}
ALIAS(fopen64, fopen);
FILE *tmpfile(void) { return fdopen(open("", O_TMPFILE | O_RDWR), ""); }
ALIAS(tmpfile64, tmpfile);

FILE *freopen(const char *Path, const char *Mode, FILE *File) {
  if (!Path)
    return File;
  close(File->_fileno);
  *File = (FILE){._fileno = openAs(Path, Mode)};
  return File->_fileno < 0 ? NULL : File;
}
ALIAS(freopen64, freopen);

int fclose(FILE *File) {
  int Result = close(File->_fileno);
  if ((uintptr_t)File - (uintptr_t)StandardStreams >= sizeof StandardStreams)
    __refute_release(File, Stream);
  return Result;
}

ALIAS(fflush, succeed);
ALIAS(fflush_unlocked, succeed);
ALIAS(__fsetlocking, succeed);
ALIAS(setbuffer, succeed);
ALIAS(setbuf, succeed);
ALIAS(setvbuf, succeed);
ALIAS(setlinebuf, succeed);
ALIAS(flockfile, succeed);
ALIAS(funlockfile, succeed);

int fileno(FILE *File) { return File->_fileno; }
ALIAS(fileno_unlocked, fileno);
size_t __fpending(FILE *) { return 0; }
int feof(FILE *File) { return !!(File->_flags & _IO_EOF_SEEN); }
ALIAS(feof_unlocked, feof);
int ferror(FILE *File) { return !!(File->_flags & _IO_ERR_SEEN); }
ALIAS(ferror_unlocked, ferror);
void clearerr(FILE *File) { File->_flags = 0; }

ALIAS(clearerr_unlocked, clearerr);

static size_t readBytes(FILE *File, char *To, size_t Count) {
  size_t Done = 0;
  while (File->_cur_column && Done < Count)
    To[Done++] = File->_unused2[--File->_cur_column];
  long Got = checked(__refute_read(File->_fileno, To + Done, Count - Done));
  if (Got < 0) {
    File->_flags |= _IO_ERR_SEEN;
    return Done;
  }
  if (Done + Got != Count)
    File->_flags |= _IO_EOF_SEEN;
  return Done + Got;
}

size_t fread(void *To, size_t Size, size_t Count, FILE *File) {
  if (!Size || !Count)
    return 0;
  size_t Got = readBytes(File, To, Size * Count);
  return Got == Size * Count ? Count : Got / Size;
}
ALIAS(fread_unlocked, fread);

size_t __fread_chk(void *To, size_t, size_t Size, size_t Count, FILE *File) {
  return fread(To, Size, Count, File);
}

int getc(FILE *File) {
  unsigned char Byte;
  return readBytes(File, (char *)&Byte, 1) ? Byte : EndOfFile;
}
ALIAS(fgetc, getc);
ALIAS(getc_unlocked, getc);
ALIAS(fgetc_unlocked, getc);
ALIAS(__uflow, getc);
ALIAS(_IO_getc, getc);
int getchar(void) { return getc(stdin); }

ALIAS(getchar_unlocked, getchar);

int getw(FILE *File) {
  int Word;
  return fread(&Word, sizeof Word, 1, File) ? Word : EndOfFile;
}

int ungetc(int Byte, FILE *File) {
  if (Byte == EndOfFile)
    return EndOfFile;
  if (File->_cur_column == 8)
    __refute_give_up();
  File->_flags &= ~_IO_EOF_SEEN;
  return (unsigned char)(File->_unused2[File->_cur_column++] = Byte);
}

char *fgets(char *Line, int Size, FILE *File) {
  int Length = 0;
  while (Length < Size - 1 && readBytes(File, Line + Length, 1))
    if (Line[Length++] == '\n')
      break;
  if (!Length && Size != 1)
    return NULL;
  Line[Length] = 0;
  return Line;
}
ALIAS(fgets_unlocked, fgets);
char *__fgets_chk(char *Line, size_t, int Size, FILE *File) {
  return fgets(Line, Size, File);
}

long getdelim(char **Line, size_t *Size, int Last, FILE *File) {
  if (!*Line || !*Size)
    *Line = realloc(*Line, *Size = 120);
  size_t Length = 0;
  for (int Byte = EndOfFile;
       Byte != Last && (Byte = getc(File)) != EndOfFile;) {
    if (Length + 2 > *Size)
      *Line = realloc(*Line, *Size *= 2);
    (*Line)[Length++] = Byte;
  }
  (*Line)[Length] = 0;
  return Length ? (long)Length : -1;
}
ALIAS(__getdelim, getdelim);
long getline(char **Line, size_t *Size, FILE *File) {
  return getdelim(Line, Size, '\n', File);
}

int fseek(FILE *File, long Offset, int Whence) {
  if (lseek(File->_fileno,
            Whence == SeekCurrent ? Offset - File->_cur_column : Offset,
            Whence) < 0)
    return -1;
  File->_cur_column = 0;
  File->_flags &= ~_IO_EOF_SEEN;
  return 0;
}
ALIAS(fseeko, fseek);
ALIAS(fseeko64, fseek);

long ftell(FILE *File) {
  return lseek(File->_fileno, 0, SeekCurrent) - File->_cur_column;
}
ALIAS(ftello, ftell);
ALIAS(ftello64, ftell);

void rewind(FILE *File) {
  fseek(File, 0, SeekSet);
  clearerr(File);
}

int fgetpos(FILE *File, long *Position) {
  return (*Position = ftell(File)) < 0;
}
int fsetpos(FILE *File, const long *Position) {
  return fseek(File, *Position, SeekSet);
}

ALIAS(fgetpos64, fgetpos);
ALIAS(fsetpos64, fsetpos);

FILE *__refute_standard_stream(int Number) { return StandardStreams + Number; }

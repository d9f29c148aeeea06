//===- Descriptors.c - Files by their descriptors and names ---------------===//

enum { SeekSet, SeekCurrent, SeekEnd };

static long checked(long Result) {
  if (Result >= 0)
    return Result;
  errno = -Result;
  return -1;
}

int open(const char *Path, int Flags, ...) {
  return checked(__refute_open(Path, Flags));
}
ALIAS(open64, open);
ALIAS(__open_2, open);
ALIAS(__open64_2, open);
int creat(const char *Path, mode_t) {
  return open(Path, O_WRONLY | O_CREAT | O_TRUNC);
}
int close(int Descriptor) { return checked(__refute_close(Descriptor)); }
int dup(int Descriptor) { return checked(__refute_duplicate(Descriptor, -1)); }
int dup2(int Descriptor, int Wanted) {
  return checked(__refute_duplicate(Descriptor, Wanted));
}
int unlink(const char *Path) { return checked(__refute_remove(Path)); }
ALIAS(remove, unlink);

int rename(const char *Old, const char *New) {
  return checked(__refute_rename(Old, New));
}

int mkdir(const char *Path, mode_t Mode) {
  if ((Mode & S_IRWXU) != S_IRWXU)
    __refute_give_up();
  return checked(__refute_make_folder(Path));
}

int mkstemp(char *Pattern) {
  static char Made;
  memset(Pattern + strlen(Pattern) - 6, 'a' + Made++, 6);
  return open(Pattern, O_RDWR | O_CREAT | O_EXCL);
}
ALIAS(mkstemp64, mkstemp);
ALIAS(mkostemp, mkstemp);

long read(int Descriptor, void *To, size_t Count) {
  // Whether so large a count is an error depends on where the buffer lies.
  if (Count > INT_MAX * 4UL)
    __refute_give_up();
  return checked(__refute_read(Descriptor, To, Count));
}
ALIAS(__read_chk, read);

long write(int Descriptor, const void *From, size_t Count) {
  return checked(__refute_write(Descriptor, From, Count));
}
long lseek(int Descriptor, long Offset, int Whence) {
  return checked(__refute_seek(Descriptor, Offset, Whence));
}
ALIAS(lseek64, lseek);

long pread(int Descriptor, void *To, size_t Count, long Offset) {
  long Position = lseek(Descriptor, 0, SeekCurrent);
  long Got =
      lseek(Descriptor, Offset, SeekSet) < 0 ? -1 : read(Descriptor, To, Count);
  lseek(Descriptor, Position, SeekSet);
  return Got;
}
ALIAS(pread64, pread);

int isatty(int) {
  errno = ENOTTY;
  return 0;
}

int ioctl(int, unsigned long, ...) { return checked(-ENOTTY); }

int fcntl(int, int Command, ...) {
  if (Command != F_GETFD && Command != F_SETFD)
    __refute_give_up();
  return 0;
}

ALIAS(fcntl64, fcntl);

int fstat(int Descriptor, struct stat *Status) {
  long Size = __refute_size(Descriptor);
  int IsFolder = Size == -EISDIR;
  if (!IsFolder && checked(Size) < 0)
    return -1;
  static unsigned long Asked;
  *Status = (struct stat){.st_ino = ++Asked,
                          .st_mode = IsFolder ? S_IFDIR | 0755 : S_IFREG | 0644,
                          .st_nlink = 1,
                          .st_size = IsFolder ? __refute_unknown() : Size,
                          .st_blksize = 4096,
                          .st_mtim.tv_sec = time(NULL)};
  return 0;
}
ALIAS(fstat64, fstat);

int stat(const char *Path, struct stat *Status) {
  int Descriptor = open(Path, O_RDONLY);
  return Descriptor < 0 ? -1 : fstat(Descriptor, Status) | close(Descriptor);
}
ALIAS(stat64, stat);
ALIAS(lstat, stat);
ALIAS(lstat64, stat);

int access(const char *Path, int Mode) {
  struct stat Status;
  return stat(Path, &Status)
             ?: checked(Mode & X_OK && !S_ISDIR(Status.st_mode) ? -EACCES : 0);
}

long readlink(const char *Path, char *, size_t) {
  return access(Path, F_OK) ?: checked(-EINVAL);
}

/// Only for what is no folder.
void *opendir(const char *Path) {
  if (!access(Path, X_OK))
    __refute_give_up();
  errno = errno == EACCES ? ENOTDIR : errno;
  return NULL;
}

// Nothing here tells what these have done.
ALIAS(chmod, succeed);
ALIAS(fchmod, succeed);
ALIAS(utime, succeed);
ALIAS(utimes, succeed);
ALIAS(umask, succeed);
ALIAS(utimensat, succeed);
ALIAS(futimens, succeed);
ALIAS(futimes, succeed);
ALIAS(lutimes, succeed);
ALIAS(chown, succeed);
ALIAS(fchown, succeed);
ALIAS(lchown, succeed);
ALIAS(flock, succeed);
ALIAS(fdatasync, succeed);
ALIAS(posix_fadvise64, succeed);
ALIAS(fsync, succeed);
ALIAS(posix_fadvise, succeed);
ALIAS(madvise, succeed);
ALIAS(munmap, succeed);

void *mmap(void *, size_t Size, int Access, int Flags, int Descriptor,
           off_t Offset) {
  if (!Size) {
    errno = EINVAL;
    return MAP_FAILED;
  }
  if (Flags & MAP_FIXED || (Flags & MAP_SHARED && Access & PROT_WRITE))
    __refute_give_up();
  char *Mapped = __refute_map((Size + 4095) / 4096 * 4096);
  return Flags & MAP_ANONYMOUS || pread(Descriptor, Mapped, Size, Offset) >= 0
             ? Mapped
             : MAP_FAILED;
}
ALIAS(mmap64, mmap);

/// Only for a pattern that is a plain name.
int glob(const char *Pattern, int Flags, int (*)(const char *, int),
         glob_t *Found) {
  if (strpbrk(Pattern, "*?[{~\\") || Flags & (GLOB_APPEND | GLOB_DOOFFS))
    __refute_give_up();
  if (!(Flags & GLOB_NOCHECK) && access(Pattern, 0))
    return GLOB_NOMATCH;
  *Found = (glob_t){.gl_pathc = 1, .gl_pathv = calloc(2, sizeof(char *))};
  Found->gl_pathv[0] = strdup(Pattern);
  return 0;
}
ALIAS(glob64, glob);

void globfree(glob_t *Found) {
  free(Found->gl_pathv[0]);
  free(Found->gl_pathv);
}
ALIAS(globfree64, globfree);

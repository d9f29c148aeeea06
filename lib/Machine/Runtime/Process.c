//===- Process.c - The heap, the environment and the end ------------------===//

static int ErrorNumber;

int *__errno_location(void) { return &ErrorNumber; }

static void *allocated(void *Block) {
  if (!Block)
    errno = ENOMEM;
  return Block;
}

static size_t product(size_t Count, size_t Size) {
  size_t Total;
  return __builtin_mul_overflow(Count, Size, &Total) ? SIZE_MAX : Total;
}

void *malloc(size_t Size) {
  return allocated(__refute_allocate(Size, Malloc, 0));
}
void *calloc(size_t Count, size_t Size) {
  return allocated(__refute_allocate(product(Count, Size), Malloc, 1));
}
void free(void *Block) { __refute_release(Block, Malloc); }

void *realloc(void *Old, size_t Size) {
  if (!Old || Size)
    return allocated(__refute_reallocate(Old, Size));
  free(Old);
  return NULL;
}

void *reallocarray(void *Old, size_t Count, size_t Size) {
  return realloc(Old, product(Count, Size));
}

/// The machine aligns every object to gigabytes.
void *memalign(size_t, size_t Size) { return malloc(Size); }
ALIAS(aligned_alloc, memalign);
ALIAS(valloc, malloc);

int posix_memalign(void **Result, size_t, size_t Size) {
  void *Block = malloc(Size);
  if (Block)
    *Result = Block;
  return Block ? 0 : ENOMEM;
}

static void (*AtExit[32])(void);
static unsigned AtExitCount;

int atexit(void (*Handler)(void)) {
  AtExit[AtExitCount++] = Handler;
  return 0;
}

_Noreturn void exit(int Status) {
  while (AtExitCount)
    AtExit[--AtExitCount]();
  _exit(Status);
}

_Noreturn static void leave(void) { _exit(1); }
ALIAS(_Exit, leave);
ALIAS(err, leave);
ALIAS(errx, leave);
ALIAS(verr, leave);
ALIAS(verrx, leave);
ALIAS(__cxa_pure_virtual, leave);

_Noreturn void siglongjmp(void *Target, int Result) { longjmp(Target, Result); }
ALIAS(_longjmp, siglongjmp);
ALIAS(__longjmp_chk, siglongjmp);

static void *nothing(void) { return NULL; }
ALIAS(getenv, nothing);
ALIAS(secure_getenv, nothing);
ALIAS(signal, nothing);
ALIAS(__sysv_signal, nothing);

// With one thread and no signals, these have nothing to do.
static int succeed(void) { return 0; }
ALIAS(sigemptyset, succeed);
ALIAS(sigaddset, succeed);
ALIAS(sigaction, succeed);
ALIAS(pthread_mutex_init, succeed);
ALIAS(pthread_mutex_destroy, succeed);
ALIAS(pthread_mutex_lock, succeed);
ALIAS(pthread_mutex_unlock, succeed);
ALIAS(pthread_cond_init, succeed);
ALIAS(pthread_cond_destroy, succeed);
ALIAS(pthread_cond_signal, succeed);
ALIAS(pthread_cond_broadcast, succeed);
ALIAS(pthread_mutex_trylock, succeed);
ALIAS(pthread_mutexattr_init, succeed);
ALIAS(pthread_mutexattr_settype, succeed);
ALIAS(pthread_mutexattr_destroy, succeed);
ALIAS(pthread_rwlock_init, succeed);
ALIAS(pthread_rwlock_destroy, succeed);
ALIAS(pthread_rwlock_rdlock, succeed);
ALIAS(pthread_rwlock_wrlock, succeed);
ALIAS(pthread_rwlock_unlock, succeed);
ALIAS(sigfillset, succeed);
ALIAS(sigprocmask, succeed);
ALIAS(pthread_sigmask, succeed);
ALIAS(sleep, succeed);
ALIAS(usleep, succeed);
ALIAS(nanosleep, succeed);
ALIAS(openlog, succeed);
ALIAS(closelog, succeed);
ALIAS(syslog, succeed);
ALIAS(__syslog_chk, succeed);
ALIAS(__cxa_thread_atexit, succeed);
ALIAS(tzset, succeed);
ALIAS(unsetenv, succeed);
ALIAS(alarm, succeed);
ALIAS(sched_yield, succeed);
ALIAS(pthread_key_delete, succeed);
ALIAS(pthread_attr_init, succeed);
ALIAS(pthread_attr_destroy, succeed);
ALIAS(pthread_attr_setdetachstate, succeed);
ALIAS(endpwent, succeed);
ALIAS(endgrent, succeed);
ALIAS(feclearexcept, succeed);
ALIAS(__cxa_guard_abort, succeed);
ALIAS(__cxa_free_exception, succeed);

char __libc_single_threaded = 1;

int pthread_once(int *HasRun, void (*Function)(void)) {
  if (!(*HasRun)++)
    Function();
  return 0;
}

static void *Specific[64];

int pthread_key_create(unsigned *Key, void (*)(void *)) {
  static unsigned Made;
  *Key = Made++;
  return 0;
}

void *pthread_getspecific(unsigned Key) { return Specific[Key]; }

int pthread_setspecific(unsigned Key, void *Value) {
  Specific[Key] = Value;
  return 0;
}

int __cxa_guard_acquire(char *Guard) { return !*Guard; }
void __cxa_guard_release(char *Guard) { *Guard = 1; }
void *__cxa_allocate_exception(size_t Size) { return malloc(Size); }

/// The two words before a virtual table are the offset and the type of the
/// whole object.
void *__dynamic_cast(void **Object, const void *, const void *Wanted, long) {
  void **Table = *Object;
  return __refute_derives(Table[-1], Wanted) ? (char *)Object + (long)Table[-2]
                                             : NULL;
}

char *strerror(int) { return "Error"; }
ALIAS(strerror_r, strerror);

int getpid(void) { return 4000; }
int getuid(void) { return 1000; }
ALIAS(geteuid, getuid);
ALIAS(getgid, getuid);
ALIAS(getegid, getuid);
long pthread_self(void) { return getpid(); }

/// Every system has root, and hardly any has a user of a very high number. The
/// fields are those that a `struct passwd` and a `struct group` both start with.
void *getpwuid(unsigned Number) {
  static struct {
    char *Name, *Password;
    unsigned Number;
  } Root = {"root", "x", 0};
  if (Number && Number < 1 << 17)
    __refute_give_up();
  return Number ? NULL : &Root;
}
ALIAS(getgrgid, getpwuid);

void *getpwnam(const char *Name) {
  if (*Name && strcmp(Name, "root"))
    __refute_give_up();
  return *Name ? getpwuid(0) : NULL;
}
ALIAS(getgrnam, getpwnam);

int getpagesize(void) { return 4096; }

long sysconf(int Name) {
  enum { PageSize = 30 };
  return Name == PageSize ? getpagesize() : __refute_unknown();
}

char *program_invocation_name = "program",
     *program_invocation_short_name = "program", *__progname = "program";

void error(int Status, int, const char *, ...) {
  if (Status)
    exit(Status);
}

ALIAS(error_at_line, error);

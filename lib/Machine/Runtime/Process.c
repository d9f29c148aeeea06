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
ALIAS(srand, succeed);
ALIAS(srandom, succeed);
ALIAS(tzset, succeed);
ALIAS(feclearexcept, succeed);
ALIAS(__cxa_guard_abort, succeed);
ALIAS(__cxa_free_exception, succeed);

char __libc_single_threaded = 1;

int pthread_once(int *HasRun, void (*Function)(void)) {
  if (!(*HasRun)++)
    Function();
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

char *setlocale(int, const char *Name) {
  return !Name || !*Name || !strcmp(Name, "C") || !strcmp(Name, "POSIX") ? "C"
                                                                         : NULL;
}

char *nl_langinfo(int Item) {
  enum { Codeset = 14 };
  if (Item != Codeset)
    __refute_give_up();
  return "ANSI_X3.4-1968";
}

char *gettext(char *Text) { return Text; }
ALIAS(textdomain, gettext);
char *dcgettext(const char *, char *Text) { return Text; }
ALIAS(dgettext, dcgettext);
ALIAS(bindtextdomain, dcgettext);

char *strerror(int) { return "Error"; }

/// Some moment. A program that fails at this one only is not likely.
long time(long *Result) {
  const long Now = 1700000000;
  if (Result)
    *Result = Now;
  return Now;
}

int gettimeofday(struct timespec *Result, void *) {
  *Result = (struct timespec){time(NULL), 0};
  return 0;
}

int clock_gettime(int, struct timespec *Result) {
  return gettimeofday(Result, NULL);
}
/// In UTC, for any moment from 1970 to 2099.
struct tm *gmtime_r(const long *Moment, struct tm *Result) {
  if ((unsigned long)*Moment >= 4102444800)
    __refute_give_up();
  int Days = *Moment / 86400, Seconds = *Moment % 86400;
  // Every fourth year has a leap day, and such a span began with 1969.
  int Span = (Days + 365) / 1461, Rest = (Days + 365) % 1461,
      Year = Rest == 1460 ? 3 : Rest / 365, Day = Rest - Year * 365;
  int FromMarch = Day < 59 + (Year == 3) ? Day + 306 : Day - 59 - (Year == 3),
      Month = (5 * FromMarch + 2) / 153;
  *Result = (struct tm){.tm_sec = Seconds % 60,
                        .tm_min = Seconds / 60 % 60,
                        .tm_hour = Seconds / 3600,
                        .tm_mday = FromMarch - (153 * Month + 2) / 5 + 1,
                        .tm_mon = (Month + 2) % 12,
                        .tm_year = 69 + 4 * Span + Year,
                        .tm_wday = (Days + 4) % 7,
                        .tm_yday = Day,
                        .tm_zone = "UTC"};
  return Result;
}
ALIAS(localtime_r, gmtime_r);

struct tm *gmtime(const long *Moment) {
  static struct tm Result;
  return gmtime_r(Moment, &Result);
}
ALIAS(localtime, gmtime);

/// A date as long as any other.
char *ctime(const long *Moment) {
  static char Text[26];
  gmtime(Moment);
  return memcpy(Text, "Tue Nov 14 22:13:20 2023\n", sizeof Text);
}

long mktime(struct tm *) { return __refute_unknown(); }
long clock(void) { return 1000; }
int getpid(void) { return 4000; }
int getpagesize(void) { return 4096; }
int rand(void) { return __refute_unknown(); }
long random(void) { return __refute_unknown(); }
ALIAS(sysconf, random);
ALIAS(getuid, random);
ALIAS(geteuid, random);
ALIAS(getgid, random);
size_t __ctype_get_mb_cur_max(void) { return 1; }

void error(int Status, int, const char *, ...) {
  if (Status)
    exit(Status);
}

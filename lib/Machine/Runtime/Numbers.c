//===- Numbers.c - Numbers and numerals -----------------------------------===//

static uint64_t parse(const char *Text, char **End, int Base, int IsSigned) {
  const char *Start = Text;
  while (isspace(*Start))
    ++Start;
  struct Parsed Found;
  uint64_t Bits = __refute_parse(Start, SIZE_MAX, Base, IsSigned, 0, &Found);
  if (Found.Problem)
    errno = Found.Problem;
  if (End)
    *End = (char *)(Found.Length ? Start + Found.Length : Text);
  return Bits;
}

static double fromBits(uint64_t Bits) {
  return __builtin_bit_cast(double, Bits);
}

long strtol(const char *Text, char **End, int Base) {
  return parse(Text, End, Base, 1);
}
ALIAS(strtoll, strtol);
ALIAS(strtoimax, strtol);
ALIAS(__isoc23_strtol, strtol);
ALIAS(__isoc23_strtoll, strtol);

unsigned long strtoul(const char *Text, char **End, int Base) {
  return parse(Text, End, Base, 0);
}
ALIAS(strtoull, strtoul);
ALIAS(strtoumax, strtoul);
ALIAS(__isoc23_strtoul, strtoul);
ALIAS(__isoc23_strtoull, strtoul);

double strtod(const char *Text, char **End) {
  return fromBits(parse(Text, End, Floating, 1));
}
float strtof(const char *Text, char **End) { return strtod(Text, End); }
double atof(const char *Text) { return strtod(Text, NULL); }
int atoi(const char *Text) { return strtol(Text, NULL, 10); }
long atol(const char *Text) { return strtol(Text, NULL, 10); }
ALIAS(atoll, atol);

int abs(int Number) { return Number < 0 ? -Number : Number; }
long labs(long Number) { return Number < 0 ? -Number : Number; }
ALIAS(llabs, labs);

struct Quotient {
  int Whole, Rest;
};
struct Quotient div(int Dividend, int Divisor) {
  return (struct Quotient){Dividend / Divisor, Dividend % Divisor};
}

int finite(double Number) { return __builtin_isfinite(Number); }

uint16_t htons(uint16_t Number) { return __builtin_bswap16(Number); }
ALIAS(ntohs, htons);
uint32_t htonl(uint32_t Number) { return __builtin_bswap32(Number); }
ALIAS(ntohl, htonl);

void swab(const char *From, char *To, long Count) {
  for (long I = 0; I + 1 < Count; I += 2) {
    char First = From[I];
    To[I] = From[I + 1];
    To[I + 1] = First;
  }
}

ALIAS(strtod_l, strtod);
ALIAS(__isoc23_strtoimax, strtol);
ALIAS(__isoc23_strtoumax, strtoul);
ALIAS(imaxabs, labs);

struct LongQuotient {
  long Whole, Rest;
};

struct LongQuotient ldiv(long Dividend, long Divisor) {
  return (struct LongQuotient){Dividend / Divisor, Dividend % Divisor};
}
ALIAS(lldiv, ldiv);

int ffs(int Bits) { return __builtin_ffs(Bits); }
int isnan(double Number) { return __builtin_isnan(Number); }
ALIAS(__isnan, isnan);
int isinf(double Number) { return __builtin_isinf_sign(Number); }
ALIAS(__isinf, isinf);
ALIAS(__finite, finite);
double nan(const char *) { return __builtin_nan(""); }

/// Each random number comes of the sum of two that lie 3 and 31 before it.
enum { RandomLag = 3, RandomWords = 31 };
static uint32_t RandomState[RandomWords];
static unsigned RandomCount;

static long nextRandom(void) {
  unsigned Next = RandomCount++;
  return (RandomState[(Next + RandomLag) % RandomWords] +=
          RandomState[Next % RandomWords]) >>
         1;
}

void srandom(unsigned Seed) {
  long Next = (int)__refute_fixed(Seed ?: 1);
  if (Next < 0)
    __refute_give_up();
  for (int I = 0; I != RandomWords; ++I, Next = Next * 16807 % INT_MAX)
    RandomState[I] = Next;
  for (RandomCount = 0; RandomCount != 10 * RandomWords;)
    nextRandom();
}
ALIAS(srand, srandom);

long random(void) {
  if (!RandomCount)
    srandom(1);
  return nextRandom();
}

int rand(void) { return random(); }

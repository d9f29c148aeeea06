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

//===- Characters.c - Classes and cases of characters ---------------------===//

/// The bits of glibc's table, on a little-endian target.
enum {
  Blank = 1,
  Control = 2,
  Punctuation = 4,
  Alphanumeric = 8,
  Upper = 0x100,
  Lower = 0x200,
  Alpha = 0x400,
  Digit = 0x800,
  HexDigit = 0x1000,
  Space = 0x2000,
  Printable = 0x4000,
  Graphic = 0x8000
};

#define IN(C, First, Last) ((C) >= (First) && (C) <= (Last))
#define CLASSES(C)                                                             \
  ((IN(C, 'A', 'Z')   ? Upper | Alpha | Alphanumeric                           \
    : IN(C, 'a', 'z') ? Lower | Alpha | Alphanumeric                           \
    : IN(C, '0', '9') ? Digit | HexDigit | Alphanumeric                        \
    : IN(C, '!', '~') ? Punctuation                                            \
                      : 0) |                                                   \
   (IN((C) | 32, 'a', 'f') ? HexDigit : 0) |                                   \
   (IN(C, '!', '~') ? Graphic | Printable : 0) |                               \
   ((C) == ' '    ? Printable | Space | Blank                                  \
    : (C) == '\t' ? Blank                                                      \
                  : 0) |                                                       \
   (IN(C, '\t', '\r') ? Space : 0) |                                           \
   (IN(C, 0, 31) || (C) == 127 ? Control : 0))
#define LOWER(C) (IN(C, 'A', 'Z') ? (C) + 32 : (C) < -1 ? (C) + 256 : (C))
#define UPPER(C) (IN(C, 'a', 'z') ? (C) - 32 : (C) < -1 ? (C) + 256 : (C))

// Either signedness of `char` can index the tables.
#define FOUR(F, C) F(C), F(C + 1), F(C + 2), F(C + 3)
#define SIXTEEN(F, C)                                                          \
  FOUR(F, C), FOUR(F, C + 4), FOUR(F, C + 8), FOUR(F, C + 12)
#define SIXTY_FOUR(F, C)                                                       \
  SIXTEEN(F, C), SIXTEEN(F, C + 16), SIXTEEN(F, C + 32), SIXTEEN(F, C + 48)
#define TABLE(F)                                                               \
  {SIXTY_FOUR(F, -128), SIXTY_FOUR(F, -64), SIXTY_FOUR(F, 0),                  \
   SIXTY_FOUR(F, 64),   SIXTY_FOUR(F, 128), SIXTY_FOUR(F, 192)}

static const unsigned short ClassTable[] = TABLE(CLASSES), *const Classes =
                                                               ClassTable + 128;
static const int LowerTable[] = TABLE(LOWER), *const Lowers = LowerTable + 128;
static const int UpperTable[] = TABLE(UPPER), *const Uppers = UpperTable + 128;

const void *__ctype_b_loc(void) { return &Classes; }
const void *__ctype_tolower_loc(void) { return &Lowers; }
const void *__ctype_toupper_loc(void) { return &Uppers; }

int tolower(int C) { return LOWER(C); }
int toupper(int C) { return UPPER(C); }
int isalnum(int C) { return Classes[C] & Alphanumeric; }
int isalpha(int C) { return Classes[C] & Alpha; }
int isblank(int C) { return Classes[C] & Blank; }
int iscntrl(int C) { return Classes[C] & Control; }
int isdigit(int C) { return IN(C, '0', '9') ? Digit : 0; }
int isgraph(int C) { return Classes[C] & Graphic; }
int islower(int C) { return Classes[C] & Lower; }
int isprint(int C) { return Classes[C] & Printable; }
int ispunct(int C) { return Classes[C] & Punctuation; }
int isspace(int C) { return C == ' ' || IN(C, '\t', '\r') ? Space : 0; }
int isupper(int C) { return Classes[C] & Upper; }
int isxdigit(int C) { return Classes[C] & HexDigit; }
int isascii(int C) { return IN(C, 0, 127); }

int toascii(int C) { return C & 127; }

//===- Scanning.c - scanf and its like ------------------------------------===//

/// The characters that are scanned.
struct Window {
  const char *At, *End;
};

/// One conversion of a format.
struct Conversion {
  size_t Width;
  /// The size of the number that is stored; zero for the usual one.
  unsigned Size;
  char Letter;
  /// Null if it is skipped.
  void *Target;
  /// Of `[`: the characters between the brackets.
  const char *Set, *SetEnd;
};

static void skipSpace(struct Window *In) {
  while (In->At != In->End && isspace(*In->At))
    ++In->At;
}

/// Reads what follows a `%`, and returns the rest of the format.
static const char *readConversion(const char *Format, struct Conversion *C,
                                  void ***Targets) {
  *C = (struct Conversion){.Target = *Format == '*' ? (++Format, NULL)
                                                    : *(*Targets)++};
  while (isdigit(*Format))
    C->Width = C->Width * 10 + *Format++ - '0';
  for (; *Format && strchr("hljztq", *Format); ++Format)
    C->Size = *Format != 'h' ? 8 : C->Size ? 1 : 2;
  C->Letter = *Format++;
  if (!C->Width)
    C->Width = C->Letter == 'c' ? 1 : SIZE_MAX;
  if (C->Letter != '[')
    return Format;
  C->Set = Format;
  C->SetEnd = strchr(Format + (*Format == '^') + 1, ']');
  if (!C->SetEnd)
    __refute_give_up();
  return C->SetEnd + 1;
}

static int accepts(const struct Conversion *C, unsigned char Character) {
  if (C->Letter != '[')
    return C->Letter == 'c' || !isspace(Character);
  int IsNegated = *C->Set == '^';
  for (const char *At = C->Set + IsNegated; At != C->SetEnd; ++At) {
    unsigned char First = *At;
    if (At[1] == '-' && At + 2 < C->SetEnd)
      At += 2;
    if (IN(Character, First, (unsigned char)*At))
      return !IsNegated;
  }
  return IsNegated;
}

static int scanText(struct Window *In, const struct Conversion *C) {
  const char *Start = In->At;
  while (In->At != In->End && (size_t)(In->At - Start) < C->Width &&
         accepts(C, *In->At))
    ++In->At;
  if (C->Target && In->At != Start) {
    __refute_note_text(In->At[-1]);
    char *End = mempcpy(C->Target, Start, In->At - Start);
    if (C->Letter != 'c')
      *End = 0;
  }
  return In->At != Start;
}

static int scanNumber(struct Window *In, const struct Conversion *C,
                      int Ordinal) {
  char Letter = tolower(C->Letter);
  int Base = Letter == 'd' || Letter == 'u' ? 10
             : Letter == 'x'                ? 16
             : Letter == 'o'                ? 8
             : Letter == 'i'                ? 0
                                            : Floating;
  if (Base == Floating && Letter != 'e' && Letter != 'f' && Letter != 'g')
    __refute_give_up();
  size_t Left = In->End - In->At;
  struct Parsed Found;
  uint64_t Bits =
      __refute_parse(In->At, Left < C->Width ? Left : C->Width, Base,
                     Letter == 'd' || Letter == 'i', Ordinal, &Found);
  // Versions of glibc differ on an exponent or a prefix that no digits follow.
  if (Found.Length && Found.Length < Left && Found.Length < C->Width &&
      (Base == Floating || Base % 16 == 0) &&
      tolower(In->At[Found.Length]) == (Base == Floating ? 'e' : 'x'))
    __refute_give_up();
  In->At += Found.Length ?: *In->At == '+' || *In->At == '-';
  if (!Found.Length || !C->Target)
    return Found.Length;
  if (Base == Floating && !C->Size)
    *(float *)C->Target = fromBits(Bits);
  else
    memcpy(C->Target, &Bits, C->Size ?: sizeof(int));
  return 1;
}

static int scan(struct Window *In, const char *Format, va_list List) {
  // The machine passes all variable arguments in memory, a word each.
#ifdef __x86_64__
  void **Targets = List->overflow_arg_area;
#else
  void **Targets = List.__stack;
#endif
  const char *Start = In->At;
  int Stored = 0;
  while (*Format) {
    struct Conversion C = {.Letter = *Format++};
    if (isspace(C.Letter)) {
      skipSpace(In);
      continue;
    }
    int IsLiteral = C.Letter != '%' || (*Format == '%' && ++Format);
    if (!IsLiteral)
      Format = readConversion(Format, &C, &Targets);
    if (!IsLiteral && C.Letter == 'n') {
      long Count = In->At - Start;
      if (C.Target)
        memcpy(C.Target, &Count, C.Size ?: sizeof(int));
      continue;
    }
    if (IsLiteral ? C.Letter == '%' : C.Letter != 'c' && C.Letter != '[')
      skipSpace(In);
    if (In->At == In->End)
      return Stored ?: EndOfFile;
    if (IsLiteral ? *In->At != C.Letter || !++In->At
        : C.Letter == 's' || C.Letter == 'c' || C.Letter == '['
            ? !scanText(In, &C)
            : !scanNumber(In, &C, Stored))
      break;
    Stored += C.Target != NULL;
  }
  return Stored;
}

int vsscanf(const char *Text, const char *Format, va_list List) {
  return scan(&(struct Window){Text, Text + strlen(Text)}, Format, List);
}

/// Reads ahead until the scan stops short of what was read, and then goes back.
int vfscanf(FILE *File, const char *Format, va_list List) {
  long Start = ftell(File);
  for (size_t Size = 32;; Size *= 4) {
    char *Ahead = malloc(Size);
    size_t Got = readBytes(File, Ahead, Size);
    struct Window In = {Ahead, Ahead + Got};
    int Stored = scan(&In, Format, List);
    size_t Used = In.At - Ahead;
    free(Ahead);
    if (Used == Got && Got != Size)
      return Stored;
    fseek(File, Start + (Used == Got ? 0 : Used), SeekSet);
    if (Used != Got)
      return Stored;
  }
}

// clang-format off
int sscanf(const char *Text, const char *Format, ...) WITH_LIST(vsscanf, Text)
int fscanf(FILE *File, const char *Format, ...) WITH_LIST(vfscanf, File)
int scanf(const char *Format, ...) WITH_LIST(vfscanf, stdin)

ALIAS(__isoc99_sscanf, sscanf);
// clang-format on
ALIAS(__isoc23_sscanf, sscanf);
ALIAS(__isoc99_fscanf, fscanf);
ALIAS(__isoc23_fscanf, fscanf);
ALIAS(__isoc99_scanf, scanf);
ALIAS(__isoc23_scanf, scanf);
ALIAS(__isoc99_vsscanf, vsscanf);
ALIAS(__isoc99_vfscanf, vfscanf);

//===- Options.c - getopt -------------------------------------------------===//

char *optarg;
int optind = 1, opterr = 1, optopt = '?';

struct LongOption {
  const char *Name;
  /// 1 if it needs a value, and 2 if it may have one.
  int Takes;
  int *Flag, Value;
};

/// What is left of a word that holds several options.
static char *Letters;
/// How many operands have been moved behind the options.
static int Passed;

/// The option that \p Name, of \p Length characters, is or abbreviates; or
/// null.
static const struct LongOption *findOption(const char *Name, size_t Length,
                                           const struct LongOption *Known) {
  const struct LongOption *Found = NULL;
  for (const struct LongOption *Next = Known; Next->Name; ++Next)
    if (Name[Length]
            ? strlen(Next->Name) == Length && !strncmp(Name, Next->Name, Length)
            : !strcmp(Name, Next->Name))
      return Next;
  for (; Known->Name; ++Known)
    if (!strncmp(Name, Known->Name, Length)) {
      // Whether that is an error depends on what the two options do.
      if (Found)
        __refute_give_up();
      Found = Known;
    }
  return Found;
}

/// \p Lacking is the result for an option that lacks its value.
static int longOption(int Count, char **Words, const struct LongOption *Known,
                      int *Index, int Lacking) {
  char *Name = Words[optind++] + 2, *Value = strchr(Name, '=');
  const struct LongOption *Found =
      findOption(Name, Value ? (size_t)(Value - Name) : strlen(Name), Known);
  if (!Found ||
      (Value ? !Found->Takes : Found->Takes == 1 && optind == Count)) {
    optopt = Found ? Found->Value : 0;
    return Found && !Value ? Lacking : '?';
  }
  optarg = Value ? Value + 1 : Found->Takes == 1 ? Words[optind++] : NULL;
  if (Index)
    *Index = Found - Known;
  if (Found->Flag)
    *Found->Flag = Found->Value;
  return Found->Flag ? 0 : Found->Value;
}

static int shortOption(int Count, char **Words, const char *Known) {
  char Letter = *Letters++;
  const char *Found = Letter == ':' || Letter == ';'
                          ? NULL
                          : memchr(Known, Letter, strlen(Known));
  int Takes = Found && Found[1] == ':';
  if (Takes && *Letters)
    optarg = Letters;
  if (optarg || !*Letters) {
    Letters = NULL;
    ++optind;
  }
  if (Takes && !optarg && Found[2] != ':' && optind < Count)
    optarg = Words[optind++];
  if (Found && (!Takes || optarg || Found[2] == ':'))
    return *Found;
  optopt = Letter;
  return Found && *Known == ':' ? ':' : '?';
}

static int isOption(const char *Word) { return Word[0] == '-' && Word[1]; }

int getopt_long(int Count, char **Words, const char *Known,
                const struct LongOption *Long, int *Index) {
  int ReturnsOperands = *Known == '-',
      StopsAtOperand = *Known == '+' || ReturnsOperands;
  Known += StopsAtOperand;
  optarg = NULL;
  if (!optind) {
    optind = 1;
    Letters = NULL;
  }
  if (Letters)
    return shortOption(Count - Passed, Words, Known);
  if (ReturnsOperands && optind < Count && !isOption(Words[optind])) {
    optarg = Words[optind++];
    return 1;
  }
  while (!StopsAtOperand && optind < Count - Passed &&
         !isOption(Words[optind])) {
    char *Operand = Words[optind];
    memcpy(Words + optind, Words + optind + 1,
           (Count - optind - 1) * sizeof *Words);
    Words[Count - 1] = Operand;
    ++Passed;
  }
  Count -= Passed;
  if (optind >= Count || !isOption(Words[optind])) {
    Passed = 0;
    return -1;
  }
  if (Words[optind][1] == '-' && !Words[optind][2]) {
    if (Passed)
      __refute_give_up();
    ++optind;
    return -1;
  }
  if (Long && Words[optind][1] == '-')
    return longOption(Count, Words, Long, Index, *Known == ':' ? ':' : '?');
  Letters = Words[optind] + 1;
  return shortOption(Count, Words, Known);
}

int getopt(int Count, char **Words, const char *Known) {
  return getopt_long(Count, Words, Known, NULL, NULL);
}
ALIAS(__posix_getopt, getopt);

/// Only for words that `getopt_long` takes in the same way.
int getopt_long_only(int Count, char **Words, const char *Known,
                     const struct LongOption *Long, int *Index) {
  for (int I = optind; I < Count; ++I)
    if (isOption(Words[I]) && Words[I][1] != '-' &&
        (Words[I][2] || !strchr(Known, Words[I][1])))
      __refute_give_up();
  return getopt_long(Count, Words, Known, Long, Index);
}

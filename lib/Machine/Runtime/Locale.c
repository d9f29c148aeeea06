//===- Locale.c - The "C" locale ------------------------------------------===//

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

ALIAS(bind_textdomain_codeset, dcgettext);

char *ngettext(char *One, char *Many, unsigned long Count) {
  return Count == 1 ? One : Many;
}

char *dcngettext(const char *, char *One, char *Many, unsigned long Count) {
  return ngettext(One, Many, Count);
}
ALIAS(dngettext, dcngettext);

const void *localeconv(void) {
  static const struct {
    const char *Texts[10];
    char Numbers[14];
  } Conventions = {{".", "", "", "", "", "", "", "", "", ""},
                   {[0 ... 13] = CHAR_MAX}};
  return &Conventions;
}

void *newlocale(int, const char *Name, void *) {
  static char Locale;
  return setlocale(0, Name) ? &Locale : NULL;
}

void *uselocale(void *) { return (void *)-1L; }
ALIAS(freelocale, succeed);

size_t __ctype_get_mb_cur_max(void) { return 1; }

/// Versions of glibc differ on what any other character is in this locale.
static int ascii(int Character) {
  if (!isascii(Character))
    __refute_give_up();
  return Character;
}
ALIAS(btowc, ascii);
ALIAS(wctob, ascii);

int iswalnum(int C) { return isalnum(ascii(C)); }
int iswalpha(int C) { return isalpha(ascii(C)); }
int iswcntrl(int C) { return iscntrl(ascii(C)); }
int iswdigit(int C) { return isdigit(C); }
int iswprint(int C) { return isprint(ascii(C)); }
int iswspace(int C) { return isspace(ascii(C)); }
int towlower(int C) { return tolower(ascii(C)); }
int towupper(int C) { return toupper(ascii(C)); }
int wcwidth(int C) { return iswprint(C) ? 1 : C ? -1 : 0; }
int mbsinit(const void *) { return 1; }

size_t mbrtowc(wchar_t *To, const char *From, size_t Count) {
  if (!From || !Count)
    return From ? -2 : 0;
  int Character = ascii(*From);
  if (To)
    *To = Character;
  return Character != 0;
}

int mbtowc(wchar_t *To, const char *From, size_t Count) {
  return From && !Count ? -1 : (int)mbrtowc(To, From, Count);
}

int mblen(const char *From, size_t Count) { return mbtowc(NULL, From, Count); }

size_t wcrtomb(char *To, wchar_t Character) {
  if (To)
    *To = ascii(Character);
  return 1;
}

int wctomb(char *To, wchar_t Character) { return To && wcrtomb(To, Character); }

size_t mbstowcs(wchar_t *To, const char *From, size_t Room) {
  size_t Done = 0;
  while ((!To || Done < Room) && mbrtowc(To ? To + Done : To, From + Done, 1))
    ++Done;
  return Done;
}

size_t wcstombs(char *To, const wchar_t *From, size_t Room) {
  size_t Done = 0;
  for (; !To || Done < Room; ++Done) {
    char Character = ascii(From[Done]);
    if (To)
      To[Done] = Character;
    if (!Character)
      break;
  }
  return Done;
}

size_t wcslen(const wchar_t *Text) {
  size_t Length = 0;
  while (Text[Length])
    ++Length;
  return Length;
}

wchar_t *wmemmove(wchar_t *To, const wchar_t *From, size_t Count) {
  return memcpy(To, From, Count * sizeof *To);
}
ALIAS(wmemcpy, wmemmove);

wchar_t *wcscpy(wchar_t *To, const wchar_t *From) {
  return wmemmove(To, From, wcslen(From) + 1);
}

wchar_t *wmemset(wchar_t *To, wchar_t Character, size_t Count) {
  while (Count--)
    To[Count] = Character;
  return To;
}

int wmemcmp(const wchar_t *A, const wchar_t *B, size_t Count) {
  for (size_t I = 0; I != Count; ++I)
    if (A[I] != B[I])
      return A[I] < B[I] ? -1 : 1;
  return 0;
}

/// How an encoding holds a character of ASCII: in Size bytes, of which all but
/// the one at Place are zero.
struct Encoding {
  const char *Name;
  unsigned Size, Place;
};

static const struct Encoding *encodingOf(const char *Name) {
  static const struct Encoding Known[] = {
      {"UTF-8", 1, 0},    {"ANSI_X3.4-1968", 1, 0}, {"ASCII", 1, 0},
      {"US-ASCII", 1, 0}, {"ISO-8859-1", 1, 0},     {"ISO-8859-15", 1, 0},
      {"LATIN1", 1, 0},   {"CP437", 1, 0},          {"CP850", 1, 0},
      {"CP1252", 1, 0},   {"WINDOWS-1252", 1, 0},   {"UTF8", 1, 0},
      {"", 1, 0},         {"UTF-16LE", 2, 0},       {"UTF-16BE", 2, 1},
      {"UCS-2LE", 2, 0},  {"UCS-2BE", 2, 1},        {"UTF-32LE", 4, 0},
      {"UTF-32BE", 4, 3}, {"CP949", 1, 0}, {"CP932", 1, 0}, {"CP936", 1, 0}, {"CP1250", 1, 0}, {"CP1251", 1, 0}, {"GBK", 1, 0}, {"BIG5", 1, 0}, {"EUC-JP", 1, 0}, {"EUC-KR", 1, 0}, {"KOI8-R", 1, 0}, {"ISO-8859-2", 1, 0}, {"WCHAR_T", 4, 0}};
  // What follows a slash only bears on other characters.
  size_t Length = strcspn(Name, "/");
  for (size_t I = 0; I != sizeof Known / sizeof *Known; ++I)
    if (strlen(Known[I].Name) == Length &&
        !strncasecmp(Name, Known[I].Name, Length))
      return Known + I;
  __refute_give_up();
}

struct Converter {
  const struct Encoding *To, *From;
};

struct Converter *iconv_open(const char *To, const char *From) {
  struct Converter *Made = malloc(sizeof *Made);
  *Made = (struct Converter){encodingOf(To), encodingOf(From)};
  return Made;
}

int iconv_close(struct Converter *Done) {
  free(Done);
  return 0;
}

size_t iconv(struct Converter *How, char **In, size_t *Left, char **Out,
             size_t *Room) {
  for (const struct Encoding *To = How->To, *From = How->From;
       In && *In && *Left;) {
    if (*Left < From->Size)
      __refute_give_up();
    int Character = 0;
    for (unsigned I = 0; I != From->Size; ++I)
      Character |= (unsigned char)(*In)[I] << (I == From->Place ? 0 : 8);
    ascii(Character);
    if (*Room < To->Size) {
      errno = E2BIG;
      return -1;
    }
    ((char *)memset(*Out, 0, To->Size))[To->Place] = Character;
    *In += From->Size;
    *Left -= From->Size;
    *Out += To->Size;
    *Room -= To->Size;
  }
  return 0;
}

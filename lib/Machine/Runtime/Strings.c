//===- Strings.c - <string.h>, sorting and searching ----------------------===//

void *mempcpy(void *To, const void *From, size_t Count) {
  return (char *)memcpy(To, From, Count) + Count;
}
ALIAS(__mempcpy_chk, mempcpy);
void *__memcpy_chk(void *To, const void *From, size_t Count) {
  return memcpy(To, From, Count);
}
ALIAS(__memmove_chk, __memcpy_chk);
void *__memset_chk(void *To, int Byte, size_t Count) {
  return memset(To, Byte, Count);
}
void bcopy(const void *From, void *To, size_t Count) {
  memcpy(To, From, Count);
}
void bzero(void *To, size_t Count) { memset(To, 0, Count); }
ALIAS(explicit_bzero, bzero);
ALIAS(__explicit_bzero_chk, bzero);

void *memchr(const char *Bytes, int Sought, size_t Count) {
  for (size_t I = 0; I != Count; ++I)
    if (Bytes[I] == (char)Sought)
      return (void *)(Bytes + I);
  return NULL;
}

void *memrchr(const char *Bytes, int Sought, size_t Count) {
  while (Count--)
    if (Bytes[Count] == (char)Sought)
      return (void *)(Bytes + Count);
  return NULL;
}

void *memmem(const char *Bytes, size_t Count, const void *Part, size_t Size) {
  for (size_t I = 0; I + Size <= Count; ++I)
    if (!memcmp(Bytes + I, Part, Size))
      return (void *)(Bytes + I);
  return NULL;
}

size_t strnlen(const char *Text, size_t Limit) {
  const char *End = memchr(Text, 0, Limit);
  return End ? (size_t)(End - Text) : Limit;
}

char *stpcpy(char *To, const char *From) {
  return (char *)mempcpy(To, From, strlen(From) + 1) - 1;
}
ALIAS(__stpcpy_chk, stpcpy);
ALIAS(__stpcpy, stpcpy);
char *strcpy(char *To, const char *From) {
  return memcpy(To, From, strlen(From) + 1);
}
ALIAS(__strcpy_chk, strcpy);

char *strncpy(char *To, const char *From, size_t Count) {
  size_t Length = strnlen(From, Count);
  memset(To, 0, Count);
  return memcpy(To, From, Length + (Length < Count));
}
ALIAS(__strncpy_chk, strncpy);

char *stpncpy(char *To, const char *From, size_t Count) {
  return strncpy(To, From, Count) + strnlen(From, Count);
}

char *strcat(char *To, const char *From) {
  strcpy(To + strlen(To), From);
  return To;
}
ALIAS(__strcat_chk, strcat);

char *strncat(char *To, const char *From, size_t Limit) {
  *(char *)mempcpy(To + strlen(To), From, strnlen(From, Limit)) = 0;
  return To;
}
ALIAS(__strncat_chk, strncat);

char *strdup(const char *Text) {
  return strcpy(malloc(strlen(Text) + 1), Text);
}
ALIAS(__strdup, strdup);

char *strndup(const char *Text, size_t Limit) {
  size_t Length = strnlen(Text, Limit);
  return memcpy(calloc(Length + 1, 1), Text, Length);
}

char *strchr(const char *Text, int Sought) {
  return memchr(Text, Sought, strlen(Text) + 1);
}
ALIAS(index, strchr);
char *strchrnul(const char *Text, int Sought) {
  return strchr(Text, Sought) ?: (char *)Text + strlen(Text);
}

void *rawmemchr(const char *Bytes, int Sought) {
  return memchr(Bytes, Sought, SIZE_MAX);
}

char *strrchr(const char *Text, int Sought) {
  return memrchr(Text, Sought, strlen(Text) + 1);
}
ALIAS(rindex, strrchr);
char *strstr(const char *Text, const char *Part) {
  return memmem(Text, strlen(Text), Part, strlen(Part));
}

char *strcasestr(const char *Text, const char *Part) {
  for (size_t Length = strlen(Part); strncasecmp(Text, Part, Length); ++Text)
    if (!*Text)
      return NULL;
  return (char *)Text;
}

static size_t span(const char *Text, const char *Set, int IsInSet) {
  size_t Length = 0, Size = strlen(Set);
  while (Text[Length] && !!memchr(Set, Text[Length], Size) == IsInSet)
    ++Length;
  return Length;
}

size_t strspn(const char *Text, const char *Set) { return span(Text, Set, 1); }
size_t strcspn(const char *Text, const char *Set) { return span(Text, Set, 0); }

char *strpbrk(const char *Text, const char *Set) {
  Text += strcspn(Text, Set);
  return *Text ? (char *)Text : NULL;
}

char *strsep(char **Rest, const char *Set) {
  char *Token = *Rest;
  if (Token && (*Rest = strpbrk(Token, Set)))
    *(*Rest)++ = 0;
  return Token;
}

char *strtok_r(char *Text, const char *Set, char **Rest) {
  if (Text)
    *Rest = Text;
  if (*Rest)
    *Rest += strspn(*Rest, Set);
  return *Rest && **Rest ? strsep(Rest, Set) : NULL;
}

char *strtok(char *Text, const char *Set) {
  static char *Rest;
  return strtok_r(Text, Set, &Rest);
}

char *basename(char *Path) {
  char *Slash = strrchr(Path, '/');
  return Slash ? Slash + 1 : Path;
}

static char *lastSlash(char *Path) {
  char *Slash = strrchr(Path, '/');
  if (Slash && (Slash == Path || !Slash[1] || Slash[-1] == '/'))
    __refute_give_up();
  return Slash;
}

char *__xpg_basename(char *Path) {
  return !Path || !*Path ? "." : lastSlash(Path) ? basename(Path) : Path;
}

char *dirname(char *Path) {
  char *Slash = Path ? lastSlash(Path) : NULL;
  if (!Slash)
    return ".";
  *Slash = 0;
  return Path;
}

/// Only for patterns without sets and escapes, and texts without a folder.
int fnmatch(const char *Pattern, const char *Text, int Flags) {
  enum { HidesDots = 4, KnownFlags = 15 };
  if (strpbrk(Pattern, "[\\") || Flags & ~KnownFlags ||
      (Flags && strchr(Text, '/')) || (Flags & HidesDots && *Text == '.'))
    __refute_give_up();
  const char *Star = NULL, *Taken = NULL;
  while (*Text) {
    if (*Pattern == '*') {
      Star = ++Pattern;
      Taken = Text;
    } else if (*Pattern == '?' || *Pattern == *Text) {
      ++Pattern;
      ++Text;
    } else if (Star) {
      Pattern = Star;
      Text = ++Taken;
    } else {
      return 1;
    }
  }
  return Pattern[strspn(Pattern, "*")] != 0;
}

typedef int Comparator(const void *, const void *);

/// Stable, as glibc's is.
static void mergeSort(char *Items, size_t Count, size_t Size,
                      Comparator Compare, char *Spare) {
  if (Count < 2)
    return;
  char *Left = Items, *Middle = Items + Count / 2 * Size, *Right = Middle,
       *To = Spare;
  mergeSort(Left, Count / 2, Size, Compare, Spare);
  mergeSort(Right, Count - Count / 2, Size, Compare, Spare);
  while (Left != Middle) {
    char **From = Right == Items + Count * Size || Compare(Left, Right) <= 0
                      ? &Left
                      : &Right;
    To = mempcpy(To, *From, Size);
    *From += Size;
  }
  memcpy(Items, Spare, To - Spare);
}

void qsort(void *Items, size_t Count, size_t Size, Comparator Compare) {
  char *Spare = malloc(Count * Size);
  mergeSort(Items, Count, Size, Compare, Spare);
  free(Spare);
}

void *bsearch(const void *Key, char *Items, size_t Count, size_t Size,
              Comparator Compare) {
  for (size_t Low = 0; Low < Count;) {
    size_t Middle = (Low + Count) / 2;
    int Order = Compare(Key, Items + Middle * Size);
    if (!Order)
      return Items + Middle * Size;
    if (Order < 0)
      Count = Middle;
    else
      Low = Middle + 1;
  }
  return NULL;
}

void *lfind(const void *Key, char *Items, size_t *Count, size_t Size,
            Comparator Compare) {
  for (size_t I = 0; I != *Count; ++I)
    if (!Compare(Key, Items + I * Size))
      return Items + I * Size;
  return NULL;
}

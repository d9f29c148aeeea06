//===- Formatting.cpp - The operators of streams --------------------------===//

namespace std {

// The standard streams have no buffer. What they print is never read again, so
// only the arguments matter.
template <> ostream &ostream::write(const char *From, streamsize Count) {
  if (!rdbuf())
    __refute_write(STDOUT_FILENO, From, Count);
  else if (good() && rdbuf()->sputn(From, Count) != Count)
    setstate(badbit);
  return *this;
}
template <> ostream &ostream::put(char Character) {
  return write(&Character, 1);
}
template <> ostream &ostream::flush() { return *this; }

template <>
ostream &__ostream_insert(ostream &Out, const char *From, streamsize Count) {
  bool IsLeft = (Out.flags() & ios::adjustfield) == ios::left;
  streamsize Padding = Out.rdbuf() ? Out.width(0) - Count : 0;
  for (; !IsLeft && Padding > 0; --Padding)
    Out.put(Out.fill());
  Out.write(From, Count);
  for (; Padding > 0; --Padding)
    Out.put(Out.fill());
  return Out;
}

template <typename... Types>
static ostream &insertNumber(ostream &Out, const char *Format, Types... Given) {
  char Text[64];
  int Length = snprintf(Text, sizeof Text, Format, Given...);
  if (Length >= static_cast<int>(sizeof Text) ||
      Out.flags() & (ios::showbase | ios::showpoint | ios::showpos |
                     ios::internal | ios::boolalpha))
    __refute_give_up();
  return __ostream_insert(Out, Text, Length);
}

static ostream &insertInteger(ostream &Out, long Number, bool IsSigned) {
  if (!Out.rdbuf())
    return Out;
  ios::fmtflags Base = Out.flags() & ios::basefield;
  return insertNumber(Out,
                      Base == ios::hex
                          ? Out.flags() & ios::uppercase ? "%lX" : "%lx"
                      : Base == ios::oct ? "%lo"
                      : IsSigned         ? "%ld"
                                         : "%lu",
                      Number);
}

#define INSERTED(Type)                                                         \
  template <> template <> ostream &ostream::_M_insert(Type Number) {           \
    return insertInteger(*this, Number, is_signed_v<Type>);                    \
  }
INSERTED(bool)
INSERTED(long)
INSERTED(unsigned long)
INSERTED(long long)
INSERTED(unsigned long long)

template <> template <> ostream &ostream::_M_insert(double Number) {
  if (!rdbuf())
    return *this;
  if (flags() & (scientific | uppercase))
    __refute_give_up();
  return insertNumber(*this, flags() & fixed ? "%.*f" : "%.*g",
                      static_cast<int>(precision()), Number);
}

template <> template <> ostream &ostream::_M_insert(const void *) {
  if (rdbuf())
    __refute_give_up();
  return *this;
}

static bool isSpace(int C) { return C == ' ' || (C >= '\t' && C <= '\r'); }

/// Returns the character that follows.
static int skipSpace(streambuf &From) {
  int Next = From.sgetc();
  while (isSpace(Next))
    Next = From.snextc();
  return Next;
}

template <>
istream::sentry::sentry(istream &In, bool NoSkip) : _M_ok(In.good()) {
  if (_M_ok && !NoSkip && In.flags() & skipws &&
      skipSpace(*In.rdbuf()) == EOF) {
    _M_ok = false;
    In.setstate(eofbit | failbit);
  } else if (!_M_ok) {
    In.setstate(failbit);
  }
}

template <> istream &ws(istream &In) {
  if (istream::sentry(In, /*NoSkip=*/true) && skipSpace(*In.rdbuf()) == EOF)
    In.setstate(ios::eofbit);
  return In;
}

template <> istream &istream::ignore(streamsize Count, int Last) {
  sentry Ready(*this, /*NoSkip=*/true);
  for (_M_gcount = 0; Ready && _M_gcount < Count;) {
    int Next = rdbuf()->sbumpc();
    if (Next == EOF)
      setstate(eofbit);
    else
      ++_M_gcount;
    if (Next == EOF || Next == Last)
      break;
  }
  return *this;
}

template <> istream &istream::ignore(streamsize Count) {
  return ignore(Count, EOF);
}

template <> istream &istream::getline(char *Line, streamsize Size, char Last) {
  streamsize Length = _M_gcount = 0;
  iostate State = goodbit;
  if (sentry(*this, /*NoSkip=*/true)) {
    int Next = rdbuf()->sgetc(), End = static_cast<unsigned char>(Last);
    for (; Length + 1 < Size && Next != EOF && Next != End;
         Next = rdbuf()->snextc())
      Line[Length++] = Next;
    _M_gcount = Length + (Next == End);
    if (Next == End)
      rdbuf()->sbumpc();
    else
      State = Next == EOF ? eofbit : failbit;
  }
  if (Size > 0)
    Line[Length] = 0;
  setstate(_M_gcount ? State : State | failbit);
  return *this;
}

/// Only for decimal numbers that their type can hold, and without an exponent.
template <typename Type>
static istream &extractNumber(istream &In, Type &Into) {
  constexpr bool IsFloating = is_floating_point_v<Type>;
  if (!istream::sentry(In))
    return In;
  char Text[19];
  size_t Length = 0;
  int Next = In.rdbuf()->sgetc();
  for (; Length != sizeof Text - 1 &&
         ((Next >= '0' && Next <= '9') || (!Length && Next == '-') ||
          (IsFloating && Next == '.'));
       Next = In.rdbuf()->snextc())
    Text[Length++] = Next;
  Text[Length] = 0;
  Parsed Found;
  uint64_t Bits = __refute_parse(Text, sizeof Text, IsFloating ? Floating : 10,
                                 1, 0, &Found);
  if constexpr (IsFloating)
    Into = __builtin_bit_cast(double, Bits);
  else
    Into = Bits;
  if (Found.Length != Length || Length == sizeof Text - 1 || Next == '+' ||
      (IsFloating ? (Next | 32) == 'e' : static_cast<uint64_t>(Into) != Bits) ||
      (In.flags() & (ios::basefield | ios::boolalpha)) != ios::dec)
    __refute_give_up();
  In.setstate((Length ? ios::goodbit : ios::failbit) |
              (Next == EOF ? ios::eofbit : ios::goodbit));
  return In;
}

template <> istream &istream::operator>>(short &Into) {
  return extractNumber(*this, Into);
}
template <> istream &istream::operator>>(int &Into) {
  return extractNumber(*this, Into);
}

#define EXTRACTED(Type)                                                        \
  template <> template <> istream &istream::_M_extract(Type &Into) {           \
    return extractNumber(*this, Into);                                         \
  }
EXTRACTED(bool)
EXTRACTED(unsigned short)
EXTRACTED(unsigned)
EXTRACTED(long)
EXTRACTED(unsigned long)
EXTRACTED(long long)
EXTRACTED(unsigned long long)
EXTRACTED(float)
EXTRACTED(double)

template <> template <> istream &istream::_M_extract(void *&) {
  __refute_give_up();
}

} // namespace std

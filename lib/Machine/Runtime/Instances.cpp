//===- Instances.cpp - What the library compiles in advance ---------------===//

namespace std {

template class basic_ios<char>;
template class basic_streambuf<char>;
template class basic_istream<char>;
template class basic_ostream<char>;
template class basic_iostream<char>;
template class basic_filebuf<char>;
template class basic_fstream<char>;
template class basic_ifstream<char>;
template class basic_ofstream<char>;
template class __cxx11::basic_string<wchar_t>;
template istream &operator>>(istream &, char &);
template ostream &ends(ostream &);
template ostream &endl(ostream &);
template ostream &flush(ostream &);
template ostream &operator<<(ostream &, char);
template ostream &operator<<(ostream &, const char *);

/// Three words before its address, a virtual table has the offset of `ios`.
static const long StandardTable[] = {sizeof(void *), 0, 0};

struct StandardStream {
  const long *Table = StandardTable + 3;
  char State[sizeof(ios)] = {};
} cout, cerr, clog;

} // namespace std

void __refuteOpenStream(void *Room, const char *Path) {
  new (Room) std::ifstream(Path);
}

/// For the front end's model of `getline` and of `>>` into a string.
long __refuteReadText(std::istream *In, char **Text, int Delimiter) {
  std::streambuf &From = *In->rdbuf();
  long Length = 0, Room = 16;
  auto *Read = static_cast<char *>(__refute_allocate(Room, Malloc, 0));
  if (Delimiter < 0 && In->good())
    std::skipSpace(From);
  int Next = In->good() ? From.sgetc() : EOF;
  bool HasFailed = Next == EOF;
  for (;
       Next != EOF && (Delimiter < 0 ? !std::isSpace(Next) : Next != Delimiter);
       Next = From.snextc()) {
    if (Length == Room)
      Read = static_cast<char *>(__refute_reallocate(Read, Room *= 2));
    Read[Length++] = Next;
  }
  // The model takes a read that succeeds to stop short of the end.
  if (Next == EOF && !HasFailed)
    __refute_give_up();
  if (Delimiter >= 0 && !HasFailed)
    From.sbumpc();
  *Text = static_cast<char *>(
      __builtin_memcpy(__refute_allocate(Length + 1, New, 1), Read, Length));
  return HasFailed ? -1 : Length;
}

//===- StringStreams.cpp - Streams in memory ------------------------------===//
//
// The characters lie in a block that is never released. All of it is the area
// for reading, and the area for writing ends at its position, so each write is
// a call.
//
//===----------------------------------------------------------------------===//

namespace std {

/// A string as the front end's model lays it out.
struct ModelString {
  char *Data;
  size_t Size, Spare;
};

template <> size_t string::copy(char *To, size_t Count, size_t Start) const {
  const auto &Own = reinterpret_cast<const ModelString &>(*this);
  if (Start > Own.Size)
    __throw_out_of_range("basic_string::copy");
  Count = min(Count, Own.Size - Start);
  __builtin_memcpy(To, Own.Data + Start, Count);
  return Count;
}

/// Makes the characters of \p Buffer so many, and keeps its positions.
static void resize(stringbuf &Buffer, size_t Size) {
  size_t Read = Buffer.gptr() - Buffer.eback(),
         Written = Buffer.pptr() - Buffer.pbase();
  auto *Start = static_cast<char *>(__refute_reallocate(Buffer.eback(), Size));
  Buffer.setg(Start, Start + Read, Start + Size);
  Buffer._M_out_beg = Start;
  Buffer._M_out_cur = Buffer._M_out_end = Start + Written;
}

static void moveOutput(stringbuf &Buffer, size_t Position) {
  Buffer._M_out_cur = Buffer._M_out_end = Buffer.pbase() + Position;
}

template <> void stringbuf::str(const string &Text) {
  const auto &Given = reinterpret_cast<const ModelString &>(Text);
  setg(nullptr, nullptr, nullptr);
  setp(nullptr, nullptr);
  resize(*this, Given.Size);
  __builtin_memcpy(eback(), Given.Data, Given.Size);
  moveOutput(*this, _M_mode & (ios::ate | ios::app) ? Given.Size : 0);
}

template <> string stringbuf::str() const {
  size_t Size = egptr() - eback();
  string Text;
  reinterpret_cast<ModelString &>(Text) = {
      static_cast<char *>(
          __builtin_memcpy(__refute_allocate(Size + 1, New, 1), eback(), Size)),
      Size, 0};
  return Text;
}

// Its own string holds nothing, to the model's destructor and to the real one.
template <> stringbuf::basic_stringbuf(ios::openmode Mode) : _M_mode(Mode) {
  reinterpret_cast<ModelString &>(_M_string) = {};
  resize(*this, 0);
}
template <>
stringbuf::basic_stringbuf() : basic_stringbuf(ios::in | ios::out) {}
template <>
stringbuf::basic_stringbuf(const string &Text, ios::openmode Mode)
    : basic_stringbuf(Mode) {
  str(Text);
}

template <> int stringbuf::overflow(int Character) {
  if (!(_M_mode & ios::out) || Character == EOF)
    __refute_give_up();
  size_t Position = pptr() - pbase();
  if (pptr() == egptr())
    resize(*this, Position + 1);
  *pptr() = Character;
  moveOutput(*this, Position + 1);
  return Character;
}

template <> int stringbuf::underflow() {
  return gptr() == egptr() ? EOF : static_cast<unsigned char>(*gptr());
}
template <> streamsize stringbuf::showmanyc() { return egptr() - gptr(); }
template <> int stringbuf::pbackfail(int) { __refute_give_up(); }
template <> streambuf *stringbuf::setbuf(char *, streamsize) {
  __refute_give_up();
}

template <>
stringbuf::pos_type stringbuf::seekoff(off_type Offset, ios::seekdir From,
                                       ios::openmode Which) {
  bool Reads = Which == ios::in;
  if (!(Which & _M_mode) || (!Reads && Which != ios::out))
    __refute_give_up();
  Offset += (From == ios::beg   ? eback()
             : From == ios::end ? egptr()
             : Reads            ? gptr()
                                : pptr()) -
            eback();
  if (Offset < 0 || Offset > egptr() - eback())
    return -1;
  if (Reads)
    setg(eback(), eback() + Offset, egptr());
  else
    moveOutput(*this, Offset);
  return Offset;
}

template <>
stringbuf::pos_type stringbuf::seekpos(pos_type Position, ios::openmode Which) {
  return seekoff(Position, ios::beg, Which);
}

// The other members would work on the real layout of a string.
#define STRING_STREAM(Name)                                                    \
  template Name<char>::Name();                                                 \
  template Name<char>::Name(ios::openmode);                                    \
  template Name<char>::Name(const string &, ios::openmode);                    \
  template Name<char>::~Name();                                                \
  template stringbuf *Name<char>::rdbuf() const;                               \
  template string Name<char>::str() const;                                     \
  template void Name<char>::str(const string &);
STRING_STREAM(basic_istringstream)
STRING_STREAM(basic_ostringstream)
STRING_STREAM(basic_stringstream)

} // namespace std

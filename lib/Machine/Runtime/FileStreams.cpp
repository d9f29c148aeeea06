//===- FileStreams.cpp - std::ifstream, and output that is lost -----------===//

namespace std {

// Nothing here looks at a locale.
locale::locale() throw() {}
locale::locale(const locale &) throw() {}
locale::~locale() throw() {}
ios_base::Init::Init() {}
ios_base::Init::~Init() {}
template <> void ios::_M_cache_locale(const locale &) {}
template <> char ios::widen(char Character) const { return Character; }

ios_base::ios_base() throw() {}
ios_base::~ios_base() {}

void ios_base::_M_init() throw() {
  _M_precision = 6;
  _M_width = 0;
  _M_flags = skipws | dec;
}

// A file's buffer holds one character at most. Its descriptor, plus one, stands
// in place of the `FILE`.
__basic_file<char>::__basic_file(__c_lock *) throw() : _M_cfile(nullptr) {}
__basic_file<char>::~__basic_file() {}
bool __basic_file<char>::is_open() const throw() { return _M_cfile; }
int __basic_file<char>::fd() throw() {
  return reinterpret_cast<intptr_t>(_M_cfile) - 1;
}

template <> filebuf::basic_filebuf() {}

template <> filebuf *filebuf::close() {
  bool WasOpen = ::close(_M_file.fd()) == 0;
  _M_file._M_cfile = nullptr;
  setg(nullptr, nullptr, nullptr);
  return WasOpen ? this : nullptr;
}

template <>
filebuf::pos_type filebuf::seekoff(off_type Offset, ios::seekdir From,
                                   ios::openmode) {
  if (From == ios::cur)
    Offset -= egptr() - gptr();
  setg(nullptr, nullptr, nullptr);
  return lseek(_M_file.fd(), Offset, From);
}

template <>
filebuf::pos_type filebuf::seekpos(pos_type Position, ios::openmode Mode) {
  return seekoff(Position, ios::beg, Mode);
}

template <> filebuf *filebuf::open(const char *Path, ios::openmode Mode) {
  int Flags = !(Mode & (ios::out | ios::app)) ? O_RDONLY
              : Mode & ios::app               ? O_RDWR | O_CREAT | O_APPEND
              : Mode & ios::in && !(Mode & ios::trunc)
                  ? O_RDWR
                  : O_WRONLY | O_CREAT | O_TRUNC;
  if (is_open())
    return nullptr;
  _M_file._M_cfile =
      reinterpret_cast<__c_file *>(::open(Path, Flags) + intptr_t(1));
  if (is_open() && Mode & ios::ate)
    seekoff(0, ios::end, Mode);
  return is_open() ? this : nullptr;
}

template <> int filebuf::underflow() {
  if (gptr() == egptr() && read(_M_file.fd(), &_M_pback, 1) == 1)
    setg(&_M_pback, &_M_pback, &_M_pback + 1);
  return gptr() == egptr() ? EOF : static_cast<unsigned char>(_M_pback);
}

template <> int filebuf::pbackfail(int Character) {
  if (seekoff(-1, ios::cur, ios::in) < 0 ||
      (Character != EOF && underflow() != Character))
    __refute_give_up();
  return underflow();
}

template <> streamsize filebuf::xsgetn(char *To, streamsize Count) {
  if (Count <= 0)
    return 0;
  streamsize Held = gptr() != egptr();
  if (Held)
    *To = _M_pback;
  setg(nullptr, nullptr, nullptr);
  streamsize Got = __refute_read(_M_file.fd(), To + Held, Count - Held);
  return Got < 0 ? 0 : Held + Got;
}

template <> streamsize filebuf::showmanyc() { __refute_give_up(); }
template <> int filebuf::overflow(int) { __refute_give_up(); }
template <> streamsize filebuf::xsputn(const char *From, streamsize Count) {
  return write(_M_file.fd(), From, Count);
}
template <> int filebuf::sync() { return 0; }

} // namespace std

//===- Stream.h - Lines and words of a stream -------------------*- C++ -*-===//

extern "C" {
ptrdiff_t __model_read_text(void *Stream, char **Text, int Delimiter);
unsigned __model_stream_flags() throw();
}

/// An `istream`, which keeps the library's layout.
template <class Self> struct Stream : Basics {
  enum { Bad = 1, End = 2, Failed = 4 };

  unsigned &state() {
    typename Self::basic_ios &Base = (Self &)*this;
    return *(unsigned *)((char *)&Base + (IsLibCxx ? 4 * sizeof(void *)
                                                   : 3 * sizeof(void *) + 8));
  }
  /// The old characters are not released, as the library mostly keeps them.
  template <class Text> void read(Text &Into, int Delimiter) {
    Block<Text> &Read = Block<Text>::of(Into);
    __model_touch(Read.start());
    ptrdiff_t Length = __model_read_text(this, &Read.Data, Delimiter);
    // This time as a store to a field.
    Read.Data = Read.start();
    Read.Size = pick(Length < 0, 0, Length);
    Read.Spare = 0;
    unsigned Unusual = __model_stream_flags();
    state() = pick(Length < 0, (End | Failed) ^ Unusual, Unusual & End);
  }

  template <class Text> void getline(Text &Into, char Delimiter = '\n') {
    read(Into, (unsigned char)Delimiter);
  }
  template <class Text> void operator>>(Text &Into) { read(Into, -1); }
};

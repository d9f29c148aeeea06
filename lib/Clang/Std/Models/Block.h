//===- Block.h - What vectors and strings share -----------------*- C++ -*-===//

/// Elements in one heap block. Any two counts are a valid state.
template <class Self> struct Block : Basics {
  using T = typename Self::value_type;

  T *Data;
  size_t Size;
  /// The capacity, less the size.
  size_t Spare;

  static Block &of(const Self &Real) { return (Block &)Real; }
  T *start() { return (T *)__model_load_address(&Data, DataRole); }
  size_t size() { return __model_load_size(&Size, SizeRole); }
  size_t spare() { return __model_load_size(&Spare, SpareRole); }
  size_t room() { return size() + spare(); }

  void set(T *Start, size_t Count, size_t Capacity) {
    Data = Start;
    Size = Count;
    Spare = Capacity - Count;
  }
  /// Takes the block of \p Other, which is left to be set anew.
  void steal(Block &Other) {
    T *Start = Other.start();
    size_t Count = Other.size(), Left = Other.spare();
    Data = Start;
    Size = Count;
    Spare = Left;
  }
  static void limit(size_t Count) {
    throwUnless(Count <= MostBytes / sizeof(T));
  }
  /// The index of an iterator, which may be the end.
  size_t indexOf(const T *At) {
    size_t Index = At - start();
    __model_require(Index <= size(), "an iterator from begin() to end()");
    return Index;
  }
  /// The index of an iterator that must have an element.
  size_t elementAt(const T *At) {
    __model_require(At != end(), "an iterator other than end()");
    __model_touch(At);
    return indexOf(At);
  }

  bool empty() { return size() == 0; }
  T *data() { return start(); }
  T *begin() { return start(); }
  T *end() { return start() + size(); }
  T *cbegin() { return start(); }
  T *cend() { return end(); }
  T &at(size_t Index) {
    throwUnless(Index < size());
    return start()[Index];
  }
  T &front() {
    __model_require(size(), "!empty()");
    return *start();
  }
  T &back() {
    size_t Count = size();
    __model_require(Count, "!empty()");
    return start()[Count - 1];
  }
  void swap(Self &Other) {
    Block Kept;
    Kept.Data = start();
    Kept.Size = size();
    Kept.Spare = spare();
    steal(of(Other));
    of(Other).Data = Kept.Data;
    of(Other).Size = Kept.Size;
    of(Other).Spare = Kept.Spare;
  }
};

/// The length of a range that is about to be read.
struct Range {
  template <class T> static size_t count(T *First, T *Last) {
    __model_read(First, (const char *)Last - (const char *)First);
    return Last - First;
  }
  /// An iterator that can only be read once has none.
  template <class It> static size_t count(It First, It Last) {
    using Category = typename It::iterator_category;
    (void)sizeof(struct Category::forward_iterator_tag);
    size_t Count = 0;
    for (; First != Last; ++First)
      ++Count;
    return Count;
  }
};

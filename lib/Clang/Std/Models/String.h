//===- String.h - The model of std::string ----------------------*- C++ -*-===//

/// The work on the characters. Where a function takes a `Capacity`, it moves
/// them to a new block of that many, unless it is zero, and returns their
/// start. A zero follows them.
struct Characters {
  __attribute__((noinline)) static char *create(const char *From, size_t Count,
                                                size_t Capacity) {
    char *New = (char *)__model_allocate(Capacity + 1);
    __builtin_memcpy(New, From, Count);
    New[Count] = 0;
    return New;
  }
  __attribute__((noinline)) static char *join(const char *First, size_t Size,
                                              const char *Second, size_t Count,
                                              size_t Capacity) {
    char *New = (char *)__model_allocate(Capacity + 1);
    __builtin_memcpy(New, First, Size);
    __builtin_memcpy(New + Size, Second, Count);
    New[Size + Count] = 0;
    return New;
  }
  /// \p From may point into the string.
  __attribute__((noinline)) static char *append(char *Old, size_t Size,
                                                size_t Capacity,
                                                const char *From,
                                                size_t Count) {
    if (!Capacity) {
      __builtin_memmove(Old + Size, From, Count);
      Old[Size + Count] = 0;
      return Old;
    }
    char *New = join(Old, Size, From, Count, Capacity);
    __model_release(Old);
    return New;
  }
  __attribute__((noinline)) static char *
  pad(char *Old, size_t Size, size_t Capacity, size_t Count, char Filler) {
    char *New = Old;
    if (Capacity) {
      New = (char *)__model_allocate(Capacity + 1);
      __builtin_memcpy(New, Old, Size);
      __model_release(Old);
    }
    __builtin_memset(New + Size, Filler, Count);
    New[Size + Count] = 0;
    return New;
  }
  /// Puts \p Count characters in the place of those from \p Begin to \p End.
  /// Without \p From they are all \p Filler.
  __attribute__((noinline)) static char *replace(char *Old, size_t Size,
                                                 size_t Capacity, size_t Begin,
                                                 size_t End, const char *From,
                                                 size_t Count, char Filler) {
    char *Rest = create(Old + End, Size - End, Size - End);
    char *New = From ? append(Old, Begin, Capacity, From, Count)
                     : pad(Old, Begin, Capacity, Count, Filler);
    __builtin_memcpy(New + Begin + Count, Rest, Size - End + 1);
    __model_release(Rest);
    return New;
  }
  __attribute__((noinline)) static void cut(char *Text, size_t Size,
                                            size_t Begin, size_t End) {
    __builtin_memmove(Text + Begin, Text + End, Size - End + 1);
  }
  __attribute__((noinline)) static void finish(char *Text, size_t Size) {
    Text[Size] = 0;
  }
  template <class It>
  __attribute__((noinline)) static void copy(char *To, It From, size_t Count) {
    for (size_t I = 0; I < Count; ++I, ++From)
      To[I] = *From;
  }

  __attribute__((noinline)) static int compare(const char *A, const char *B,
                                               size_t Count) {
    return __builtin_memcmp(A, B, Count);
  }
  // Each search gives -1 if it finds nothing.
  __attribute__((noinline)) static size_t find(const char *Text, size_t Size,
                                               size_t From, char Sought) {
    if (From >= Size)
      return -1;
    const char *At =
        (const char *)__builtin_memchr(Text + From, Sought, Size - From);
    return At ? At - Text : -1;
  }
  static bool startsWith(const char *Text, const char *Part, size_t Count) {
    size_t I = 0;
    while (I < Count && Text[I] == Part[I])
      ++I;
    return I == Count;
  }
  static bool isIn(char C, const char *Set, size_t Count) {
    return __builtin_memchr(Set, C, Count);
  }
  static size_t find(const char *Text, size_t Size, size_t From,
                     const char *Part, size_t Count) {
    for (size_t At = From; Count <= Size && At <= Size - Count; ++At)
      if (startsWith(Text + At, Part, Count))
        return At;
    return -1;
  }
  static size_t findLast(const char *Text, size_t Size, size_t From,
                         const char *Part, size_t Count) {
    if (Count <= Size)
      for (size_t End = Basics::min(From, Size - Count) + 1; End; --End)
        if (startsWith(Text + End - 1, Part, Count))
          return End - 1;
    return -1;
  }
  static size_t findFirstOf(const char *Text, size_t Size, size_t From,
                            const char *Set, size_t Count, bool Wanted) {
    for (size_t At = From; At < Size; ++At)
      if (isIn(Text[At], Set, Count) == Wanted)
        return At;
    return -1;
  }
  static size_t findLastOf(const char *Text, size_t Size, size_t From,
                           const char *Set, size_t Count, bool Wanted) {
    for (size_t End = From < Size ? From + 1 : Size; End; --End)
      if (isIn(Text[End - 1], Set, Count) == Wanted)
        return End - 1;
    return -1;
  }
};

/// Even a short string has a block. A member that is missing here mostly calls
/// one that is not.
template <class Self> struct String : Block<Self> {
  using Base = Block<Self>;
  using Work = Characters;
  using Base::excess;
  using Base::max;
  using Base::min;
  using Base::of;
  using Base::pick;
  using Base::room;
  using Base::set;
  using Base::size;
  using Base::start;
  using Base::throwUnless;

  /// What the library keeps inside the string itself.
  enum { Short = IsLibCxx ? 3 * sizeof(void *) - 2 : 15 };

  /// Characters, and how many.
  struct Text {
    const char *Start;
    size_t Count;
  };
  template <class A> static const A &some();
  static Text text(const char *Start) {
    Text Result = {Start, __builtin_strlen(Start)};
    return Result;
  }
  static Text text(const char *Start, size_t Count) {
    __model_read(Start, Count);
    Text Result = {Start, Count};
    return Result;
  }
  static Text text(const char *First, const char *Last) {
    return text(First, size_t(Last - First));
  }
  static Text text(const Self &Whole) {
    Text Result = {of(Whole).start(), of(Whole).size()};
    return Result;
  }
  static Text text(const Self &Whole, size_t From, size_t Most) {
    size_t Count = of(Whole).size();
    throwUnless(From <= Count);
    Text Result = {of(Whole).start() + From, min(Most, Count - From)};
    return Result;
  }

  /// Gives it \p Count characters, and returns the capacity of the block that
  /// they need, or zero if the present one will do.
  size_t grow(size_t Count) {
    size_t Capacity = room(), Wanted = max(Count, 2 * Capacity);
    bool Grows = Capacity < Count;
    this->Size = Count;
    this->Spare = pick(Grows, Wanted, Capacity) - Count;
    return pick(Grows, Wanted, 0);
  }
  void create(Text From) {
    size_t Capacity = max(From.Count, Short);
    set(Work::create(From.Start, From.Count, Capacity), From.Count, Capacity);
  }
  void join(Text First, Text Second) {
    size_t Count = First.Count + Second.Count, Capacity = max(Count, Short);
    set(Work::join(First.Start, First.Count, Second.Start, Second.Count,
                   Capacity),
        Count, Capacity);
  }
  /// Keeps \p Kept characters, and adds more.
  void extend(size_t Kept, Text More) {
    char *Old = start();
    this->Data = Work::append(Old, Kept, grow(Kept + More.Count), More.Start,
                              More.Count);
  }
  void pad(size_t Kept, size_t Count, char Filler) {
    char *Old = start();
    this->Data = Work::pad(Old, Kept, grow(Kept + Count), Count, Filler);
  }
  void splice(size_t Begin, size_t Most, Text New, char Filler = 0) {
    size_t Old = size();
    throwUnless(Begin <= Old);
    size_t Removed = min(Most, Old - Begin);
    char *Start = start();
    this->Data =
        Work::replace(Start, Old, grow(Old - Removed + New.Count), Begin,
                      Begin + Removed, New.Start, New.Count, Filler);
  }
  void splice(size_t Begin, size_t Most, size_t Count, char Filler) {
    Base::limit(Count);
    Text None = {nullptr, Count};
    splice(Begin, Most, None, Filler);
  }
  char *cut(size_t Begin, size_t Count) {
    size_t Old = size();
    char *Start = start();
    this->Spare = this->spare() + Count;
    this->Size = Old - Count;
    Work::cut(Start, Old, Begin, Begin + Count);
    return Start + Begin;
  }
  void truncate(size_t Count) {
    char *Start = start();
    this->Spare = room() - Count;
    this->Size = Count;
    Work::finish(Start, Count);
  }

  void construct() { set(Work::create("", 0, Short), 0, Short); }
  void construct(const char *From) { create(text(From)); }
  void construct(const char *From, size_t Count) { create(text(From, Count)); }
  void construct(const Self &From) { create(text(From)); }
  void construct(const Self &From, size_t Begin) {
    create(text(From, Begin, -1));
  }
  void construct(const Self &From, size_t Begin, size_t Most) {
    create(text(From, Begin, Most));
  }
  void construct(Self &&From) {
    this->steal(of(From));
    ((String &)From).construct();
  }
  void construct(size_t Count, char Filler) {
    Base::limit(Count);
    size_t Capacity = max(Count, Short);
    set(Work::pad(Work::create("", 0, Capacity), 0, 0, Count, Filler), Count,
        Capacity);
  }
  template <class It> void construct(It First, It Last) {
    if constexpr (__is_same(It, char *) || __is_same(It, const char *)) {
      create(text(First, Last));
    } else {
      size_t Count = Range::count(First, Last);
      construct(Count, char());
      Work::copy(start(), First, Count);
    }
  }
  template <class View> void construct(const View &From) {
    create(text(From.data(), From.size()));
  }
  void destroy() { __model_release(start()); }

  // These make their result.
  void make_substr(const Self &From, size_t Begin, size_t Most) {
    create(text(From, Begin, Most));
  }
  template <class A, class B> void make_plus(const A &First, const B &Second) {
    join(operand(First), operand(Second));
  }
  static Text operand(const char &One) {
    Text Result = {&One, 1};
    return Result;
  }
  static Text operand(const char *const &Start) { return text(Start); }
  static Text operand(const Self &Whole) { return text(Whole); }

  void operator=(const Self &From) { extend(0, text(From)); }
  void operator=(const char *From) { extend(0, text(From)); }
  void operator=(char One) { pad(0, 1, One); }
  void operator=(Self &&From) {
    destroy();
    construct(static_cast<Self &&>(From));
  }
  void assignRange(const char *First, const char *Last) { assign(First, Last); }
  void assign(Self &&From) { *this = static_cast<Self &&>(From); }
  void assign(size_t Count, char Filler) {
    Base::limit(Count);
    pad(0, Count, Filler);
  }
  template <class... A, class = decltype(text(some<A>()...))>
  void assign(const A &...From) {
    extend(0, text(From...));
  }

  void operator+=(const Self &More) { append(More); }
  void operator+=(const char *More) { append(More); }
  void operator+=(char One) { push_back(One); }
  void push_back(char One) { pad(size(), 1, One); }
  void append(size_t Count, char Filler) {
    Base::limit(Count);
    pad(size(), Count, Filler);
  }
  template <class... A, class = decltype(text(some<A>()...))>
  void append(const A &...More) {
    extend(size(), text(More...));
  }

  template <class... A, class = decltype(text(some<A>()...))>
  void insert(size_t At, const A &...New) {
    splice(At, 0, text(New...));
  }
  void insert(size_t At, size_t Count, char Filler) {
    splice(At, 0, Count, Filler);
  }
  char *insert(const char *At, size_t Count, char Filler) {
    size_t Index = this->indexOf(At);
    splice(Index, 0, Count, Filler);
    return start() + Index;
  }
  char *insert(const char *At, char One) { return insert(At, size_t(1), One); }
  char *insert(const char *At, const char *First, const char *Last) {
    size_t Index = this->indexOf(At);
    splice(Index, 0, text(First, Last));
    return start() + Index;
  }
  template <class... A, class = decltype(text(some<A>()...))>
  void replace(size_t At, size_t Most, const A &...New) {
    splice(At, Most, text(New...));
  }
  void replace(size_t At, size_t Most, size_t Count, char Filler) {
    splice(At, Most, Count, Filler);
  }
  void erase(size_t Begin, size_t Most) {
    throwUnless(Begin <= size());
    cut(Begin, min(Most, size() - Begin));
  }
  char *erase(const char *At) { return cut(this->elementAt(At), 1); }
  char *erase(const char *First, const char *Last) {
    size_t Begin = this->indexOf(First), End = this->indexOf(Last);
    __model_require(Begin <= End, "first <= last");
    return cut(Begin, End - Begin);
  }
  void pop_back() {
    __model_require(size(), "!empty()");
    truncate(size() - 1);
  }
  void clear() { truncate(0); }
  void resize(size_t Count, char Filler = 0) {
    Base::limit(Count);
    size_t Old = size();
    pad(min(Old, Count), excess(Count, Old), Filler);
  }
  void reserve(size_t Count) {
    Base::limit(Count);
    size_t Kept = size(), Capacity = room();
    set(Work::pad(start(), Kept, pick(Capacity < Count, Count, 0), 0, 0), Kept,
        max(Capacity, Count));
  }
  void shrink_to_fit() {}

  size_t length() { return size(); }
  /// The libraries round it, each in its own way.
  size_t capacity() { return size() + __model_unknown_size(); }
  const char *c_str() { return start(); }
  /// The zero at the end may be read too.
  char &operator[](size_t Index) {
    __model_index(Index, size() + 1);
    return start()[Index];
  }

  static int compareTexts(Text A, Text B) {
    int Order = Work::compare(A.Start, B.Start, min(A.Count, B.Count));
    return pick(Order, Order, (B.Count < A.Count) - (A.Count < B.Count));
  }
  template <class A, class = decltype(text(some<A>()))>
  int compare(const A &Other) {
    return compareTexts(text((Self &)*this), text(Other));
  }
  template <class... A, class = decltype(text(some<A>()...))>
  int compare(size_t Begin, size_t Most, const A &...Other) {
    return compareTexts(text((Self &)*this, Begin, Most), text(Other...));
  }
  bool equals(Text Other) {
    size_t Count = size();
    return (Count == Other.Count) &
           !Work::compare(start(), Other.Start,
                          pick(Count == Other.Count, Other.Count, 0));
  }
  bool operator==(const Self &Other) { return equals(text(Other)); }
  bool operator==(const char *Other) { return equals(text(Other)); }
  bool operator!=(const Self &Other) { return !equals(text(Other)); }
  bool operator!=(const char *Other) { return !equals(text(Other)); }

  /// \p At, in a form that shows a match of \p Count characters to lie inside.
  size_t found(size_t At, size_t Count) {
    return pick(At < excess(size() + 1, Count), At, -1);
  }
  size_t find(char Sought, size_t From) {
    return found(Work::find(start(), size(), From, Sought), 1);
  }
  size_t find(const char *Part, size_t From, size_t Count) {
    return found(Work::find(start(), size(), From, Part, Count), Count);
  }
  size_t rfind(const char *Part, size_t From, size_t Count) {
    return found(Work::findLast(start(), size(), From, Part, Count), Count);
  }
  size_t find_first_of(const char *Set, size_t From, size_t Count) {
    return found(Work::findFirstOf(start(), size(), From, Set, Count, true), 1);
  }
  size_t find_first_not_of(const char *Set, size_t From, size_t Count) {
    return found(Work::findFirstOf(start(), size(), From, Set, Count, false),
                 1);
  }
  size_t find_last_of(const char *Set, size_t From, size_t Count) {
    return found(Work::findLastOf(start(), size(), From, Set, Count, true), 1);
  }
  size_t find_last_not_of(const char *Set, size_t From, size_t Count) {
    return found(Work::findLastOf(start(), size(), From, Set, Count, false), 1);
  }
  template <class A, class = decltype(operand(some<A>()))>
  size_t find(const A &Sought, size_t From) {
    Text Part = operand(Sought);
    return find(Part.Start, From, Part.Count);
  }
  template <class A, class = decltype(operand(some<A>()))>
  size_t rfind(const A &Sought, size_t From) {
    Text Part = operand(Sought);
    return rfind(Part.Start, From, Part.Count);
  }
  template <class A, class = decltype(operand(some<A>()))>
  size_t find_first_of(const A &Sought, size_t From) {
    Text Part = operand(Sought);
    return find_first_of(Part.Start, From, Part.Count);
  }
  template <class A, class = decltype(operand(some<A>()))>
  size_t find_first_not_of(const A &Sought, size_t From) {
    Text Part = operand(Sought);
    return find_first_not_of(Part.Start, From, Part.Count);
  }
  template <class A, class = decltype(operand(some<A>()))>
  size_t find_last_of(const A &Sought, size_t From) {
    Text Part = operand(Sought);
    return find_last_of(Part.Start, From, Part.Count);
  }
  template <class A, class = decltype(operand(some<A>()))>
  size_t find_last_not_of(const A &Sought, size_t From) {
    Text Part = operand(Sought);
    return find_last_not_of(Part.Start, From, Part.Count);
  }
};

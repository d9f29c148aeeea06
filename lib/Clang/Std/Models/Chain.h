//===- Chain.h - Lists, deques and their iterators --------------*- C++ -*-===//

struct Links : Basics {
  static Link *next(Link *At) {
    return (Link *)__model_load_address(&At->Next, LinkRole);
  }
  static Link *previous(Link *At) {
    return (Link *)__model_load_address(&At->Previous, LinkRole);
  }
  /// A node that no run can tell, which may be any.
  static Link *unknown() { return (Link *)__model_unknown_address(); }
  /// \p At, which must have an element.
  static Link *element(Link *At) {
    __model_require(At != nullptr, "an iterator other than end()");
    __model_touch(At);
    return At;
  }
  static Link *skip(Link *At, size_t Count) {
    for (; Count; --Count)
      At = next(At);
    return At;
  }
  /// The end does not know its container.
  static Link *before(Link *At) { return At ? previous(At) : unknown(); }
  /// The order of a hash table is not known.
  static Link *anyAfter(Link *At) {
    return next(At) || previous(At) ? unknown() : nullptr;
  }
};

/// An iterator of a container that is a chain.
template <class Self> struct Cursor : Links {
  Link *At;

  void construct() { At = nullptr; }
  void construct(Link *Other) { At = Other; }
  void destroy() {}
  void operator=(Link *Other) { At = Other; }
  void *operator*() { return element(At) + 1; }
  void *operator->() { return element(At) + 1; }
  bool operator==(Link *Other) { return At == Other; }
  bool operator!=(Link *Other) { return At != Other; }
  void operator++() { At = next(element(At)); }
  Link *operator++(int) {
    Link *Old = At;
    ++*this;
    return Old;
  }
  void operator--() { At = before(At); }
  Link *operator--(int) {
    Link *Old = At;
    --*this;
    return Old;
  }
};

template <class Self> struct HashCursor : Cursor<Self> {
  void operator++() { this->At = Links::anyAfter(Links::element(this->At)); }
  Link *operator++(int) {
    Link *Old = this->At;
    ++*this;
    return Old;
  }
};

/// Elements in nodes that are linked both ways. `First` only counts if there is
/// an element, and `Last` if there are several.
template <class Self> struct Chain : Links {
  using T = typename Self::value_type;

  Link *First;
  size_t Size;
  Link *Last;

  static Chain &of(const Self &Real) { return (Chain &)Real; }
  static T &value(Link *At) { return *(T *)(At + 1); }
  size_t size() { return __model_load_size(&Size, SizeRole); }
  Link *head() { return (Link *)__model_load_address(&First, DataRole); }
  Link *tail() { return (Link *)__model_load_address(&Last, LinkRole); }
  Link *first() { return pickAddress(size(), head(), nullptr); }
  Link *last() { return pickAddress(size() > 1, tail(), first()); }

  /// A node whose element is yet to be made.
  __attribute__((noinline)) static Link *allocate() {
    Link *New = (Link *)__model_allocate(sizeof(Link) + sizeof(T));
    __model_escape(New);
    return New;
  }
  template <class... A>
  __attribute__((noinline)) static Link *make(A &&...Given) {
    Link *New = allocate();
    ::new ((void *)(New + 1)) T(static_cast<A &&>(Given)...);
    return New;
  }
  static void discard(Link *Old) {
    value(Old).~T();
    __model_release(Old);
  }
  static void discardAll(Link *At) {
    while (At) {
      Link *Next = next(At);
      discard(At);
      At = Next;
    }
  }
  /// Either may be null.
  static void connect(Link *Before, Link *After) {
    if (Before)
      Before->Next = After;
    if (After)
      After->Previous = Before;
  }
  static Link *before(Link *At, Link *Tail) { return At ? previous(At) : Tail; }

  Link *link(Link *New, Link *Before, Link *After) {
    size_t Old = size();
    Link *Head = first(), *Tail = last();
    connect(Before, New);
    connect(New, After);
    First = pickAddress(Before, Head, New);
    Last = pickAddress(After, Tail, New);
    Size = Old + 1;
    return New;
  }
  Link *link(Link *New, Link *After) {
    return link(New, before(After, last()), After);
  }
  /// Returns the node that followed.
  Link *unlink(Link *At) {
    size_t Old = size();
    Link *Head = first(), *Tail = last();
    Link *Before = previous(At), *After = next(At);
    connect(Before, After);
    discard(At);
    First = pickAddress(Before, Head, After);
    Last = pickAddress(After, Tail, Before);
    Size = Old - 1;
    return After;
  }
  void copy(const Self &Other) {
    for (Link *At = of(Other).first(); At; At = next(At))
      link(make((const T &)value(At)), last(), nullptr);
  }

  void construct() {
    First = Last = nullptr;
    Size = 0;
  }
  void construct(const Self &Other) {
    size_t Count = of(Other).size();
    construct();
    copy(Other);
    Size = Count;
  }
  void construct(Self &&Other) {
    First = of(Other).first();
    Last = of(Other).last();
    Size = of(Other).size();
    of(Other).construct();
  }
  void destroy() { discardAll(first()); }
  void clear() {
    destroy();
    construct();
  }
  void operator=(const Self &Other) {
    if (this == &of(Other))
      return;
    destroy();
    construct(Other);
  }
  void operator=(Self &&Other) {
    destroy();
    construct(static_cast<Self &&>(Other));
  }
  void swap(Self &Other) {
    Link *Head = first(), *Tail = last();
    size_t Count = size();
    construct(static_cast<Self &&>(Other));
    of(Other).First = Head;
    of(Other).Last = Tail;
    of(Other).Size = Count;
  }

  bool empty() { return size() == 0; }
  Link *begin() { return first(); }
  Link *cbegin() { return first(); }
  Link *end() { return nullptr; }
  Link *cend() { return nullptr; }
  Link *erase(Link *At) { return unlink(element(At)); }
  Link *erase(Link *At, Link *End) {
    while (At != End)
      At = unlink(At);
    return End;
  }
};

/// A list or a deque.
template <class Self> struct List : Chain<Self> {
  using Base = Chain<Self>;
  using T = typename Self::value_type;
  using Base::construct;
  using Base::last;
  using Base::link;
  using Base::make;
  using Base::size;
  using Base::value;
  using Base::operator=;

  void construct(size_t Count) {
    construct();
    resize(Count);
  }
  void construct(size_t Count, const T &Value) {
    construct();
    resize(Count, Value);
  }
  template <class It> void construct(It From, It End) {
    construct();
    for (; From != End; ++From)
      emplace_back(*From);
  }
  void assignRange(const T *From, const T *End) { assign(From, End); }
  template <class A, class B> void assign(A First, B Second) {
    this->destroy();
    construct(First, Second);
  }
  template <class... A> void resize(size_t Count, const A &...Value) {
    Base::throwUnless(Count <= MostBytes / sizeof(T));
    while (size() > Count)
      this->unlink(last());
    while (size() < Count)
      emplace_back(Value...);
  }

  T &front() {
    __model_require(size(), "!empty()");
    return value(this->head());
  }
  T &back() {
    __model_require(size(), "!empty()");
    return value(Base::pickAddress(size() > 1, this->tail(), this->head()));
  }
  T &operator[](size_t Index) {
    __model_index(Index, size());
    return value(Links::skip(this->head(), Index));
  }
  T &at(size_t Index) {
    Base::throwUnless(Index < size());
    return value(Links::skip(this->head(), Index));
  }

  template <class... A> T &emplace_back(A &&...Given) {
    Link *Tail = last();
    return value(link(make(static_cast<A &&>(Given)...), Tail, nullptr));
  }
  template <class... A> T &emplace_front(A &&...Given) {
    Link *Head = this->first();
    return value(link(make(static_cast<A &&>(Given)...), nullptr, Head));
  }
  template <class... A> Link *emplace(Link *At, A &&...Given) {
    return link(make(static_cast<A &&>(Given)...), At);
  }
  template <class A> void push_back(A &&Value) {
    emplace_back(static_cast<A &&>(Value));
  }
  template <class A> void push_front(A &&Value) {
    emplace_front(static_cast<A &&>(Value));
  }
  Link *insert(Link *At, const T &Value) { return emplace(At, Value); }
  Link *insert(Link *At, T &&Value) {
    return emplace(At, static_cast<T &&>(Value));
  }
  void pop_front() {
    __model_require(size(), "!empty()");
    this->unlink(this->head());
  }
  void pop_back() {
    __model_require(size(), "!empty()");
    this->unlink(Base::pickAddress(size() > 1, this->tail(), this->head()));
  }
};

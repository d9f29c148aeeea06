//===- Map.h - Maps and sets ------------------------------------*- C++ -*-===//

/// Only a comparator without state can be called.
template <class C, bool = __is_empty(C)> struct Stateless {};
template <class C> struct Stateless<C, true> {
  template <class A, class B>
  static bool holds(const A &First, const B &Second) {
    char Any = 0;
    return ((C &)Any)(First, Second);
  }
};

/// A chain that is searched from its start. It is sorted if it \p IsOrdered.
template <class Self, bool IsOrdered, bool IsUnique>
struct Table : Chain<Self> {
  using Base = Chain<Self>;
  using T = typename Self::value_type;
  using Key = typename Self::key_type;
  using Base::construct;
  using Base::erase;
  using Base::first;
  using Base::next;
  using Base::size;
  using Base::value;
  using Base::operator=;

  static const Key &keyOf(const T &Value) {
    if constexpr (__is_same(T, Key))
      return Value;
    else
      return Value.first;
  }
  /// Whether a search for \p Sought goes on past \p At.
  template <class K> static bool isBefore(Link *At, const K &Sought) {
    if constexpr (IsOrdered)
      return Stateless<typename Self::key_compare>::holds(keyOf(value(At)),
                                                          Sought);
    else
      return !Stateless<typename Self::key_equal>::holds(keyOf(value(At)),
                                                         Sought);
  }
  /// Whether \p At, which is not before \p Sought, has that key.
  template <class K> static bool matches(Link *At, const K &Sought) {
    if constexpr (IsOrdered)
      return At && !Stateless<typename Self::key_compare>::holds(
                       Sought, keyOf(value(At)));
    else
      return At && !isBefore(At, Sought);
  }
  template <class K> static Link *lowerBound(Link *At, const K &Sought) {
    while (At && isBefore(At, Sought))
      At = next(At);
    return At;
  }
  template <class K> static Link *upperBound(Link *At, const K &Sought) {
    for (At = lowerBound(At, Sought); matches(At, Sought);)
      At = next(At);
    return At;
  }
  template <class K> static Link *search(Link *At, const K &Sought) {
    At = lowerBound(At, Sought);
    return matches(At, Sought) ? At : nullptr;
  }
  template <class K> static size_t countFrom(Link *At, const K &Sought) {
    size_t Count = 0;
    for (At = lowerBound(At, Sought); matches(At, Sought); At = next(At))
      ++Count;
    return Count;
  }
  /// Where an element with the key \p Sought is, or else belongs.
  template <class K> Insertion place(const K &Sought) {
    Link *At =
        IsUnique ? lowerBound(first(), Sought) : upperBound(first(), Sought);
    Insertion Found = {At, !IsUnique || !matches(At, Sought)};
    return Found;
  }

  template <class It> void construct(It From, It End) {
    construct();
    insert(From, End);
  }
  void assignRange(const T *From, const T *End) {
    this->clear();
    insert(From, End);
  }

  /// The size shows by itself that nothing is found in an empty one.
  template <class K> Link *find(const K &Sought) {
    return Base::pickAddress(size(), search(first(), Sought), nullptr);
  }
  template <class K> bool contains(const K &Sought) { return find(Sought); }
  template <class K> size_t count(const K &Sought) {
    if constexpr (IsUnique && __is_same(K, Key))
      return contains(Sought);
    else
      return countFrom(first(), Sought);
  }
  template <class K> Link *lower_bound(const K &Sought) {
    return Base::pickAddress(size(), lowerBound(first(), Sought), nullptr);
  }
  template <class K> Link *upper_bound(const K &Sought) {
    return Base::pickAddress(size(), upperBound(first(), Sought), nullptr);
  }
  void *at(const Key &Sought) {
    Link *At = find(Sought);
    Base::throwUnless(At);
    return (void *)__builtin_addressof(value(At).second);
  }

  template <class... A> Insertion emplace(A &&...Given) {
    Link *New = Base::make(static_cast<A &&>(Given)...);
    Insertion Done = place(keyOf(value(New)));
    if (Done.IsNew)
      Done.At = this->link(New, Done.At);
    else
      Base::discard(New);
    return Done;
  }
  template <class A> Insertion insert(A &&Value) {
    if constexpr (__is_same(__remove_cvref(A), T)) {
      Insertion Done = place(keyOf(Value));
      if (Done.IsNew)
        Done.At = this->link(Base::make(static_cast<A &&>(Value)), Done.At);
      return Done;
    } else {
      return emplace(static_cast<A &&>(Value));
    }
  }
  /// A hint only matters among equal keys.
  template <class A> Insertion insert(Link *, A &&Value) {
    (void)sizeof(char[IsUnique ? 1 : -1]);
    return insert(static_cast<A &&>(Value));
  }
  template <class It> void insert(It From, It End) {
    for (; From != End; ++From)
      insert(*From);
  }
  /// The form with a hint has no model.
  template <class K, class... A,
            class = char[__is_same(__remove_cvref(K), Key) ? 1 : -1]>
  Insertion try_emplace(K &&Sought, A &&...Given) {
    Insertion Done = place(Sought);
    if (Done.IsNew) {
      Link *New = Base::allocate();
      ::new ((void *)__builtin_addressof(value(New).first))
          Key(static_cast<K &&>(Sought));
      ::new ((void *)__builtin_addressof(value(New).second))
          typename Self::mapped_type(static_cast<A &&>(Given)...);
      Done.At = this->link(New, Done.At);
    }
    return Done;
  }
  template <class K, class A>
  Insertion insert_or_assign(K &&Sought, A &&Value) {
    Insertion Done =
        try_emplace(static_cast<K &&>(Sought), static_cast<A &&>(Value));
    if (!Done.IsNew)
      value(Done.At).second = static_cast<A &&>(Value);
    return Done;
  }
  template <class K> void *operator[](K &&Sought) {
    return (void *)__builtin_addressof(
        value(try_emplace(static_cast<K &&>(Sought)).At).second);
  }
  size_t erase(const Key &Sought) {
    size_t Old = size();
    Link *At = lowerBound(first(), Sought);
    erase(At, upperBound(At, Sought));
    return Old - size();
  }
};

template <class Self, bool IsUnique>
struct HashTable : Table<Self, false, IsUnique> {
  using Base = Table<Self, false, IsUnique>;
  using Base::construct;
  using Base::operator=;

  // The number of buckets makes no difference.
  void construct(size_t) { construct(); }
  template <class It> void construct(It From, It End, size_t) {
    construct(From, End);
  }
  void reserve(size_t) {}
  void rehash(size_t) {}

  /// Which of several elements comes first is not known.
  Link *begin() {
    return Base::pickAddress(this->size() > 1, Links::unknown(), this->first());
  }
  Link *cbegin() { return begin(); }
  Link *erase(Link *At) {
    Link *After = Links::anyAfter(Links::element(At));
    this->unlink(At);
    return After;
  }
  size_t erase(const typename Self::key_type &Sought) {
    return Base::erase(Sought);
  }
};

template <class Self> using Map = Table<Self, true, true>;
template <class Self> using MultiMap = Table<Self, true, false>;
template <class Self> using HashMap = HashTable<Self, true>;
template <class Self> using HashMultiMap = HashTable<Self, false>;

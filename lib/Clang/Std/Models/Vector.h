//===- Vector.h - The model of std::vector ----------------------*- C++ -*-===//

/// The work on the elements. Where a function takes a `Capacity`, it moves them
/// to a new block of that many, unless it is zero, and returns their start.
template <class T> struct Elements {
  __attribute__((noinline)) static T *allocate(size_t Count) {
    return Count ? (T *)__model_allocate(Count * sizeof(T)) : nullptr;
  }
  static void destroy(T *At, size_t Count) {
    if constexpr (!__is_trivially_destructible(T))
      for (size_t I = 0; I < Count; ++I)
        At[I].~T();
  }
  __attribute__((noinline)) static void initialise(T *At, size_t Count) {
    if constexpr (__is_trivial(T))
      __builtin_memset((void *)At, 0, Count * sizeof(T));
    else
      for (size_t I = 0; I < Count; ++I)
        ::new ((void *)(At + I)) T();
  }
  __attribute__((noinline)) static void fill(T *At, size_t Count,
                                             const T &Value) {
    if constexpr (__is_trivial(T) && sizeof(T) == 1) {
      __builtin_memset((void *)At, (const char &)Value, Count);
    } else {
      if constexpr (__is_integral(T) || __is_pointer(T))
        if (!Value)
          return initialise(At, Count);
      for (size_t I = 0; I < Count; ++I)
        ::new ((void *)(At + I)) T(Value);
    }
  }
  template <class It>
  __attribute__((noinline)) static void copy(T *To, It From, size_t Count) {
    if constexpr (__is_trivially_copyable(T) &&
                  (__is_same(It, T *) || __is_same(It, const T *)))
      __builtin_memmove((void *)To, From, Count * sizeof(T));
    else
      for (size_t I = 0; I < Count; ++I, ++From)
        ::new ((void *)(To + I)) T(*From);
  }
  static void relocate(T *To, T *From) {
    if constexpr (__is_nothrow_constructible(T, T &&) ||
                  !__is_constructible(T, const T &))
      ::new ((void *)To) T(static_cast<T &&>(*From));
    else
      ::new ((void *)To) T((const T &)*From);
    From->~T();
  }
  /// The ranges may overlap if \p To comes first.
  __attribute__((noinline)) static void relocate(T *To, T *From, size_t Count) {
    if (__model_is_relocatable())
      __builtin_memmove((void *)To, From, Count * sizeof(T));
    else if constexpr (!__is_trivially_copyable(T))
      for (size_t I = 0; I < Count && To != From; ++I)
        relocate(To + I, From + I);
  }

  __attribute__((noinline)) static T *move(T *Old, size_t Size,
                                           size_t Capacity) {
    if (!Capacity)
      return Old;
    T *New = (T *)__model_allocate(Capacity * sizeof(T));
    relocate(New, Old, Size);
    __model_release(Old);
    return New;
  }
  /// The arguments may refer to an element.
  template <class... A>
  __attribute__((noinline)) static T *append(T *Old, size_t Size,
                                             size_t Capacity, A &&...Given) {
    T *New = Capacity ? (T *)__model_allocate(Capacity * sizeof(T)) : Old;
    ::new ((void *)(New + Size)) T(static_cast<A &&>(Given)...);
    if (Capacity) {
      relocate(New, Old, Size);
      __model_release(Old);
    }
    return New;
  }
  /// Leaves a gap of \p Count elements at \p Index.
  __attribute__((noinline)) static T *open(T *Old, size_t Size, size_t Capacity,
                                           size_t Index, size_t Count) {
    T *New = move(Old, Size, Capacity);
    if (__model_is_relocatable())
      relocate(New + Index + Count, New + Index, Size - Index);
    else if constexpr (!__is_trivially_copyable(T))
      for (size_t I = Size; I > Index && Count; --I)
        relocate(New + I - 1 + Count, New + I - 1);
    return New;
  }
  template <class... A>
  __attribute__((noinline)) static T *
  insert(T *Old, size_t Size, size_t Capacity, size_t Index, A &&...Given) {
    T *Made = (T *)__model_allocate(sizeof(T));
    ::new ((void *)Made) T(static_cast<A &&>(Given)...);
    T *New = open(Old, Size, Capacity, Index, 1);
    relocate(New + Index, Made);
    __model_release(Made);
    return New;
  }
  __attribute__((noinline)) static T *repeat(T *Old, size_t Size,
                                             size_t Capacity, size_t Index,
                                             size_t Count, const T &Value) {
    T Kept(Value);
    T *New = open(Old, Size, Capacity, Index, Count);
    fill(New + Index, Count, Kept);
    return New;
  }
};

/// The capacity grows just as the library's does.
template <class Self> struct Vector : Block<Self> {
  using Base = Block<Self>;
  using T = typename Self::value_type;
  using Work = Elements<T>;
  using Base::excess;
  using Base::of;
  using Base::pick;
  using Base::room;
  using Base::set;
  using Base::size;
  using Base::spare;
  using Base::start;

  /// Gives it \p Count elements, and returns the capacity of the block that
  /// they need: \p Wanted, or zero if the present one will do.
  size_t fit(size_t Count, size_t Wanted) {
    size_t Capacity = room();
    bool Grows = Capacity < Count;
    this->Size = Count;
    this->Spare = pick(Grows, Wanted, Capacity) - Count;
    return pick(Grows, Wanted, 0);
  }
  size_t grow(size_t Count) {
    return fit(Count, Base::max(Count, 2 * (IsLibCxx ? room() : size())));
  }
  T *create(size_t Count) {
    T *Start = Work::allocate(Count);
    set(Start, Count, Count);
    return Start;
  }
  /// Replaces the elements by \p Count that are yet to be made.
  T *recreate(size_t Count) {
    T *Old = start();
    Work::destroy(Old, size());
    return this->Data = Work::move(Old, 0, fit(Count, Count));
  }

  void construct() { set(nullptr, 0, 0); }
  void construct(size_t Count) {
    Base::limit(Count);
    Work::initialise(create(Count), Count);
  }
  void construct(size_t Count, const T &Value) {
    Base::limit(Count);
    Work::fill(create(Count), Count, Value);
  }
  template <class It> void construct(It First, It Last) {
    size_t Count = Range::count(First, Last);
    Work::copy(create(Count), First, Count);
  }
  void construct(const Self &Other) {
    const T *From = of(Other).start();
    size_t Count = of(Other).size();
    Work::copy(create(Count), From, Count);
  }
  void construct(Self &&Other) {
    this->steal(of(Other));
    of(Other).set(nullptr, 0, 0);
  }
  void destroy() {
    T *Start = start();
    Work::destroy(Start, size());
    __model_release(Start);
  }

  void operator=(const Self &Other) {
    if ((void *)this != (const void *)__builtin_addressof(Other))
      assign((const T *)of(Other).start(), (const T *)of(Other).end());
  }
  void operator=(Self &&Other) {
    destroy();
    construct(static_cast<Self &&>(Other));
  }
  void assignRange(const T *First, const T *Last) { assign(First, Last); }
  template <class It> void assign(It First, It Last) {
    size_t Count = Range::count(First, Last);
    Work::copy(recreate(Count), First, Count);
  }
  void assign(size_t Count, const T &Value) {
    Base::limit(Count);
    Work::fill(recreate(Count), Count, Value);
  }

  T &operator[](size_t Index) {
    __model_index(Index, size());
    return start()[Index];
  }
  size_t capacity() { return room(); }
  void reserve(size_t Count) {
    Base::limit(Count);
    size_t Kept = size(), Capacity = room();
    set(Work::move(start(), Kept, pick(Capacity < Count, Count, 0)), Kept,
        Base::max(Capacity, Count));
  }
  void shrink_to_fit() {
    size_t Kept = size();
    set(Work::move(start(), Kept, pick(spare(), Kept, 0)), Kept, Kept);
  }
  void clear() {
    size_t Old = size();
    this->Spare = room();
    this->Size = 0;
    Work::destroy(start(), Old);
  }
  void resize(size_t Count) {
    Base::limit(Count);
    size_t Old = size();
    T *Start = start();
    Work::destroy(Start + Count, excess(Old, Count));
    this->Data = Start = Work::move(Start, Old, grow(Count));
    Work::initialise(Start + Old, excess(Count, Old));
  }
  void resize(size_t Count, const T &Value) {
    Base::limit(Count);
    size_t Old = size();
    T *Start = start();
    Work::destroy(Start + Count, excess(Old, Count));
    this->Data =
        Work::repeat(Start, Old, grow(Count), Old, excess(Count, Old), Value);
  }

  template <class... A> T &emplace_back(A &&...Given) {
    size_t Old = size(), Left = spare(), Added = Old + !Old;
    T *Start = Work::append(start(), Old, pick(Left, 0, Old + Added),
                            static_cast<A &&>(Given)...);
    this->Data = Start;
    this->Size = Old + 1;
    this->Spare = pick(Left, Left, Added) - 1;
    return Start[Old];
  }
  void push_back(const T &Value) {
    __model_touch(__builtin_addressof(Value));
    emplace_back(Value);
  }
  void push_back(T &&Value) { emplace_back(static_cast<T &&>(Value)); }
  void pop_back() {
    size_t Old = size();
    __model_require(Old, "!empty()");
    this->Spare = spare() + 1;
    this->Size = Old - 1;
    start()[Old - 1].~T();
  }

  template <class... A> T *emplace(const T *At, A &&...Given) {
    size_t Index = this->indexOf(At), Old = size();
    T *Start = start();
    this->Data = Start = Work::insert(Start, Old, grow(Old + 1), Index,
                                      static_cast<A &&>(Given)...);
    return Start + Index;
  }
  T *insert(const T *At, const T &Value) { return emplace(At, Value); }
  T *insert(const T *At, T &&Value) {
    return emplace(At, static_cast<T &&>(Value));
  }
  T *insert(const T *At, size_t Count, const T &Value) {
    Base::limit(Count);
    size_t Index = this->indexOf(At), Old = size();
    T *Start = start();
    this->Data = Start =
        Work::repeat(Start, Old, grow(Old + Count), Index, Count, Value);
    return Start + Index;
  }
  template <class It> T *insert(const T *At, It First, It Last) {
    size_t Index = this->indexOf(At), Old = size();
    size_t Count = Range::count(First, Last);
    T *Start = start();
    this->Data = Start =
        Work::open(Start, Old, grow(Old + Count), Index, Count);
    Work::copy(Start + Index, First, Count);
    return Start + Index;
  }

  T *remove(size_t Index, size_t Count) {
    size_t Old = size();
    T *At = start() + Index;
    this->Spare = spare() + Count;
    this->Size = Old - Count;
    Work::destroy(At, Count);
    Work::relocate(At, At + Count, Old - Index - Count);
    return At;
  }
  T *erase(const T *At) { return remove(this->elementAt(At), 1); }
  T *erase(const T *First, const T *Last) {
    size_t Begin = this->indexOf(First), End = this->indexOf(Last);
    __model_require(Begin <= End, "first <= last");
    return remove(Begin, End - Begin);
  }
};

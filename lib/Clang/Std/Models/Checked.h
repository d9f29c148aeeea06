//===- Checked.h - Classes that only get checks -----------------*- C++ -*-===//
//
// These keep the library's layout, and its code for every member that is
// missing here. A model has the same effect whether or not the library is
// hardened.
//
//===----------------------------------------------------------------------===//

/// A span or a string_view.
template <class Self> struct View {
  using T = typename Self::value_type;

  Self &self() { return (Self &)*this; }
  T *start() { return (T *)self().data(); }
  size_t count() { return self().size(); }

  T &operator[](size_t Index) {
    __model_index(Index, count());
    return start()[Index];
  }
  T &front() {
    __model_require(count(), "!empty()");
    return *start();
  }
  T &back() {
    __model_require(count(), "!empty()");
    return start()[count() - 1];
  }
};

template <class Self> struct StringView : View<Self> {
  void remove_prefix(size_t Count) {
    __model_require(Count <= this->count(), "n <= size()");
    this->self() = Self(this->start() + Count, this->count() - Count);
  }
  void remove_suffix(size_t Count) {
    __model_require(Count <= this->count(), "n <= size()");
    this->self() = Self(this->start(), this->count() - Count);
  }
};

template <class Self> struct Span : View<Self> {
  /// A span of any length.
  struct Part {
    typename Self::value_type *Start;
    size_t Count;
  };

  Part part(size_t Begin, size_t Count) {
    Part Result = {this->start() + Begin, Count};
    return Result;
  }
  Part first(size_t Count) {
    __model_require(Count <= this->count(), "count <= size()");
    return part(0, Count);
  }
  Part last(size_t Count) {
    __model_require(Count <= this->count(), "count <= size()");
    return part(this->count() - Count, Count);
  }
  Part subspan(size_t Begin, size_t Count) {
    __model_require(Begin <= this->count(), "offset <= size()");
    size_t Rest = this->count() - Begin;
    Count = Basics::pick(Count == size_t(-1), Rest, Count);
    __model_require(Count <= Rest, "count <= size() - offset");
    return part(Begin, Count);
  }
};

template <class Pointer> struct ArrayAt;
template <template <class, size_t> class Real, class T, size_t N>
struct ArrayAt<Real<T, N> *> {
  T &operator[](size_t Index) {
    // The census takes an array of one element for the start of a longer one.
    if constexpr (N < 2) {
      __model_index(Index, N);
      return ((T *)this)[Index];
    } else {
      return (*(T(*)[N])this)[Index];
    }
  }
};

template <class Self> struct Array : ArrayAt<Self *> {};

/// An optional or an expected. Both libraries put the value first.
template <class Self> struct Optional {
  void *checked() {
    __model_require(((Self &)*this).has_value(), "has_value()");
    return this;
  }
  void *operator*() { return checked(); }
  void *operator->() { return checked(); }
  void *error() {
    __model_require(!((Self &)*this).has_value(), "!has_value()");
    return this;
  }
};

/// A smart pointer.
template <class Self> struct Owner {
  void *checked() {
    const volatile void *Target = ((Self &)*this).get();
    __model_touch(Target);
    return (void *)Target;
  }
  void *operator*() { return checked(); }
  void *operator->() { return checked(); }
  template <class I> void *operator[](I Index) {
    return (void *)(((Self &)*this).get() + Index);
  }
};

/// The empty base through which libstdc++ dereferences a `shared_ptr`.
template <class Self> struct SharedAccess {
  void *Target;

  void *operator*() { return operator->(); }
  void *operator->() {
    __model_touch(Target);
    return Target;
  }
  void *operator[](ptrdiff_t Index) {
    return (void *)((typename Self::element_type *)Target + Index);
  }
};

/// A stack, a queue or a priority queue, which starts with its container.
template <class Self> struct Adaptor {
  typename Self::container_type &inner() {
    return (typename Self::container_type &)*this;
  }
};

template <class Self> struct Stack : Adaptor<Self> {
  void *top() { return (void *)__builtin_addressof(this->inner().back()); }
  void pop() { this->inner().pop_back(); }
};

template <class Self> struct Queue : Adaptor<Self> {
  void *front() { return (void *)__builtin_addressof(this->inner().front()); }
  void *back() { return (void *)__builtin_addressof(this->inner().back()); }
  void pop() { this->inner().pop_front(); }
};

template <class Self> struct Heap : Adaptor<Self> {
  void *top() { return (void *)__builtin_addressof(this->inner().front()); }
};

//===- Exceptions.cpp - operator new, and what is thrown ------------------===//

static void *orThrow(void *Block) {
  if (!Block)
    throw std::bad_alloc();
  return Block;
}

void *operator new(size_t Size) {
  return orThrow(__refute_allocate(Size, New, 0));
}
void *operator new[](size_t Size) {
  return orThrow(__refute_allocate(Size, NewArray, 0));
}
void *operator new(size_t Size, const std::nothrow_t &) noexcept {
  return __refute_allocate(Size, New, 0);
}
void *operator new[](size_t Size, const std::nothrow_t &) noexcept {
  return __refute_allocate(Size, NewArray, 0);
}
void operator delete(void *Block) noexcept { __refute_release(Block, New); }
void operator delete[](void *Block) noexcept {
  __refute_release(Block, NewArray);
}
void operator delete(void *Block, size_t) noexcept {
  __refute_release(Block, New);
}
void operator delete[](void *Block, size_t) noexcept {
  __refute_release(Block, NewArray);
}

void operator delete(void *Block, const std::nothrow_t &) noexcept {
  __refute_release(Block, New);
}
void operator delete[](void *Block, const std::nothrow_t &) noexcept {
  __refute_release(Block, NewArray);
}

namespace std {

const nothrow_t nothrow{};

#define PLAIN_EXCEPTION(Name)                                                  \
  Name::~Name() noexcept {}                                                    \
  const char *Name::what() const noexcept { return "std::" #Name; }
PLAIN_EXCEPTION(exception)
PLAIN_EXCEPTION(bad_alloc)
PLAIN_EXCEPTION(bad_array_new_length)
PLAIN_EXCEPTION(bad_cast)

/// The text of an exception is never released.
__cow_string::__cow_string(const char *Text, size_t Length)
    : _M_p(static_cast<char *>(__builtin_memcpy(
          __refute_allocate(Length + 1, Malloc, 1), Text, Length))) {}
__cow_string::__cow_string(const __cow_string &Other) noexcept
    : _M_p(Other._M_p) {}
__cow_string::~__cow_string() {}

#define BASIC_ERROR(Name)                                                      \
  Name::Name(const char *Text) : _M_msg(Text, __builtin_strlen(Text)) {}       \
  Name::Name(const string &Text) : Name(Text.c_str()) {}                       \
  Name::Name(const Name &Other) noexcept : _M_msg(Other._M_msg) {}             \
  Name::~Name() noexcept {}                                                    \
  const char *Name::what() const noexcept { return _M_msg._M_p; }              \
  void __throw_##Name(const char *Text) { throw Name(Text); }
BASIC_ERROR(logic_error)
BASIC_ERROR(runtime_error)

#define DERIVED_ERROR(Name, Base)                                              \
  Name::Name(const char *Text) : Base(Text) {}                                 \
  Name::Name(const string &Text) : Base(Text) {}                               \
  Name::~Name() noexcept {}                                                    \
  void __throw_##Name(const char *Text) { throw Name(Text); }
DERIVED_ERROR(domain_error, logic_error)
DERIVED_ERROR(invalid_argument, logic_error)
DERIVED_ERROR(length_error, logic_error)
DERIVED_ERROR(out_of_range, logic_error)
DERIVED_ERROR(range_error, runtime_error)
DERIVED_ERROR(overflow_error, runtime_error)
DERIVED_ERROR(underflow_error, runtime_error)

void __throw_out_of_range_fmt(const char *Text, ...) {
  throw out_of_range(Text);
}
void __throw_bad_alloc() { throw bad_alloc(); }
void __throw_bad_array_new_length() { throw bad_array_new_length(); }
void __throw_ios_failure(const char *) { __refute_give_up(); }
void __throw_bad_cast() { throw bad_cast(); }

} // namespace std

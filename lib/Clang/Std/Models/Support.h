//===- Support.h - What all models are made of ------------------*- C++ -*-===//
//
// The files of this folder are not compiled with refute. The plugin has Clang
// read them after the end of the user's file, inside the namespace `__refute`.
// They must be valid in every standard from C++98 on, with Clang's extensions,
// and may use no macro and no name of the library.
//
// A model is a class template over the library's class, whose members have the
// library's names. td/CxxLibrary.td pairs the two, and Binding.h tells how a
// call is passed on.
//
// A function without a branch is inlined into its callers, so that its checks
// are sites of the user's. Any other, and one that is `noinline`, is trusted:
// its accesses are not checked. Such a function is best not given the container
// itself, which a run that passes over the call would then know nothing of.
//
//===----------------------------------------------------------------------===//

using size_t = decltype(sizeof 0);
using ptrdiff_t = decltype((char *)0 - (char *)0);

extern "C" {
// td/Models/Cxx.td says what these do.
void *__model_allocate(size_t Bytes);
void __model_release(void *Block) throw();
void __model_read(const void *Start, size_t Bytes) throw();
void __model_index(size_t Index, size_t Size) throw();
void __model_require(size_t Truth, const char *Condition) throw();
void __model_throw(void *, void *) __attribute__((noreturn));
void __model_escape(const void *) throw();
size_t __model_unknown_size() throw();
void *__model_unknown_address() throw();

// Each of these becomes one instruction: a `select`, a load of a container's
// field that is marked with its role, or a load whose result is not used.
size_t __model_pick_size(bool, size_t, size_t) throw();
void *__model_pick_address(bool, const void *, const void *) throw();
size_t __model_load_size(const void *Field, int Role) throw();
void *__model_load_address(const void *Field, int Role) throw();
void __model_touch(const volatile void *) throw();
// A constant: whether a copy of its bytes moves an object of the first template
// argument of the class that asks.
bool __model_is_relocatable() throw();
}

/// As in `refute::ContainerField`.
enum Role { DataRole, SizeRole, SpareRole, LinkRole };

/// Choices without a branch. All operands are evaluated.
struct Basics {
  static size_t pick(bool First, size_t A, size_t B) {
    return __model_pick_size(First, A, B);
  }
  template <class T> static T *pickAddress(bool First, T *A, const void *B) {
    return (T *)__model_pick_address(First, A, B);
  }
  static size_t min(size_t A, size_t B) { return pick(B < A, B, A); }
  static size_t max(size_t A, size_t B) { return pick(A < B, B, A); }
  /// How far \p A is above \p B, or zero.
  static size_t excess(size_t A, size_t B) { return pick(B < A, A - B, 0); }

  /// Stands for `out_of_range` and `length_error`, which are no failures.
  static void throwUnless(bool Holds) {
    if (!Holds)
      __model_throw(nullptr, nullptr);
  }
};

/// A node of a list or a map, which its element follows. An iterator holds the
/// address of one, or null at the end.
struct Link {
  Link *Next, *Previous;
};

/// What an insertion into a map or a set gives.
struct Insertion {
  Link *At;
  bool IsNew;
};

/// Turns what a model returns into the library's iterator, its span, or its
/// pair of an iterator and a flag.
template <class R> struct Result {
  struct Storage {
    const void *Words[(sizeof(R) + sizeof(void *) - 1) / sizeof(void *)];
  };
  static R from(const void *At) {
    Storage Made = {{At}};
    return (R &)Made;
  }
  template <class Part, class = decltype(Part::Count)>
  static R from(Part View) {
    return R(View.Start, View.Count);
  }
  static R from(Insertion Done) {
    Storage Made = {{Done.At}};
    if constexpr (sizeof(R) > sizeof(void *))
      ((R &)Made).second = Done.IsNew;
    return (R &)Made;
  }
};

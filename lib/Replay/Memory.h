//===- Memory.h - The objects of a concrete run -----------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_MEMORY_H
#define REFUTE_LIB_REPLAY_MEMORY_H

#include "Scalar.h"
#include "Surroundings.h"
#include <deque>
#include <variant>

namespace refute::concrete {

/// Bytes of an object that came from one place. Contents are looked at only
/// when they are read, so a large table or `memset` costs what a scalar does.
struct Segment {
  struct Repeated {
    Scalar Byte;
  };
  using Contents =
      std::variant<Scalar, Repeated, const llvm::Constant *, InputRegion *>;

  int64_t End;
  /// Where in the object the first byte of the contents would lie.
  int64_t Start;
  Contents Held;
  /// The taint of the addresses that brought it here.
  Taint From = 0;
};

struct Object {
  /// The alloca, argument, global or label that it is; null for other memory.
  const llvm::Value *Symbol = nullptr;
  /// The offsets that may be accessed.
  int64_t Begin = 0, End = 0;
  /// The call that allocated it, or the argument whose buffer it is; else null.
  const llvm::Value *Maker = nullptr;
  /// Whether End is its real size, and the taint of that.
  bool HasSize = false;
  Taint SizeFrom = 0;
  /// Whether unknown code could have reached a pointer to this block, and put a
  /// larger one in its place.
  bool MayBeReplaced = false;
  bool IsLive = true, IsReadOnly = false;
  /// Whether code that is not modelled may have set what seems uninitialised.
  bool MayBeSet = false;
  /// Of a block that the run has allocated.
  BlockFamily Family = {};
  /// Where the user's code brought it to its end, once that has happened.
  const llvm::Instruction *EndedAt = nullptr;
  /// Whether a settled call (see ExternalCall) returned it.
  bool IsSettled = false;
  /// The taint of the input that points to it, which counts only where that
  /// pointer is compared.
  Taint Identity = 0;
  /// By their first offsets. What lies between them is uninitialised.
  std::map<int64_t, Segment> Segments;
};

/// A byte of an origin.
struct OpenByte {
  InputRegion *From;
  int64_t Offset;
};

/// Byte-addressed objects. An access that is undefined returns false or none.
class Memory {
public:
  /// \p AtStart tells that the program has only just begun, so that globals
  /// hold their initialisers.
  Memory(Program &P, Surroundings &Around, Taints &Flow, Budget &Work,
         bool AtStart);

  /// A new, uninitialised object of \p Size bytes.
  ObjectId allocate(uint64_t Size, const llvm::Value *Symbol = nullptr);
  Object &operator[](ObjectId Id) { return Objects[Id]; }

  /// The value of \p C, whose type is a scalar one of \p Width bits.
  Scalar constant(const llvm::Constant &C, unsigned Width);
  /// The scalar \p Part of an argument or result.
  Scalar take(InputRegion &From, const Leaf &Part);

  /// How many bytes from \p Pointer on may be accessed.
  uint64_t room(const Scalar &Pointer) const;
  std::optional<Scalar> load(const Scalar &Pointer, const Leaf &Part);
  bool store(const Scalar &Pointer, const Scalar &Stored);
  bool put(const Scalar &Pointer, uint64_t Size, Segment::Contents Held,
           int64_t HeldOffset = 0);
  bool copy(const Scalar &To, const Scalar &From, uint64_t Size);
  /// Gives bytes values that are not known.
  bool forget(const Scalar &Pointer, uint64_t Size);
  /// Lets \p From supply each uninitialised byte from \p Pointer on.
  void fillGaps(const Scalar &Pointer, InputRegion &From);

  /// Where the byte at \p Pointer comes from, if inputs decide it.
  std::optional<OpenByte> openByte(const Scalar &Pointer) const;
  /// The global variables that the run has named.
  llvm::SmallVector<const llvm::GlobalVariable *> variables() const;
  /// Marks the objects that unknown code may set or replace, if it is given
  /// \p Pointers.
  void expose(llvm::ArrayRef<ObjectId> Pointers);
  /// The value of input number \p Index.
  Scalar valueOf(unsigned Index);
  /// Whether the static variables of the module hold their initialisers.
  bool HasFreshStatics = false;
  /// The number of the last string of `argv` that the run has taken.
  std::optional<uint64_t> LastArgument;
  /// Makes input number \p Index stand for \p Value.
  void equate(unsigned Index, const Scalar &Value) { Read[Index] = Value; }
  /// Whether the run has looked at input number \p Index.
  bool wasRead(unsigned Index) const { return Read.contains(Index); }

private:
  bool erase(const Scalar &Pointer, uint64_t Size);
  ObjectId symbol(const llvm::Constant &C);
  void initialise(Object &O, const llvm::GlobalVariable &G);
  Scalar address(const llvm::Constant &C, unsigned Width);

  /// Each of these reads from 1 to \p Size bytes.
  Scalar piece(const Object &O, int64_t Offset, uint64_t Size, bool IsPointer);
  Scalar piece(InputRegion &From, int64_t Offset, uint64_t Size,
               bool IsPointer);
  Scalar piece(const llvm::Constant *C, uint64_t Offset, uint64_t Size);
  Scalar piece(const Scalar &Whole, uint64_t Offset, uint64_t Size);
  /// Puts \p Part together from what \p Piece reads at a distance and size.
  Scalar assemble(const Leaf &Part,
                  llvm::function_ref<Scalar(uint64_t, uint64_t)> Piece);

  Program &P;
  const llvm::DataLayout &Layout;
  Surroundings &Around;
  Taints &Flow;
  Calculator Calculate;
  Budget &Work;
  bool AtStart;
  std::deque<Object> Objects{1};
  llvm::DenseMap<const llvm::Constant *, ObjectId> Symbols;
  llvm::DenseMap<unsigned, Scalar> Read;
};

} // namespace refute::concrete

#endif // REFUTE_LIB_REPLAY_MEMORY_H

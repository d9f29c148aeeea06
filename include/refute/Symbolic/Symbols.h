//===- Symbols.h - What the variables of a run stand for --------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_SYMBOLS_H
#define REFUTE_SYMBOLIC_SYMBOLS_H

#include "refute/Logic/TermArena.h"
#include "llvm/Support/Allocator.h"
#include <deque>
#include <optional>

namespace refute {

struct CallRecord;
struct ContainerField;
struct LoopRecord;
struct MemoryNode;
struct MemoryObject;

namespace trait {
/// The traits of terms, which tell at a glance where a value comes from.
enum : uint16_t {
  /// A scalar argument of the function that is run, the contents of a buffer
  /// argument, or the length of a string argument.
  Argument = 1 << 0,
  /// Memory at entry, or a pointer argument.
  State = 1 << 1,
  /// Data from outside the program.
  Outside = 1 << 2,
  /// What a function without a body returns, stores or throws.
  Unknown = 1 << 3,
  /// The address of a variable, a function or allocated memory.
  Address = 1 << 4,
  /// A value in an arbitrary iteration of a loop.
  Looped = 1 << 5,
  /// Memory that a write through another pointer may have changed.
  Aliased = 1 << 6,
  /// Memory that unknown code, or another thread, may have changed.
  Clobbered = 1 << 7,
  /// What a function with a body does, where the run did not enter it.
  Skipped = 1 << 8,
  /// Undefined, or not modelled.
  Opaque = 1 << 9,
};
} // namespace trait

/// \p T before it was widened.
inline Term withoutExtension(Term T) {
  while (T->op() == Op::SExt || T->op() == Op::ZExt)
    T = T->operand(0);
  return T;
}

/// Some bits of memory, or the length of the text that starts there.
struct Location {
  /// An object's address, or a pointer of which nothing more is known.
  Term Base = nullptr;
  Term Offset = nullptr;
  unsigned Bits = 0;
  bool IsPointer = false;
  /// What it is of a container, or null.
  const ContainerField *Field = nullptr;

  /// In place of Bits: the distance to the first zero byte.
  static constexpr unsigned Length = 0;
  bool isLength() const { return Base && Bits == Length; }
};

/// Whether \p Object is a variable that is an array, and no literal.
bool isNamedArray(const llvm::Value &Object);

/// What a variable stands for.
struct Origin {
  enum KindType : uint8_t {
    /// Source is the argument.
    Argument,
    /// What Where holds at entry.
    Memory,
    /// What Call returns.
    Result,
    /// What Call stores at Where, through its argument ArgNo.
    Output,
    /// What Source, a read of a device register, gives.
    Device,
    /// Whether Call throws, or fails to allocate.
    Mishap,
    /// Source is the variable, the function, or the call that allocates.
    Object,
    /// Source, a phi, or else Where, at the head of Loop.
    Iteration,
    /// What Where holds after Node, which need not have changed it.
    Changed,
    /// Source is the instruction that is not modelled, if there is one.
    Opaque
  };

  KindType Kind = Opaque;
  const llvm::Value *Source = nullptr;
  bool IsPointer = false;
  unsigned ArgNo = 0;
  Location Where = {};
  const CallRecord *Call = nullptr;
  const LoopRecord *Loop = nullptr;
  const MemoryNode *Node = nullptr;
  /// Of a phi at the head of a loop: its first value, and the one after this.
  Term First = nullptr, Next = nullptr;
  /// Of a `Changed` variable: its usual value, once that has been asked for.
  Term Usual = nullptr;
  /// The same for its likely value.
  Term Likely = nullptr;
  /// Whether the user's code has compared the pointer with null.
  bool IsTested = false;
  /// Whether it stands for a read that was cut short, and so may have any flaw.
  bool IsCutShort = false;
  /// What a witness must meet for the value to be there.
  Term Needs = nullptr;

  /// The object that it is the address of, if the run knows one.
  MemoryObject *Pointee = nullptr;
};

/// Creates the variables of one run, and keeps its clock.
class Symbols {
public:
  explicit Symbols(TermArena &Arena) : Arena(Arena) {}

  /// Its birth is when it got its value: now, unless \p Birth tells otherwise.
  Term create(const llvm::ConstantRange &Domain, uint16_t Traits,
              const Origin &From,
              std::optional<unsigned> Birth = std::nullopt) {
    Origins.push_back(new (Memory.Allocate<Origin>()) Origin(From));
    return Arena.variable(Domain, Traits, Birth ? *Birth : tick());
  }
  Term create(unsigned Width, uint16_t Traits, const Origin &From) {
    return create(llvm::ConstantRange::getFull(Width), Traits, From);
  }
  Term opaque(unsigned Width, const llvm::Value *Source = nullptr) {
    return create(Width, trait::Opaque, {Origin::Opaque, Source});
  }

  Origin &operator[](Term Variable) { return *Origins[Variable->index()]; }
  bool is(Term T, Origin::KindType Kind) {
    return T->isVariable() && (*this)[T].Kind == Kind;
  }

  /// The variables of \p T, or none if they are too many to be worth a list.
  /// Takes constant time for each term of the arena, once.
  std::optional<llvm::ArrayRef<Term>> support(Term T);
  /// Whether \p A and \p B may have a variable in common.
  bool overlap(Term A, Term B);

  /// A time later than that of all that has happened.
  unsigned tick() { return ++Clock; }

private:
  using Support = std::optional<llvm::ArrayRef<Term>>;
  const Support *unite(Term T);

  TermArena &Arena;
  std::vector<Origin *> Origins;
  /// By id; null until it is asked for. Most terms share one with an operand.
  std::vector<const Support *> Supports;
  /// Holds the origins, and the supports.
  llvm::BumpPtrAllocator Memory;
  unsigned Clock = 0;
};

} // namespace refute

#endif // REFUTE_SYMBOLIC_SYMBOLS_H

//===- Memory.h - The memory of a symbolic run ------------------*- C++ -*-===//
//
// A state of memory is the history of writes that led to it, and a read walks
// back through that. Types play no part: any two pointers may alias, unless one
// is to an object that the other can't know of.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_SYMBOLIC_MEMORY_H
#define REFUTE_SYMBOLIC_MEMORY_H

#include "refute/Basic/Budget.h"
#include "refute/Basic/Containers.h"
#include "refute/Symbolic/Objects.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace llvm {
class DataLayout;
} // namespace llvm

namespace refute {

class Watcher;

/// Null is memory as it is at entry.
using MemoryState = const MemoryNode *;

/// Bytes from a pointer, End excluded.
struct ByteRange {
  int64_t Begin = INT64_MIN, End = INT64_MAX;

  bool isBounded() const { return Begin != INT64_MIN; }
  /// Whether none of its bytes is among the \p Bytes at any of \p Offsets.
  bool misses(const llvm::ConstantRange &Offsets, int64_t Bytes) const {
    return isBounded() && (Offsets.getSignedMin().sge(End) ||
                           Offsets.getSignedMax().sle(Begin - Bytes));
  }
};

/// Who overwrites memory with values that the run does not compute.
struct Overwriter {
  /// The traits of the new values.
  uint16_t Traits = trait::Opaque;
  const CallRecord *Call = nullptr;
  unsigned ArgNo = 0;
  const LoopRecord *Loop = nullptr;
  /// How many bytes really arrive, if that may be fewer than were asked for.
  Term Arrived = nullptr;
};

struct MemoryNode {
  enum KindType : uint8_t {
    Store,
    Fill,
    Copy,
    /// By gives the bytes new values.
    Overwrite,
    /// By may change whatever has escaped.
    Clobber,
    /// The C library may change its own state, such as `errno` or the streams
    /// that are among Guards.
    LibraryState,
    /// The object at Base comes to its end, or its scope begins again. A
    /// Release without a Base is of any block that has escaped, or at the head
    /// of a loop, of any that it can find.
    Release,
    Revival,
    Merge
  };

  KindType Kind;
  MemoryState Before = nullptr;
  unsigned Time = 0;
  /// All nodes from this time up to its own lead to it, and none is a Merge.
  unsigned StraightSince = 0;
  /// The write takes place if this holds; to begin with, null means always.
  Term Guard = nullptr;
  Term Base = nullptr, Offset = nullptr;
  /// In bytes. Null for anything in Within.
  Term Size = nullptr;
  /// From Base: what the write stays in, wherever Offset points.
  ByteRange Within = {};
  /// What is stored, the byte that fills, or the pointer that is copied from.
  Term Value = nullptr;
  /// Whether a Store is that of a pointer.
  bool StoresPointer = false;
  /// Whether it is that of a field of a container.
  bool StoresField = false;
  Overwriter By = {};
  /// Of an Overwrite that leaves a text: where its first zero byte is.
  Term TextLength = nullptr;
  llvm::SmallVector<Term, 0> Guards = {};
  llvm::SmallVector<MemoryState, 0> Arms = {};
};

/// One of the places to which a pointer may point.
struct PointerTarget {
  Term Guard, Base, Offset;

  /// Whether Base is still a choice among objects, as there were too many.
  bool isCutShort() const {
    return Base->op() == Op::Ite && Base->traits() & trait::Address;
  }
};

/// What is known of one access through a pointer.
struct AccessCheck {
  /// Whether it leaves an object of known size; and that, as a function of the
  /// sizes and offsets alone, or null if it can't.
  Term Fails, Cause = nullptr;
  /// One of those objects.
  const MemoryObject *Object = nullptr;
  /// The targets whose size is not known.
  llvm::SmallVector<PointerTarget, 1> Unsized = {};
};

class Memory {
public:
  /// Gives what a location always holds, or null if it may change.
  using ConstantReader = std::function<Term(const Location &)>;

  Memory(TermArena &Arena, Symbols &Variables, const llvm::DataLayout &Layout,
         Budget &Work, ConstantReader ReadConstant)
      : Arena(Arena), Variables(Variables), Layout(Layout), Work(Work),
        ReadConstant(std::move(ReadConstant)) {}

  /// The address of a new object. \p Size may be null.
  Term allocate(MemoryObject::KindType Kind, const llvm::Value &Source,
                unsigned Width, Term Size);
  /// Makes the pointer argument \p Base that of a buffer.
  void declareBuffer(Term Base, Term Size);
  /// The object that starts at \p Base, or null.
  MemoryObject *objectAt(Term Base) {
    return Base->isVariable() ? Variables[Base].Pointee : nullptr;
  }
  /// Tests an access at \p Pointer. \p Length is only asked for if some target
  /// has a size; if it gives null, any such target may be left.
  AccessCheck checkAccess(Term Pointer, llvm::function_ref<Term()> Length);

  /// The guards exclude each other, and one of them holds.
  llvm::SmallVector<PointerTarget, 2> targets(Term Pointer);

  /// How far \p To is from \p From, from which it is derived.
  Term distance(Term From, Term To);

  /// \p Bits is a multiple of eight, or `Location::Length`.
  Term load(MemoryState M, Term Pointer, unsigned Bits, bool IsPointer);
  /// What \p M holds at \p Where.
  Term read(MemoryState M, const Location &Where) {
    llvm::SaveAndRestore Marked(Reading, Where.Field);
    Term Constant = ReadConstant(Where);
    return Constant ? Constant : walk(M, Where, Nothing, 0);
  }
  /// A load of \p Field of a container, which is in a state that it can have.
  Term loadField(MemoryState M, Term Pointer, const ContainerField &Field);
  /// \p Value, which a plain load has read at \p Pointer, without what is only
  /// known of a container there. A union may hold something else.
  Term asPlain(Term Value, Term Pointer);
  /// Whether \p Base is the block of a vector or a string.
  bool holdsElements(Term Base);
  /// The block that a container had before a loop, if \p Block is the one that
  /// it has in any iteration; else null.
  Term blockBeforeLoop(Term Block);
  /// Whether the run has read a field of any.
  bool hasContainers() const { return !Fields.empty(); }
  /// If \p Where is the length of a text in a string at entry: how many
  /// characters there are from there on. Else null.
  Term charactersAt(const Location &Where);
  /// Whether a load that is not `loadField` may still be of a field, as one
  /// that a summary asks for may.
  bool MayReadField = false;
  /// Whether the elements of a container at entry are an object with a size.
  bool KnowsElements = false;
  /// Knows better which writes can change some locations. May be null.
  Watcher *Watch = nullptr;
  /// A load that may yield anything, though it usually yields what is there.
  Term loadShared(MemoryState M, Term Pointer, unsigned Bits, bool IsPointer);
  /// A value that is not modelled, but is the same whenever \p Where is read.
  Term unchanging(const Location &Where) {
    return variableAt(nullptr, Where, trait::Opaque, {Origin::Opaque});
  }
  /// What two reads of the same bytes have to agree on, though their offsets
  /// are different terms. Null if \p A and \p B are no such variables.
  Term agreement(Term A, Term B);
  /// The value of a `Changed` variable if what made it one changed nothing.
  Term usualValue(Term Variable);

  /// What the `Changed` \p Variable most likely is: no unknown code has run
  /// since, and the writes that may alias it store no pointer. Else
  /// \p Variable.
  Term likelyValue(Term Variable);
  /// What the location of \p Variable, which a write has made, held before
  /// that.
  Term previousValue(Term Variable);
  /// Whether \p Base is a local variable or a block that the run has made.
  bool isLocal(Term Base);
  /// Whether the run has made any.
  bool hasLocals() const { return HasLocals; }
  /// Whether two different bases may lead to one object.
  bool mayAlias(Term A, Term B);

  /// Applies \p Write at each target of \p Pointer. Its range is counted from
  /// \p Anchor, and ignored without one.
  MemoryState write(MemoryState M, Term Pointer, MemoryNode Write,
                    Term Anchor = nullptr);
  /// A Release of \p Base if \p Guard holds, or a Revival that then unsets it.
  MemoryState changeLife(MemoryState M, MemoryNode::KindType Kind, Term Base,
                         Term Guard) {
    return append(M, {.Kind = Kind, .Guard = Guard, .Base = Base});
  }
  MemoryState clobber(MemoryState M, const Overwriter &By);
  MemoryState changeLibraryState(MemoryState M, llvm::ArrayRef<Term> Arguments);
  MemoryState merge(llvm::ArrayRef<Term> Guards,
                    llvm::ArrayRef<MemoryState> Arms);

  /// The stores and copies so far that name \p Base, in order.
  llvm::ArrayRef<const MemoryNode *> storesTo(Term Base) {
    return writesTo(Base).Stores;
  }
  /// The nodes at the heads of loops, for what their iterations write there.
  llvm::ArrayRef<const MemoryNode *> loopWritesTo(Term Base) {
    return writesTo(Base).OfLoops;
  }

  /// Lets unknown code know the addresses in \p Value.
  void escape(Term Value);
  /// Also allows for the program's own code to use them where the run does not
  /// see what they are.
  void lose(Term Value);
  /// Does that for the addresses that the targets of \p Pointer hold.
  void escapeContents(Term Pointer);
  /// Does that for each address that has been stored anywhere.
  void escapeStored();
  /// Whether the address of \p Object may be in memory, or in one of \p Values.
  bool isAddressKept(Term Object, llvm::ArrayRef<Term> Values);
  /// Records that code which the run does not follow may have put the address
  /// of an array of its own in memory.
  void allowForHiddenArray() { HasHiddenArray = true; }
  /// Whether \p Base, which is no object, may still point into an array of
  /// known size, since the run has not followed the address of each.
  bool mayPointIntoArray(Term Base);
  /// Whether code that reads memory at \p Time may come upon the address of an
  /// array there.
  bool holdsArrayAddress(unsigned Time) const {
    return FirstStoredArray < Time;
  }

private:
  /// What a read takes to have changed nothing.
  enum Ignoring : uint8_t { Nothing, AliasedNumbers, Aliases, Everything };
  /// What a write means for a read: it gives Value if Guard holds.
  struct Hit {
    Term Guard = nullptr, Value = nullptr;
  };

  Term readUnchanged(Term Variable, Ignoring Ignored);
  Term loadTargets(MemoryState M, Term Pointer, unsigned Bits, bool IsPointer,
                   Ignoring Ignored, unsigned Depth);
  Term walk(MemoryState M, const Location &Where, Ignoring Ignored,
            unsigned Depth);
  Hit meet(const MemoryNode &N, const Location &Where, Ignoring Ignored,
           unsigned Depth);
  Hit overlap(const MemoryNode &N, const Location &Where, Ignoring Ignored,
              unsigned Depth);
  Hit overlapText(const MemoryNode &N, const Location &Where, Ignoring Ignored,
                  unsigned Depth);
  Term lengthWithin(const MemoryNode &N, const Location &Where, Term Distance,
                    Ignoring Ignored, unsigned Depth);
  Term copied(const MemoryNode &N, const Location &Where, Term Distance,
              Ignoring Ignored, unsigned Depth);
  uint16_t traitsAtEntry(const Location &Where);
  Term content(const MemoryNode &N, const Location &Where, Term Distance,
               Ignoring Ignored, unsigned Depth);
  Term readInTwo(const MemoryNode &N, const Location &Where,
                 unsigned FirstBytes, Ignoring Ignored, unsigned Depth);
  Term readMerge(const MemoryNode &N, const Location &Where, Ignoring Ignored,
                 unsigned Depth);
  Term atEntry(const Location &Where);
  Term overwritten(const MemoryNode &N, const Location &Where);
  Term variableAt(MemoryState M, const Location &Where, uint16_t Traits,
                  Origin From);

  // ContainerInputs.cpp.
  llvm::ConstantRange domainOfField(const Location &Where) const;
  void describeField(Term Variable);
  Term fieldBeside(Term Variable, ContainerField::RoleType Role);
  bool isOfContainerArgument(const Location &Where);
  bool isOfOtherType(const MemoryNode &N) const;

  bool isExposed(Term Base, unsigned Time);
  bool mayChange(const MemoryNode &N, Term Base);
  llvm::SmallVector<Term, 2> objectsIn(Term Value);
  llvm::SmallVector<Term, 2> objectsIn(Term Value,
                                       llvm::SmallPtrSetImpl<Term> &Seen);
  void escapeAll(llvm::ArrayRef<Term> Addresses);
  void loseAll(llvm::ArrayRef<Term> Addresses);
  void hold(Term Container, llvm::ArrayRef<Term> Addresses);
  MemoryState append(MemoryState M, MemoryNode N);

  TermArena &Arena;
  Symbols &Variables;
  const llvm::DataLayout &Layout;
  Budget &Work;
  ConstantReader ReadConstant;

  std::deque<ContainerField> Fields;
  /// The field that is being read, or null.
  const ContainerField *Reading = nullptr;
  /// A state, a base, an offset and a kind, packed: a run has very many.
  using ReadKey = std::pair<uint64_t, uint64_t>;
  static ReadKey keyOf(MemoryState M, const Location &Where, unsigned Kind) {
    return {uint64_t(M ? M->Time : 0) << 32 | Where.Base->id(),
            uint64_t(Where.Bits << 3 | Kind) << 32 | Where.Offset->id()};
  }

  struct NamedWrites {
    llvm::SmallVector<const MemoryNode *, 2> Stores;
    llvm::SmallVector<const MemoryNode *, 0> OfLoops;
  };
  const NamedWrites &writesTo(Term Base);

  std::deque<MemoryObject> Objects;
  std::deque<MemoryNode> Nodes;
  /// The variables, and the reads at merges.
  llvm::DenseMap<ReadKey, Term> Known;
  llvm::DenseMap<Term, NamedWrites> ByBase;
  /// How many nodes have been entered there.
  size_t Indexed = 0;
  std::vector<Term> Stored;
  /// The terms whose addresses have all been lost.
  llvm::SmallPtrSet<Term, 8> Lost;
  bool HasHiddenArray = false, HasLocals = false;
  /// When the first array was lost, and when the address of one was first
  /// stored.
  unsigned FirstLoss = ~0U;
  unsigned FirstStoredArray = ~0U;
};

} // namespace refute

#endif // REFUTE_SYMBOLIC_MEMORY_H

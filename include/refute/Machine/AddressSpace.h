//===- AddressSpace.h - The machine's objects -------------------*- C++ -*-===//

#ifndef REFUTE_MACHINE_ADDRESSSPACE_H
#define REFUTE_MACHINE_ADDRESSSPACE_H

#include "refute/Machine/Tape.h"
#include "refute/Models/LibraryModel.h"
#include <array>
#include <cstring>
#include <vector>

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace refute::machine {

/// What is known about a byte.
enum ByteState : uint8_t { UnsetByte, PlainByte, TracedByte };

/// A variable, a block or a function. Each has a stretch of addresses of its
/// own, so wide that an address tells its object even far outside it.
/// What an access needs comes first, in one cache line.
struct alignas(64) Object {
  uint64_t Base = 0;
  /// How many bytes may be read, and written, without a closer look. Only those
  /// up to the last that was used have storage, so a large object is cheap.
  uint64_t Readable = 0, Writable = 0;
  std::vector<uint8_t> Bytes, States;
  /// Of each traced byte: eight times its node, plus which byte of that it is.
  std::vector<uint32_t> Traces;

  uint64_t Size = 0;
  NodeId SizeNode = 0;
  bool IsLive = true, IsReadOnly = false;
  /// Whether it holds zeros at first, where Image does not say otherwise.
  bool IsZeroed = false;
  /// Of a heap block.
  BlockFamily Family = {};
  /// The first contents of a global variable, once they are needed.
  const std::vector<uint8_t> *Image = nullptr;
  /// The variable or function, or the user's call that allocated it. Null if
  /// its size is not the program's choice, so that leaving it proves nothing.
  const llvm::Value *Maker = nullptr;
  const llvm::Instruction *EndedAt = nullptr;

  uint64_t offsetOf(uint64_t Address) const { return Address - Base; }
  /// About how much memory a copy takes.
  uint64_t footprint() const { return sizeof(Object) + 2 * Readable; }
};

/// Holds the objects. It checks nothing: the machine does.
class AddressSpace {
public:
  enum Pool : uint8_t { Nowhere, Static, Stack, Heap };

  /// An address has the offset in its low bits, then the number of the object,
  /// its pool, and a few bits that tell apart the users of one stack slot.
  static constexpr unsigned OffsetBits = 36, NumberBits = 20,
                            PoolShift = OffsetBits + NumberBits;
  /// How far an address may be from the start of its object.
  static constexpr uint64_t Reach = uint64_t(1) << (OffsetBits - 1);

  static Pool poolOf(uint64_t Address) {
    return static_cast<Pool>(Address >> PoolShift & 3);
  }
  static bool isSameObject(uint64_t A, uint64_t B) {
    return !((A ^ B) >> OffsetBits);
  }

  /// The object that has, or had, the number in \p Address; or null.
  Object *find(uint64_t Address) {
    Pool In = poolOf(Address);
    uint64_t Number = lowBits(Address >> OffsetBits, NumberBits);
    return Number < Counts[In] ? &Pools[In][Number] : nullptr;
  }

  /// Null if the pool is full. Other objects may move.
  Object *add(Pool To, uint64_t Size, const llvm::Value *Maker);

  void release(Object &Block) {
    Block.IsLive = false;
    Block.Readable = Block.Writable = 0;
    ++Released;
  }
  /// Only to be compared with itself, within one run.
  ptrdiff_t liveBlocks() const { return Counts[Heap] - Released; }

  size_t stackHeight() const { return Height; }
  /// Ends the variables above \p NewHeight, whose function \p Call has called.
  void cutStack(size_t NewHeight, const llvm::Instruction *Call);

  /// Gives the first \p Size bytes of \p O storage. Returns how many bytes that
  /// took, or none if the run has had too many.
  std::optional<uint64_t> back(Object &O, uint64_t Size);

  /// Leaves only the statics, with their first contents.
  void reset();

  /// The objects that a run has made or changed.
  struct Saved {
    std::vector<Object> Objects;
    size_t Height;
    uint64_t Generation, Backed;
  };
  Saved save();
  /// Follows a reset. Returns how many bytes it has copied.
  uint64_t restore(const Saved &State);

  /// The accessors take bytes that have storage.
  static Word byteAt(const Object &O, uint64_t Offset, Tape &Values);
  static Word read(const Object &O, uint64_t Offset, unsigned Size,
                   Tape &Values);
  static void write(Object &O, uint64_t Offset, unsigned Size, Word Value);
  static void fill(Object &O, uint64_t Offset, uint64_t Size, Word Byte);
  static void copy(Object &To, uint64_t ToOffset, const Object &From,
                   uint64_t FromOffset, uint64_t Size);

private:
  std::array<std::vector<Object>, 4> Pools;
  /// How many of each pool this run can have named.
  std::array<size_t, 4> Counts = {};
  size_t Height = 0, Released = 0;
  uint64_t Generation = 0, Backed = 0;
  /// The addresses of the static variables that this run may have changed.
  std::vector<uint64_t> Changed;
};

} // namespace refute::machine

#endif // REFUTE_MACHINE_ADDRESSSPACE_H

//===- AddressSpace.cpp - The machine's objects ---------------------------===//

#include "refute/Machine/AddressSpace.h"
#include <numeric>

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// The storage that one run may have, and that an object keeps for the next.
static constexpr uint64_t MaxBacked = 64 << 20, MaxKept = 256 << 10;

Object *AddressSpace::add(Pool To, uint64_t Size, const Value *Maker) {
  constexpr unsigned GenerationBits = 5;
  uint64_t Number = To == Stack ? Height : Counts[To];
  if (Number >> NumberBits)
    return nullptr;
  if (Number == Pools[To].size())
    Pools[To].emplace_back();
  Counts[To] = std::max(Counts[To], Number + 1);
  Object &O = Pools[To][Number];
  O.Base = uint64_t(To) << PoolShift | Number << OffsetBits | Reach;
  if (To == Stack) {
    O.Base |= lowBits(++Generation, GenerationBits) << (PoolShift + 2);
    ++Height;
  }
  O.Readable = O.Writable = O.SizeNode = 0;
  O.Size = Size;
  O.IsLive = true;
  O.IsReadOnly = O.IsZeroed = false;
  O.Maker = Maker;
  return &O;
}

void AddressSpace::cutStack(size_t NewHeight, const Instruction *Call) {
  while (Height > NewHeight) {
    Object &O = Pools[Stack][--Height];
    O.Readable = O.Writable = 0;
    O.IsLive = false;
    O.EndedAt = Call;
  }
}

std::optional<uint64_t> AddressSpace::back(Object &O, uint64_t Size) {
  constexpr uint64_t Least = 256;
  uint64_t Old = O.Readable;
  if (Size <= Old)
    return 0;
  Size = std::min(O.Size, std::max({Size, 2 * Old, Least}));
  if (Size > O.Bytes.size() || poolOf(O.Base) == Heap) {
    if (!O.IsReadOnly && poolOf(O.Base) != Stack)
      Backed += Size - Old;
    if (Size > MaxBacked || Backed > MaxBacked)
      return std::nullopt;
    O.Bytes.resize(std::max<size_t>(Size, O.Bytes.size()));
    O.States.resize(O.Bytes.size());
  }
  std::memset(&O.Bytes[Old], 0, Size - Old);
  std::memset(&O.States[Old], O.IsZeroed ? PlainByte : UnsetByte, Size - Old);
  if (O.Image && Old < O.Image->size())
    std::memcpy(&O.Bytes[Old], O.Image->data() + Old,
                std::min<uint64_t>(Size, O.Image->size()) - Old);
  if (!Old && !O.IsReadOnly && poolOf(O.Base) == Static)
    Changed.push_back(O.Base);
  O.Readable = Size;
  O.Writable = O.IsReadOnly ? 0 : Size;
  return Size - Old;
}

void AddressSpace::reset() {
  for (uint64_t Address : Changed)
    find(Address)->Readable = find(Address)->Writable = 0;
  Changed.clear();
  for (Object &O : MutableArrayRef(Pools[Heap]).take_front(Counts[Heap]))
    if (O.Bytes.size() > MaxKept)
      O = Object();
  Counts[Stack] = Counts[Heap] = Height = Generation = Backed = 0;
}

AddressSpace::Saved AddressSpace::save() {
  Saved State = {{}, Height, Generation, Backed};
  for (Pool In : {Stack, Heap})
    append_range(State.Objects, ArrayRef(Pools[In]).take_front(Counts[In]));
  for (uint64_t Address : Changed)
    State.Objects.push_back(*find(Address));
  for (Object &O : State.Objects) {
    bool IsTraced =
        is_contained(ArrayRef(O.States).take_front(O.Readable), TracedByte);
    O.Bytes.resize(O.Readable);
    O.States.resize(O.Readable);
    O.Traces.resize(IsTraced ? O.Readable : 0);
  }
  return State;
}

uint64_t AddressSpace::restore(const Saved &State) {
  uint64_t Copied = 0;
  for (const Object &O : State.Objects) {
    if (poolOf(O.Base) == Static)
      Changed.push_back(O.Base);
    else
      ++Counts[poolOf(O.Base)];
    *find(O.Base) = O;
    Copied += O.footprint();
  }
  Height = State.Height;
  Generation = State.Generation;
  Backed = State.Backed;
  return Copied;
}

Word AddressSpace::byteAt(const Object &O, uint64_t Offset, Tape &Values) {
  if (O.States[Offset] != TracedByte)
    return O.States[Offset] == PlainByte ? plain(O.Bytes[Offset]) : UnsetWord;
  uint32_t Trace = O.Traces[Offset];
  return Values.extract(Values.word(Trace / 8), Trace % 8 * 8, 8);
}

/// The node whose first \p Size bytes lie at \p Offset, or zero.
static NodeId wholeNode(const Object &O, uint64_t Offset, unsigned Size) {
  for (unsigned I = 0; I != Size; ++I)
    if (O.States[Offset + I] != TracedByte ||
        O.Traces[Offset + I] != O.Traces[Offset] / 8 * 8 + I)
      return 0;
  return O.Traces[Offset] / 8;
}

Word AddressSpace::read(const Object &O, uint64_t Offset, unsigned Size,
                        Tape &Values) {
  if (NodeId Whole = wholeNode(O, Offset, Size))
    return Values.extract(Values.word(Whole), 0, Size * 8);
  Word Result = byteAt(O, Offset, Values);
  for (unsigned I = 1; I != Size; ++I)
    Result = Values.apply(Opcode::Concat, I * 8 + 8, I * 8,
                          byteAt(O, Offset + I, Values), Result);
  return Result;
}

static ByteState stateOf(Word Value) {
  return !Value.Node                    ? PlainByte
         : Value.Node == UnsetWord.Node ? UnsetByte
                                        : TracedByte;
}

static uint32_t *tracesOf(Object &O, uint64_t Offset, uint64_t Size) {
  if (O.Traces.size() < Offset + Size)
    O.Traces.resize(O.Readable);
  return &O.Traces[Offset];
}

void AddressSpace::write(Object &O, uint64_t Offset, unsigned Size,
                         Word Value) {
  std::memcpy(&O.Bytes[Offset], &Value.Bits, Size);
  std::memset(&O.States[Offset], stateOf(Value), Size);
  if (stateOf(Value) == TracedByte) {
    uint32_t *Traces = tracesOf(O, Offset, Size);
    std::iota(Traces, Traces + Size, Value.Node * 8);
  }
}

void AddressSpace::fill(Object &O, uint64_t Offset, uint64_t Size, Word Byte) {
  std::memset(&O.Bytes[Offset], static_cast<uint8_t>(Byte.Bits), Size);
  std::memset(&O.States[Offset], stateOf(Byte), Size);
  if (stateOf(Byte) == TracedByte)
    std::fill_n(tracesOf(O, Offset, Size), Size, Byte.Node * 8);
}

void AddressSpace::copy(Object &To, uint64_t ToOffset, const Object &From,
                        uint64_t FromOffset, uint64_t Size) {
  if (FromOffset < From.Traces.size() &&
      std::memchr(&From.States[FromOffset], TracedByte, Size)) {
    uint64_t Traced = std::min(Size, From.Traces.size() - FromOffset);
    uint32_t *Traces = tracesOf(To, ToOffset, Traced);
    std::memmove(Traces, &From.Traces[FromOffset], Traced * sizeof(uint32_t));
  }
  std::memmove(&To.Bytes[ToOffset], &From.Bytes[FromOffset], Size);
  std::memmove(&To.States[ToOffset], &From.States[FromOffset], Size);
}

//===- Access.cpp - Checked uses of memory --------------------------------===//

#include "Loader.h"
#include "refute/Machine/Machine.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// A larger table is read as if its index were a plain number.
static constexpr uint64_t MaxTableEntries = 1024;
/// How many bytes are cleared or copied in the time of one step.
static constexpr uint64_t BytesPerStep = 16;

Word Machine::allocate(Word Size, const Value *Maker, bool IsZeroed) {
  // Whether a size between these can be had depends on the computer.
  constexpr uint64_t AlwaysGranted = uint64_t(8) << 30,
                     NeverGranted = uint64_t(1) << 47;
  if (!use(Size))
    return UnknownWord;
  choose(Choice::Allocation, Size);
  PlaceId Here = place() | 1;
  if (Size.Bits >= NeverGranted || (Maker && starves())) {
    take(wayFrom(Here, 0), wholeContext());
    return plain(0);
  }
  Object *Block = Size.Bits <= AlwaysGranted
                      ? Objects.add(AddressSpace::Heap, Size.Bits, Maker)
                      : nullptr;
  if (!Block) {
    abandon("large allocation");
    return UnknownWord;
  }
  Block->SizeNode = Size.Node;
  Block->IsZeroed = IsZeroed;
  Block->Family = {};
  return plain(Block->Base);
}

void Machine::release(Word Address, BlockFamily Family) {
  if (!use(Address) || !Address.Bits)
    return;
  Object *Block = Objects.find(Address.Bits);
  if (!Block || !AddressSpace::isSameObject(Block->Base, Address.Bits) ||
      !hasRealSize(*Block))
    return abandon("unknown memory");
  Misuse Wrong = {Misuse::Ended, Block->Maker, Block->EndedAt, Block->Family};
  if (AddressSpace::poolOf(Address.Bits) != AddressSpace::Heap) {
    Wrong.Kind = Misuse::NoBlock;
  } else if (Block->Base != Address.Bits) {
    Wrong.Kind = Misuse::Inside;
  } else if (Block->IsLive && Block->Family != Family) {
    Wrong.Kind = Misuse::WrongFamily;
  } else if (Block->IsLive) {
    Objects.release(*Block);
    Block->EndedAt = userInstruction();
    return;
  }
  if (Fault *Found = fail(Obligation::Release, Check::Lifetime)) {
    Found->Operand = Block->offsetOf(Address.Bits);
    Found->Misused = Wrong;
    Found->Causes = {Address.Node};
  }
}

/// Gives storage to the first \p Size bytes of the object at \p Address.
bool Machine::back(uint64_t Address, uint64_t Size) {
  if (AddressSpace::poolOf(Address) == AddressSpace::Static &&
      !Objects.find(Address)->Image && !Symbols->loadImage(Address))
    return false;
  std::optional<uint64_t> Added = Objects.back(*Objects.find(Address), Size);
  Steps += Added.value_or(0) / BytesPerStep;
  return Added.has_value();
}

/// Lets the search ask for an input that makes this access leave \p O.
void Machine::noteAccess(const Object &O, Word Address, Word Length) {
  Word Size = {O.Size, O.SizeNode};
  Choice *Made = choose(Choice::Check, Address.Node  ? Address
                                       : Length.Node ? Length
                                                     : Size);
  if (!Made)
    return;
  Word Offset = Values.binary(Opcode::Sub, Address, plain(O.Base));
  Word Fits = Values.binary(Opcode::Ule, Length, Size);
  Word IsInside = Values.both(
      Fits, Values.binary(Opcode::Ule, Offset,
                          Values.binary(Opcode::Sub, Size, Length)));
  Made->Subject = Made->Constraint = IsInside.Node;
  Made->Offset = Offset;
  Made->Size = Size;
}

Object *Machine::reach(Word Address, Word Length, bool Writes) {
  if (!isRunning() || !use(Length) || (!Length.Bits && !Length.Node) ||
      (Length.Bits && !use(Address)))
    return nullptr;
  Object *O = Objects.find(Address.Bits);
  bool IsThere =
      O && O->IsLive && AddressSpace::isSameObject(O->Base, Address.Bits);
  if (IsThere && (Address.Node | Length.Node | O->SizeNode) && O->Maker &&
      Values.isDefined(Address))
    noteAccess(*O, Address, Length);
  if (!Length.Bits)
    return nullptr;
  uint64_t Offset = IsThere ? O->offsetOf(Address.Bits) : 0;
  if (!IsThere || Offset > O->Size || Length.Bits > O->Size - Offset)
    failAccess(O, Address, Length);
  else if (Writes && O->IsReadOnly)
    abandon("write to a constant");
  else if (Offset + Length.Bits > O->Readable &&
           !back(Address.Bits, Offset + Length.Bits))
    abandon("large object");
  else
    Steps += Length.Bits / BytesPerStep;
  return isRunning() ? Objects.find(Address.Bits) : nullptr;
}

/// What it means that the \p Address of \p Loaded depends on the input.
Word Machine::follow(const Object &O, Word Address, unsigned Size,
                     Word Loaded) {
  if (const Node &Held = Values[Loaded.Node];
      Held.Sources == FromFile && Held.High - Held.Low < Size) {
    uint64_t InFile = Held.Low;
    if (Choice *Made = choose(Choice::Position, Address))
      Made->Offset = plain(InFile);
  }
  if (Loaded.Node)
    return Loaded;
  if (Size == 8 && AddressSpace::poolOf(Loaded.Bits) == AddressSpace::Static)
    if (Choice *Made = choose(Choice::Entry, Address)) {
      Made->Offset = plain(O.Base);
      Made->Size = plain(O.Size);
    }
  if (!O.IsReadOnly || Size > 4 || O.Size / Size > MaxTableEntries)
    return Loaded;
  uint64_t Start = O.Base + O.offsetOf(Address.Bits) % Size;
  auto [Entry, IsNew] = TableNumbers.try_emplace({Start, Size}, Tables.size());
  if (IsNew) {
    back(Start, O.Size);
    LookupTable &Table =
        Tables.emplace_back(LookupTable{{}, ConstantRange::getEmpty(Size * 8)});
    for (uint64_t Offset = O.offsetOf(Start); Offset + Size <= O.Size;
         Offset += Size)
      Table.Range = Table.Range.unionWith(Table.Entries.emplace_back(
          Size * 8, AddressSpace::read(O, Offset, Size, Values).Bits));
  }
  Word Index = Values.binary(Opcode::Sub, Address, plain(Start));
  if (Size > 1)
    Index = Values.binary(Opcode::UDiv, Index, plain(Size));
  return Values.lookUp(Entry->second, Index, Size * 8, Loaded.Bits);
}

Word Machine::load(Word Address, unsigned Size) {
  const Object *O = reach(Address, plain(Size), /*Writes=*/false);
  if (!O)
    return UnknownWord;
  Word Loaded = AddressSpace::read(*O, O->offsetOf(Address.Bits), Size, Values);
  return Address.Node ? follow(*O, Address, Size, Loaded) : Loaded;
}

void Machine::store(Word Address, unsigned Size, Word Value) {
  Object *O = reach(Address, plain(Size), /*Writes=*/true);
  if (!O)
    return;
  if (Mode.Explains && Values.dependsOnInput(Value) &&
      !Values[Value.Node].isLeaf() &&
      AddressSpace::poolOf(Address.Bits) != AddressSpace::Stack &&
      !Frames.empty() && !Frames.back().Code->InLibrary) {
    Value = Values.stored(Value);
    Stores.push_back({Value.Node, userInstruction()});
  }
  AddressSpace::write(*O, O->offsetOf(Address.Bits), Size, Value);
}

void Machine::copy(Word To, Word From, Word Length) {
  reach(From, Length, /*Writes=*/false);
  Object *Target = reach(To, Length, /*Writes=*/true);
  if (!Target)
    return;
  const Object &Source = *Objects.find(From.Bits);
  if (From.Node)
    follow(Source, From, 8,
           AddressSpace::byteAt(Source, Source.offsetOf(From.Bits), Values));
  AddressSpace::copy(*Target, Target->offsetOf(To.Bits), Source,
                     Source.offsetOf(From.Bits), Length.Bits);
}

std::optional<Word> Machine::peek(uint64_t Address) {
  const Object *O = Objects.find(Address);
  uint64_t Offset = O ? O->offsetOf(Address) : 0;
  if (!O || !O->IsLive || Offset >= O->Size ||
      (Offset >= O->Readable && !back(Address, Offset + 1)))
    return std::nullopt;
  Steps += 2;
  Word Byte = AddressSpace::byteAt(*Objects.find(Address), Offset, Values);
  return Values.isDefined(Byte) ? std::optional(Byte) : std::nullopt;
}

std::optional<StringRef> Machine::plainText(Word Address) {
  const Object *O = Address.Node ? nullptr : Objects.find(Address.Bits);
  uint64_t Offset = O ? O->offsetOf(Address.Bits) : 0;
  if (!O || Offset >= O->Readable)
    return std::nullopt;
  StringRef Rest =
      toStringRef(ArrayRef(O->Bytes).slice(Offset, O->Readable - Offset));
  size_t Length = Rest.find('\0');
  if (Length == StringRef::npos ||
      count(ArrayRef(O->States).slice(Offset, Length + 1), PlainByte) !=
          ptrdiff_t(Length + 1))
    return std::nullopt;
  Steps += Length / BytesPerStep;
  return Rest.take_front(Length);
}

std::vector<Word> Machine::loadText(Word Address, uint64_t Limit) {
  std::vector<Word> Text;
  Word Last = {};
  while (Text.size() < Limit && use(Address)) {
    std::optional<Word> Byte = peek(Address.Bits + Text.size());
    if (!Byte) {
      reach(Address, plain(Text.size() + 1), /*Writes=*/false);
      abandon("undefined value");
    }
    if (Byte && Byte->Node && Byte->Bits != '\n' && (Byte->Bits || !Last.Node))
      Last = *Byte;
    if (!Byte || !Byte->Bits)
      break;
    Text.push_back(*Byte);
  }
  choose(Choice::Text, Last);
  return Text;
}

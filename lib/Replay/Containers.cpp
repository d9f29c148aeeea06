//===- Containers.cpp - Containers that inputs make up --------------------===//

#include "Containers.h"
#include "refute/Replay/InputNames.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// Gives the elements of a vector or a string their block.
static void sizeBlock(Machine &M, unsigned First, const Scalar &Size,
                      uint64_t Capacity) {
  ContainerField Field = M.Around[First].Container->Field;
  bool IsString = Field.Kind == ContainerField::String;
  Object &Block = M.Objects[M.Objects.valueOf(First).Base];
  Block.Begin = 0;
  Block.End = static_cast<int64_t>((Capacity + IsString) * Field.Unit);
  Block.HasSize = true;
  Block.SizeFrom = Size.From;
  if (!IsString)
    return;
  InputRegion &Characters = M.Around.target(First);
  unsigned Length = Characters.Texts.contains(0)
                        ? Characters.Texts[0]
                        : M.Around.addText(Characters, Size.Bits);
  M.Around[Length].Value = Size.Bits;
  M.Objects.equate(Length, Size);
  std::optional<unsigned> Last =
      M.Around.find(Characters, Size.Bits.getSExtValue());
  M.expect(Characters.Texts.size() == 1 &&
           (!Last || M.Around[*Last].Value.isZero()));
}

void concrete::adoptContainer(Machine &M, const ContainerField &Field,
                              const Scalar &Pointer) {
  std::optional<OpenByte> Byte = M.Objects.openByte(Pointer);
  if (!Byte)
    return;
  unsigned Width = Pointer.width();
  if (Field.Role == ContainerField::Link) {
    M.expect(M.Objects.store(Pointer, Scalar::number(Width, 0)));
    return;
  }
  InputRegion &From = *Byte->From;
  int64_t Word = Width / 8, Start = Byte->Offset - Field.Role * Word;
  // The number of the input for a whole field, which is \p Usual if it is new.
  auto InputAt = [&](ContainerField::RoleType Role, uint64_t Usual) {
    int64_t Offset = Start + Role * Word;
    bool IsPointer = Role == ContainerField::Data;
    std::optional<unsigned> Index = M.Around.find(From, Offset);
    if (!Index)
      Index = M.Around.add(From, Offset, APInt(Width, Usual), IsPointer);
    const Input &In = M.Around[*Index];
    M.expect(In.Offset == Offset && In.IsPointer == IsPointer &&
             In.Value.getBitWidth() == Width);
    return *Index;
  };
  unsigned First = InputAt(ContainerField::Data, 1),
           Second = InputAt(ContainerField::Size, 0);
  if (!M.IsRunning)
    return;
  Scalar Size = M.Objects.valueOf(Second);
  uint64_t Count = Size.Bits.getLimitedValue();
  bool IsChain = Field.Kind == ContainerField::Chain;
  // No input could link several nodes, nor keep them in order.
  if (!M.expect(Count <= (IsChain && Field.Role == ContainerField::Data
                              ? 1
                              : Field.mostInWitness()) &&
                M.Objects.valueOf(First).Base &&
                M.Around[First].SameObject < 0) ||
      !M.Containers.insert(First).second)
    return;
  M.Around[First].Container = {Field, Second, std::nullopt};
  // An unknown call may have stored only some of the fields.
  M.Objects.put(Pointer.advanced(-Field.Role * Word), 3 * Word, &From, Start);
  if (IsChain)
    return;
  uint64_t Least =
      Field.Kind == ContainerField::String ? ContainerField::LeastCapacity : 0;
  unsigned Third =
      InputAt(ContainerField::Spare, Least - std::min(Least, Count));
  M.Around[First].Container->Spare = Third;
  uint64_t Spare = M.Around[Third].Value.getLimitedValue();
  if (M.expect(Spare <= Field.mostInWitness() && Count + Spare >= Least))
    sizeBlock(M, First, Size, Count + Spare);
}

void concrete::fitString(Machine &M, const Scalar &Start, uint64_t Count) {
  std::optional<OpenByte> Byte = M.Objects.openByte(Start);
  // A line that has been read may be empty.
  int64_t Offset = Start.Bits.getSExtValue();
  const auto *Read = dyn_cast_or_null<CallBase>(M.Objects[Start.Base].Maker);
  std::optional<unsigned> Length;
  if (Read && readsString(*Read)) {
    Length =
        M.Around.find(M.Around.result(*Read, Byte ? Byte->From->Place.Occurrence
                                                  : M.Occurrences[Read] - 1),
                      0);
  } else if (Byte && Byte->From->Place.Kind == Input::Memory &&
             !Byte->From->Place.Global) {
    const std::optional<GivenContainer> &Whole =
        M.Around[Byte->From->Place.Parent].Container;
    if (Whole && Whole->Field.Kind == ContainerField::String)
      Length = Whole->Size;
  }
  if (Length && M.Around[*Length].Value.ult(Offset + Count)) {
    M.Around[*Length].Value = Offset + Count;
    M.IsStale = true;
  }
}

bool concrete::growContainers(ReplayResult &Outcome) {
  constexpr uint64_t Factor = 4;
  if (Outcome.End != ReplayResult::Failed ||
      !is_contained(
          {Obligation::Index, Obligation::Precondition, Obligation::Access},
          Outcome.Failure->Shape))
    return false;
  bool HasGrown = false;
  for (const Input &In : Outcome.Inputs) {
    Input *Size = In.Container ? &Outcome.Inputs[In.Container->Size] : nullptr;
    if (!Size || !Size->Causes)
      continue;
    uint64_t Wanted = std::max(Factor * Size->Value.getZExtValue(),
                               Outcome.Operand.getLimitedValue(UINT32_MAX) + 1);
    if (Wanted > In.Container->Field.mostInWitness())
      continue;
    Size->Value = Wanted;
    HasGrown = true;
  }
  return HasGrown;
}

const Value *concrete::outsideStream(Machine &M, const Scalar &Stream) {
  const Object &Read = M.Objects[Stream.Base];
  if (!Stream.isDefined() || !Stream.Bits.isZero())
    return nullptr;
  if (!Read.Identity)
    return Read.Symbol && (isStandardStream(*Read.Symbol) ||
                           isFileStream(*Read.Symbol))
               ? Read.Symbol
               : nullptr;
  const Input &Given = M.Around[M.Flow.inputOf(Read.Identity)];
  const auto &Root = *cast<Function>(M.Outcome.Reached.front());
  // Any other class may be a string stream, which the run may have written.
  return Given.Kind == Input::Argument &&
                 isInStream(M.P, Root, Given, M.Outcome.Inputs)
             ? Root.getArg(Given.ArgNo)
             : nullptr;
}

//===- Surroundings.cpp - The inputs of a concrete run --------------------===//

#include "Surroundings.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// How many pointers in a row are valid when no input says otherwise.
static constexpr unsigned MaxListLength = 6;

Surroundings::Surroundings(std::vector<Input> &Inputs, unsigned PointerBytes)
    : Inputs(Inputs), PointerBytes(PointerBytes) {
  // Where two give the same bytes, the wider one counts.
  SmallVector<unsigned> Order = to_vector(seq<unsigned>(Inputs.size()));
  sort(Order, [&](unsigned A, unsigned B) {
    return std::pair(sizeOf(Inputs[B]), A) < std::pair(sizeOf(Inputs[A]), B);
  });
  for (unsigned Index : Order) {
    Input &In = Inputs[Index];
    In.Steers = In.Causes = In.IsOutside = false;
    In.SteeringBits = In.CausingBits = APInt();
    if (In.IsIgnored)
      continue;
    InputRegion &Place = origin(In);
    if (In.IsLength)
      In.IsIgnored = !Place.Texts.emplace(In.Offset, Index).second;
    else if (find(Place, In.Offset) ||
             find(Place, In.Offset + static_cast<int64_t>(sizeOf(In)) - 1))
      In.IsIgnored = true;
    else
      Place.Inputs.emplace(In.Offset, Index);
  }
}

InputRegion &Surroundings::origin(const Input &Place) {
  Key Where{Place.Kind, Place.Call, Place.Occurrence, 0};
  if (Place.Kind == Input::Argument)
    Where = {Place.Kind, nullptr, 0, Place.ArgNo};
  else if (Place.Kind == Input::Memory)
    Where = {Place.Kind, Place.Global, Place.Global ? -1 : Place.Parent, 0};
  else if (Place.Kind == Input::Output)
    Where = {Place.Kind, Place.Call, Place.Occurrence, Place.ArgNo};
  else if (Place.Kind == Input::Device)
    Where = {Place.Kind, Place.Load, Place.Occurrence, 0};
  auto [Entry, IsNew] = Origins.try_emplace(Where);
  if (IsNew) {
    Entry->second.Place = Place;
    Entry->second.Place.Buffer.reset();
    Entry->second.Place.Container.reset();
    Entry->second.Place.ReleasedAs.reset();
  }
  return Entry->second;
}

InputRegion &Surroundings::argument(unsigned ArgNo) {
  Input Place;
  Place.ArgNo = ArgNo;
  return origin(Place);
}

InputRegion &Surroundings::global(const GlobalVariable &G) {
  Input Place;
  Place.Kind = Input::Memory;
  Place.Global = &G;
  return origin(Place);
}

InputRegion &Surroundings::target(unsigned Parent) {
  Input Place;
  Place.Kind = Input::Memory;
  Place.Parent = Parent;
  return origin(Place);
}

/// The place of what \p Call gives the \p Occurrence-th time that it runs.
static Input placeAt(Input::KindType Kind, const CallBase &Call,
                     unsigned Occurrence) {
  Input Place;
  Place.Kind = Kind;
  Place.Call = &Call;
  Place.Occurrence = Occurrence;
  return Place;
}

InputRegion &Surroundings::result(const CallBase &Call, unsigned Occurrence) {
  return origin(placeAt(Input::Result, Call, Occurrence));
}

InputRegion &Surroundings::output(const CallBase &Call, unsigned Occurrence,
                                  unsigned ArgNo) {
  Input Place = placeAt(Input::Output, Call, Occurrence);
  Place.ArgNo = ArgNo;
  return origin(Place);
}

InputRegion &Surroundings::device(const LoadInst &Load, unsigned Occurrence) {
  Input Place;
  Place.Kind = Input::Device;
  Place.Load = &Load;
  Place.Occurrence = Occurrence;
  return origin(Place);
}

uint64_t Surroundings::sizeOf(const Input &In) const {
  return In.IsPointer ? PointerBytes : divideCeil(In.Value.getBitWidth(), 8);
}

std::optional<unsigned> Surroundings::find(const InputRegion &From,
                                           int64_t Offset) const {
  auto After = From.Inputs.upper_bound(Offset);
  if (After == From.Inputs.begin())
    return std::nullopt;
  auto [Start, Index] = *std::prev(After);
  if (static_cast<uint64_t>(Offset - Start) >= sizeOf(Inputs[Index]))
    return std::nullopt;
  return Index;
}

std::optional<unsigned> Surroundings::findText(const InputRegion &From,
                                               int64_t Offset) const {
  auto After = From.Texts.upper_bound(Offset);
  if (After == From.Texts.begin())
    return std::nullopt;
  auto [Start, Index] = *std::prev(After);
  return Inputs[Index].Value.uge(Offset - Start) ? std::optional(Index)
                                                 : std::nullopt;
}

uint64_t Surroundings::gap(const InputRegion &From, int64_t Offset,
                           uint64_t Size) const {
  for (const auto *Starts : {&From.Inputs, &From.Texts})
    if (auto After = Starts->upper_bound(Offset); After != Starts->end())
      Size = std::min<uint64_t>(Size, After->first - Offset);
  return Size;
}

unsigned Surroundings::add(InputRegion &To, int64_t Offset, const APInt &Value,
                           bool IsPointer) {
  Input &Added = Inputs.emplace_back(To.Place);
  Added.Offset = Offset;
  Added.Value = Value;
  Added.IsPointer = IsPointer;
  Added.SameObject = -1;
  Added.IsLength = false;
  return To.Inputs[Offset] = Inputs.size() - 1;
}

unsigned Surroundings::addText(InputRegion &To, const APInt &Length) {
  Input &Added = Inputs.emplace_back(To.Place);
  Added.Offset = 0;
  Added.Value = Length;
  Added.IsPointer = false;
  Added.IsLength = true;
  return To.Texts[0] = Inputs.size() - 1;
}

unsigned Surroundings::addPointer(InputRegion &To, int64_t Offset) {
  unsigned Length = 0;
  for (const Input *In = &To.Place;
       In->Kind == Input::Memory && !In->Global && Length < MaxListLength;
       In = &Inputs[In->Parent])
    ++Length;
  return add(To, Offset, APInt(PointerBytes * 8, Length < MaxListLength),
             /*IsPointer=*/true);
}

void Surroundings::markOutside(InputRegion &From) {
  From.Place.IsOutside = true;
  for (unsigned Index : concat<unsigned>(make_second_range(From.Inputs),
                                         make_second_range(From.Texts)))
    Inputs[Index].IsOutside = true;
}

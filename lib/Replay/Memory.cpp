//===- Memory.cpp - The objects of a concrete run -------------------------===//

#include "Memory.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// How far an object of unknown extent reaches each way.
static constexpr int64_t Far = int64_t(1) << 30;

/// The first extent of \p O that ends after \p Offset.
template <typename ObjectType>
static auto firstReaching(ObjectType &O, int64_t Offset) {
  auto After = O.Segments.upper_bound(Offset);
  if (After != O.Segments.begin() && std::prev(After)->second.End > Offset)
    --After;
  return After;
}

/// Makes \p Offset the boundary between two extents, and returns the second.
static auto split(Object &O, int64_t Offset) {
  auto Found = firstReaching(O, Offset);
  if (Found == O.Segments.end() || Found->first >= Offset)
    return Found;
  auto Rest = O.Segments.emplace_hint(std::next(Found), Offset, Found->second);
  Found->second.End = Offset;
  return Rest;
}

Memory::Memory(Program &P, Surroundings &Around, Taints &Flow, Budget &Work,
               bool AtStart)
    : P(P), Layout(P.layout()), Around(Around), Flow(Flow), Calculate(Flow),
      Work(Work), AtStart(AtStart) {}

ObjectId Memory::allocate(uint64_t Size, const Value *Symbol) {
  Object &Added = Objects.emplace_back();
  Added.Symbol = Symbol;
  Added.HasSize = isa_and_present<AllocaInst, Argument>(Symbol);
  Added.End = std::min<uint64_t>(Size, INT64_MAX / 2);
  return Objects.size() - 1;
}

void Memory::initialise(Object &O, const GlobalVariable &G) {
  const Constant *Initial = P.constantValue(G);
  if ((AtStart && P.startsUnchanged(G)) ||
      (HasFreshStatics && G.hasLocalLinkage() && G.getParent() == &P.module() &&
       G.hasDefinitiveInitializer()))
    Initial = G.getInitializer();
  O.End = P.sizeOf(G).value_or(Far);
  O.HasSize = P.sizeOf(G).has_value();
  O.IsReadOnly = G.isConstant();
  if (Initial)
    O.Segments.emplace(0, Segment{O.End, 0, Initial});
  else
    O.Segments.emplace(0, Segment{O.End, 0, &Around.global(G)});
}

ObjectId Memory::symbol(const Constant &C) {
  ObjectId &Id = Symbols[&C];
  if (!Id) {
    Id = allocate(0, &C);
    if (const auto *G = dyn_cast<GlobalVariable>(&C))
      initialise(Objects[Id], *G);
  }
  return Id;
}

SmallVector<const GlobalVariable *> Memory::variables() const {
  SmallVector<const GlobalVariable *> Named;
  for (const Object &O : Objects)
    if (const auto *G = dyn_cast_or_null<GlobalVariable>(O.Symbol))
      Named.push_back(G);
  return Named;
}

Scalar Memory::address(const Constant &C, unsigned Width) {
  APInt Offset(Layout.getIndexTypeSizeInBits(C.getType()), 0);
  const auto *Root = cast<Constant>(C.stripAndAccumulateConstantOffsets(
      Layout, Offset, /*AllowNonInbounds=*/true));
  Scalar Result = Scalar::number(Offset.sextOrTrunc(Width));
  const auto *G = dyn_cast<GlobalValue>(Root);
  if (G && !G->hasExternalWeakLinkage()) {
    // A function is resolved when it is called, which may be never.
    Result.Base = symbol(isa<Function>(G) && G->getParent() == &P.module()
                             ? *G
                             : P.canonical(*G));
  } else if (isa<BlockAddress>(Root)) {
    Result.Base = symbol(*Root);
  } else if (Operator::getOpcode(Root) == Instruction::IntToPtr &&
             isa<ConstantInt>(Root->getOperand(0))) {
    Result.Bits +=
        cast<ConstantInt>(Root->getOperand(0))->getValue().zextOrTrunc(Width);
  } else if (!Root->isNullValue()) {
    return Scalar::unknown(Width);
  }
  return Result;
}

Scalar Memory::constant(const Constant &C, unsigned Width) {
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Scalar::number(Integer->getValue());
  if (const auto *Float = dyn_cast<ConstantFP>(&C))
    return Scalar::number(Float->getValue().bitcastToAPInt());
  if (C.getType()->isPointerTy())
    return address(C, Width);
  if (Operator::getOpcode(&C) != Instruction::PtrToInt)
    return Scalar::unknown(Width);
  const auto &Pointer = *cast<Constant>(C.getOperand(0));
  return Calculate.resize(
      address(Pointer, Layout.getTypeSizeInBits(Pointer.getType())), Width);
}

Scalar Memory::valueOf(unsigned Index) {
  auto [Entry, IsNew] = Read.try_emplace(Index);
  if (!IsNew)
    return Entry->second;

  const Input &In = Around[Index];
  unsigned Width = Around.sizeOf(In) * 8;
  Taint From = Flow.of(Index, Width);
  if (!In.IsPointer || In.Value.isZero())
    return Entry->second = Scalar::number(In.Value.zextOrTrunc(Width), From);
  if (In.SameObject >= 0) {
    Scalar Related = valueOf(In.SameObject).advanced(In.Distance);
    return Read[Index] = Related;
  }
  bool IsInArgv = AtStart && In.Kind == Input::Memory && !In.Global &&
                  Around[In.Parent].Kind == Input::Argument &&
                  Around[In.Parent].ArgNo == 1 && In.Offset >= 0;
  if (IsInArgv)
    LastArgument =
        std::max<uint64_t>(LastArgument.value_or(0), In.Offset / (Width / 8));
  if (IsInArgv || (In.IsOutside && In.Kind == Input::Result))
    Around.markOutside(Around.target(Index));
  Object &Target = Objects[allocate(Far)];
  Target.Begin = -Far;
  Target.Identity = From;
  Target.Segments.emplace(-Far, Segment{Far, 0, &Around.target(Index)});
  return Entry->second = Scalar::pointer(Objects.size() - 1, Width);
}

Scalar Memory::piece(const Scalar &Whole, uint64_t Offset, uint64_t Size) {
  uint64_t Bytes = divideCeil(Whole.width(), 8);
  Size = std::min(Size, Bytes - Offset);
  uint64_t Low = Layout.isBigEndian() ? Bytes - Offset - Size : Offset;
  return Calculate.extract(Calculate.resize(Whole, Bytes * 8), Low * 8,
                           Size * 8);
}

Scalar Memory::piece(InputRegion &From, int64_t Offset, uint64_t Size,
                     bool IsPointer) {
  std::optional<unsigned> Index = Around.find(From, Offset);
  if (!Index) {
    if (std::optional<unsigned> Text = Around.findText(From, Offset)) {
      From.WasFillerRead = true;
      Scalar Length = valueOf(*Text);
      const Input &In = Around[*Text];
      return Scalar::number(8, In.Value == Offset - In.Offset ? 0 : In.Filler,
                            Length.From);
    }
    Size = Around.gap(From, Offset, Size);
    Index = IsPointer && Size == Layout.getPointerSize()
                ? Around.addPointer(From, Offset)
                : Around.add(From, Offset, APInt::getZero(Size * 8));
  }
  return piece(valueOf(*Index), Offset - Around[*Index].Offset, Size);
}

/// The element of the aggregate \p C that \p Offset lies in or after, with
/// \p Offset made relative to it. Null if there is none.
static const Constant *elementAt(const Constant &C, uint64_t &Offset,
                                 const DataLayout &Layout) {
  if (auto *Record = dyn_cast<StructType>(C.getType())) {
    const StructLayout *Fields = Layout.getStructLayout(Record);
    unsigned Field = Fields->getElementContainingOffset(Offset);
    Offset -= Fields->getElementOffset(Field);
    return C.getAggregateElement(Field);
  }
  Type *Element = C.getType()->getContainedType(0);
  uint64_t Stride = Layout.getTypeAllocSize(Element);
  if (C.getType()->isVectorTy() &&
      Layout.getTypeSizeInBits(Element) != Stride * 8)
    return nullptr;
  return C.getAggregateElement(std::exchange(Offset, Offset % Stride) / Stride);
}

Scalar Memory::piece(const Constant *C, uint64_t Offset, uint64_t Size) {
  for (; C; C = elementAt(*C, Offset, Layout)) {
    Type *T = C->getType();
    uint64_t Bytes = Layout.getTypeStoreSize(T);
    if (Offset >= Bytes)
      break;
    if (C->isNullValue())
      return Scalar::number(std::min(Size, Bytes - Offset) * 8, 0);
    if (!T->isAggregateType() && !T->isVectorTy())
      return piece(constant(*C, Layout.getTypeSizeInBits(T)), Offset, Size);
  }
  return Scalar::unknown(8);
}

Scalar Memory::piece(const Object &O, int64_t Offset, uint64_t Size,
                     bool IsPointer) {
  auto Found = firstReaching(O, Offset);
  if (Found == O.Segments.end() || Found->first > Offset) {
    if (Found != O.Segments.end())
      Size = std::min<uint64_t>(Size, Found->first - Offset);
    return Scalar::unset(Size * 8, O.MayBeSet ? nullptr
                                   : O.Maker  ? O.Maker
                                              : O.Symbol);
  }

  const Segment &E = Found->second;
  Size = std::min<uint64_t>(Size, E.End - Offset);
  Offset -= E.Start;
  Scalar Result;
  if (const auto *Stored = std::get_if<Scalar>(&E.Held))
    Result = piece(*Stored, Offset, Size);
  else if (const auto *Fill = std::get_if<Segment::Repeated>(&E.Held))
    Result = Fill->Byte;
  else if (const auto *From = std::get_if<InputRegion *>(&E.Held))
    Result = piece(**From, Offset, Size, IsPointer);
  else
    Result = piece(std::get<const Constant *>(E.Held), Offset, Size);
  Result.From = Flow.join(Result.From, E.From);
  return Result;
}

Scalar Memory::assemble(const Leaf &Part,
                        function_ref<Scalar(uint64_t, uint64_t)> Piece) {
  uint64_t Size = divideCeil(Part.Width, 8);
  Scalar Result = Piece(0, Size);
  for (uint64_t Done; (Done = Result.width() / 8) < Size;) {
    Scalar Next = Piece(Done, Size - Done);
    Result = Layout.isBigEndian() ? Calculate.concatenate(Result, Next)
                                  : Calculate.concatenate(Next, Result);
  }
  return Calculate.resize(Result, Part.Width);
}

Scalar Memory::take(InputRegion &From, const Leaf &Part) {
  return assemble(Part, [&](uint64_t Done, uint64_t Size) {
    return piece(From, Part.Offset + Done, Size, Part.Type->isPointerTy());
  });
}

uint64_t Memory::room(const Scalar &Pointer) const {
  const Object &O = Objects[Pointer.Base];
  if (!Pointer.isDefined() || !O.IsLive || Pointer.Bits.slt(O.Begin) ||
      Pointer.Bits.sge(O.End))
    return 0;
  return O.End - Pointer.Bits.getSExtValue();
}

std::optional<Scalar> Memory::load(const Scalar &Pointer, const Leaf &Part) {
  if (room(Pointer) < Part.Offset + divideCeil(Part.Width, 8))
    return std::nullopt;
  int64_t Offset = Pointer.Bits.getSExtValue() + Part.Offset;
  Scalar Result = assemble(Part, [&](uint64_t Done, uint64_t Size) {
    return piece(Objects[Pointer.Base], Offset + Done, Size,
                 Part.Type->isPointerTy());
  });
  Result.From = Flow.join(Result.From, Pointer.From);
  return Result;
}

bool Memory::forget(const Scalar &Pointer, uint64_t Size) {
  Objects[Pointer.Base].MayBeSet = true;
  return erase(Pointer, Size);
}

bool Memory::erase(const Scalar &Pointer, uint64_t Size) {
  if (Size == 0)
    return true;
  Object &O = Objects[Pointer.Base];
  if (room(Pointer) < Size || O.IsReadOnly)
    return false;
  int64_t Offset = Pointer.Bits.getSExtValue();
  auto Last = split(O, Offset + Size);
  O.Segments.erase(split(O, Offset), Last);
  return true;
}

bool Memory::put(const Scalar &Pointer, uint64_t Size, Segment::Contents Held,
                 int64_t HeldOffset) {
  if (!erase(Pointer, Size))
    return false;
  if (Size == 0)
    return true;
  int64_t Offset = Pointer.Bits.getSExtValue();
  Objects[Pointer.Base].Segments.emplace(
      Offset, Segment{Offset + static_cast<int64_t>(Size), Offset - HeldOffset,
                      std::move(Held), Pointer.From});
  return true;
}

bool Memory::store(const Scalar &Pointer, const Scalar &Stored) {
  return put(Pointer, divideCeil(Stored.width(), 8), Stored);
}

bool Memory::copy(const Scalar &To, const Scalar &From, uint64_t Size) {
  if (Size == 0)
    return true;
  if (room(From) < Size)
    return false;
  Object &Source = Objects[From.Base];
  int64_t Offset = From.Bits.getSExtValue();
  auto Last = split(Source, Offset + Size);
  SmallVector<std::pair<int64_t, Segment>, 4> Copied(split(Source, Offset),
                                                     Last);
  if (!Work.spend(Copied.size()) || !erase(To, Size))
    return false;
  Objects[To.Base].MayBeSet |= Source.MayBeSet;

  int64_t Distance = To.Bits.getSExtValue() - Offset;
  Taint Addresses = Flow.join(To.From, From.From);
  for (auto &[Begin, E] : Copied)
    Objects[To.Base].Segments.emplace(
        Begin + Distance,
        Segment{E.End + Distance, E.Start + Distance, std::move(E.Held),
                Flow.join(E.From, Addresses)});
  return true;
}

void Memory::fillGaps(const Scalar &Pointer, InputRegion &From) {
  if (!room(Pointer))
    return;
  Object &O = Objects[Pointer.Base];
  int64_t Start = Pointer.Bits.getSExtValue(), Filled = Start;
  auto FillUpTo = [&](int64_t End) {
    if (Filled < End)
      O.Segments.emplace(Filled, Segment{End, Start, &From});
  };
  for (auto &[Begin, E] :
       make_range(firstReaching(O, Start), O.Segments.end())) {
    Work.spend();
    FillUpTo(Begin);
    Filled = E.End;
  }
  FillUpTo(O.End);
}

std::optional<OpenByte> Memory::openByte(const Scalar &Pointer) const {
  if (!room(Pointer))
    return std::nullopt;
  const Object &O = Objects[Pointer.Base];
  int64_t Offset = Pointer.Bits.getSExtValue();
  auto Found = firstReaching(O, Offset);
  if (Found == O.Segments.end() || Found->first > Offset ||
      !std::holds_alternative<InputRegion *>(Found->second.Held))
    return std::nullopt;
  return OpenByte{std::get<InputRegion *>(Found->second.Held),
                  Offset - Found->second.Start};
}

void Memory::expose(ArrayRef<ObjectId> Pointers) {
  SmallSetVector<ObjectId, 8> Reached(from_range, Pointers);
  for (auto [Symbol, Id] : Symbols)
    if (const auto *G = dyn_cast<GlobalVariable>(Symbol);
        G && !G->hasLocalLinkage())
      Reached.insert(Id);
  for (unsigned I = 0; I != Reached.size(); ++I) {
    Object &Holder = Objects[Reached[I]];
    Holder.MayBeSet = true;
    Work.spend(Holder.Segments.size() / 8);
    for (const Segment &Part : make_second_range(Holder.Segments))
      if (const auto *Stored = std::get_if<Scalar>(&Part.Held);
          Stored && Stored->Base) {
        Objects[Stored->Base].MayBeReplaced = true;
        Reached.insert(Stored->Base);
      }
  }
}

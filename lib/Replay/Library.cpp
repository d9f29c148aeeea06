//===- Library.cpp - Calls whose callee has no body -----------------------===//

#include "Library.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

/// A real allocator may refuse more.
static constexpr uint64_t MaxAllocation = uint64_t(1) << 30;

void concrete::copyBytes(Machine &M, const Scalar &To, const Scalar &From,
                         const Scalar &Length) {
  M.steer(Length.From);
  M.expect(Length.isNumber() &&
           M.Objects.copy(To, From, Length.Bits.getLimitedValue()));
}

void concrete::fillBytes(Machine &M, const Scalar &To, const Scalar &Byte,
                         const Scalar &Length) {
  M.steer(Length.From);
  M.expect(Length.isNumber() &&
           M.Objects.put(To, Length.Bits.getLimitedValue(),
                         Segment::Repeated{M.Calculate.resize(Byte, 8)}));
}

static Constant *asConstant(Machine &M, const Datum &Lanes, Type *T,
                            Taint &From) {
  Type *Lane = T->getScalarType();
  if (!Lane->isIntegerTy() && !Lane->isFloatingPointTy())
    return nullptr;
  SmallVector<Constant *, 4> Parts;
  for (const Scalar &S : Lanes) {
    if (!S.isNumber())
      return nullptr;
    From = M.Flow.join(From, S.From);
    Parts.push_back(
        Lane->isIntegerTy()
            ? ConstantInt::get(Lane, S.Bits)
            : ConstantFP::get(Lane, APFloat(Lane->getFltSemantics(), S.Bits)));
  }
  return T->isVectorTy() ? ConstantVector::get(Parts) : Parts.front();
}

const Constant *concrete::foldCall(Machine &M, const CallBase &Call,
                                   ArrayRef<Datum> Arguments, Taint &From) {
  Function *Callee = Call.getCalledFunction();
  if (!M.IsRunning || !Callee || !canConstantFoldCallTo(&Call, Callee))
    return nullptr;
  SmallVector<Constant *, 3> Operands;
  for (auto [Lanes, Argument] : zip(Arguments, Call.args()))
    if (!Operands.emplace_back(asConstant(M, Lanes, Argument->getType(), From)))
      return nullptr;
  if (Callee->isIntrinsic())
    return ConstantFoldCall(&Call, Callee, Operands);

  // Describing the target's library takes as long as this many instructions.
  M.Work.spend(100);
  TargetLibraryInfoImpl Target(Call.getModule()->getTargetTriple());
  TargetLibraryInfo Library(Target);
  return ConstantFoldCall(&Call, Callee, Operands, &Library);
}

Datum LibraryCall::run() {
  if (std::optional<Scalar> Table = Model ? std::nullopt : characterTable())
    return computedResult(*Table);
  if (!Model)
    return Callee && Callee->getName() == "__cxa_guard_acquire" ? guard()
                                                                : unknown();
  switch (Model->Kind) {
  case ModelKind::Source:
    return source();
  case ModelKind::Parse:
    return parse();
  case ModelKind::Scan:
    return scan();
  case ModelKind::Pure:
    return pure();
  case ModelKind::Inert:
    return inert();
  case ModelKind::Absolute:
    return absolute();
  case ModelKind::Network:
    return networkOrder();
  case ModelKind::Allocate:
  case ModelKind::AllocateZeroed:
    return allocate();
  case ModelKind::Copy:
  case ModelKind::Fill:
    (Model->Kind == ModelKind::Copy ? copyBytes : fillBytes)(
        M, argument(Model->Buffer), argument(1), argument(Model->Count));
    return Call.getType()->isPointerTy() ? Arguments[Model->Buffer]
                                         : unknownResult();
  case ModelKind::Catch:
    return Arguments[0];
  case ModelKind::AssertHandler:
  case ModelKind::Abort:
  case ModelKind::Exit:
  case ModelKind::Throw:
    M.stop(ReplayResult::Finished);
    return {};
  }
  llvm_unreachable("unknown kind of model");
}

/// The size or count in argument \p ArgNo; one if there is none.
uint64_t LibraryCall::amount(int ArgNo) {
  if (ArgNo < 0)
    return 1;
  M.expect(argument(ArgNo).isNumber());
  return argument(ArgNo).Bits.getLimitedValue();
}

Datum LibraryCall::unknownResult() const {
  Datum Unknown;
  for (const Leaf &Part : Result)
    Unknown.push_back(Scalar::unknown(Part.Width));
  return Unknown;
}

/// The result that the inputs give. \p Count is the most that it can be, and
/// what it is if they give none.
Datum LibraryCall::chosenResult(std::optional<uint64_t> Count) {
  Made.IsChosen = true;
  InputRegion &From = result();
  std::optional<ConstantRange> Range;
  if (Model && Call.getType()->isIntegerTy())
    Range = resultRange(*Model, Result[0].Width);

  if (From.Inputs.empty() && Count && Range) {
    M.Around.add(From, 0, Scalar::number(Result[0].Width, *Count).Bits);
  } else if (From.Inputs.empty() && Occurrence) {
    for (auto [Offset, Index] : M.Around.result(Call, Occurrence - 1).Inputs) {
      Input Last = M.Around[Index];
      M.Around.add(From, Offset, Last.Value, Last.IsPointer);
    }
  }
  if (From.Inputs.empty() && Range && Range->getUnsignedMin() != 0)
    M.Around.add(From, 0, Range->getLower());

  Datum Chosen;
  for (const Leaf &Part : Result)
    Chosen.push_back(M.Objects.take(From, Part));
  if (Range)
    M.expect(
        Range->contains(Chosen[0].Bits) &&
        (!Count || Chosen[0].Bits.isNegative() || Chosen[0].Bits.ule(*Count)));
  if (Call.getType()->isPointerTy() && Call.isReturnNonNull())
    M.expect(Chosen[0].Base);
  return Chosen;
}

/// The arguments decide the result, so an input that says otherwise is wrong.
Datum LibraryCall::computedResult(const Scalar &Computed) {
  if (std::optional<unsigned> Index = M.Around.find(result(), 0)) {
    Input &Given = M.Around[*Index];
    Given.Value = Given.IsPointer ? APInt(Computed.width(), !Computed.isNull())
                                  : Computed.Bits;
  }
  return {Computed};
}

/// Whether \p F sorts, or links the nodes of a standard container. Nobody could
/// assume that it changes nothing, nor choose what it stores.
static bool rearranges(const Function &F) {
  StringRef Name = F.getName();
  if (Name.starts_with("_ZSt") || Name.starts_with("_ZNSt"))
    return Name.contains("_Rb_tree_") || Name.contains("_List_node_base");
  return Name == "qsort" || Name == "qsort_r";
}

/// Whether the call gives a function of the C++ library an object of the run's
/// own as its first argument, and not one that it got from outside. A
/// constructor does not count: what it sets up may come from outside too.
bool LibraryCall::isSettled() {
  StringRef Name = Callee ? Callee->getName() : "";
  unsigned First = Call.hasStructRetAttr();
  if (none_of(std::array{"_ZSt", "_ZNS", "_ZNKS", "__dynamic_cast"},
              [&](StringRef Prefix) { return Name.starts_with(Prefix); }) ||
      First >= Call.arg_size() ||
      !Call.getArgOperand(First)->getType()->isPointerTy())
    return false;
  ItaniumPartialDemangler Demangler;
  std::string Symbol = Name.str();
  if (!Demangler.partialDemangle(Symbol.c_str()) && Demangler.isCtorOrDtor())
    return false;
  const Object &Subject = M.Objects[argument(First).Base];
  if (Subject.Identity)
    return Subject.IsSettled;
  return argument(First).Base &&
         !isa_and_present<GlobalVariable>(Subject.Symbol);
}

/// A callee that is not known stores what the inputs say, and initialises what
/// was not.
Datum LibraryCall::unknown() {
  if (Call.doesNotReturn()) {
    M.stop(ReplayResult::Finished);
    return {};
  }
  // Only a `longjmp` could make `setjmp` return anything else.
  if (Call.hasFnAttr(Attribute::ReturnsTwice) && Call.getType()->isIntegerTy())
    return computedResult(Scalar::number(Result[0].Width, 0));
  if (Callee && Call.arg_empty() && Call.doesNotAccessMemory()) {
    auto [Entry, IsNew] = M.FixedResults.try_emplace(Callee);
    auto &[First, Chosen] = Entry->second;
    if (IsNew) {
      Chosen = chosenResult();
      First = Made;
    }
    Made = First;
    return Chosen;
  }

  Made.IsSettled = isSettled();
  for (unsigned ArgNo : seq(Call.arg_size())) {
    if (!Call.getArgOperand(ArgNo)->getType()->isPointerTy() ||
        Call.isByValArgument(ArgNo) || Call.onlyReadsMemory())
      continue;
    const Scalar &Pointer = argument(ArgNo);
    if (Callee && rearranges(*Callee)) {
      M.Objects[Pointer.Base].Segments.clear();
      continue;
    }
    InputRegion &Stored = output(ArgNo);
    for (auto [Offset, Index] : Stored.Inputs)
      M.expect(M.Objects.put(Pointer.advanced(Offset),
                             M.Around.sizeOf(M.Around[Index]), &Stored,
                             Offset));
    M.Objects.fillGaps(Pointer, Stored);
  }
  Datum Chosen = chosenResult();
  // An operator of a stream returns the stream.
  if (Made.IsSettled && Call.getType()->isPointerTy())
    M.Objects[Chosen[0].Base].IsSettled = true;
  return Chosen;
}

/// Whether a local static is yet to be initialised, which then it is.
Datum LibraryCall::guard() {
  if (!M.expect(Arguments.size() == 1 && Result.size() == 1 &&
                Call.getArgOperand(0)->getType()->isPointerTy()))
    return {};
  std::optional<Scalar> Done =
      M.Objects.load(argument(0), {Type::getInt8Ty(Call.getContext()), 0, 8});
  if (!M.expect(Done && Done->isNumber() &&
                M.Objects.store(argument(0), Scalar::number(8, 1))))
    return {};
  return computedResult(
      Scalar::number(Result[0].Width, Done->isNull(), Done->From));
}

Datum LibraryCall::source() {
  M.Around.markOutside(result());
  uint64_t Size = Model->Chains
                      ? Call.getParamDereferenceableBytes(Model->Buffer)
                      : amount(Model->Size),
           Count = amount(Model->Count);
  if (Size == 0)
    Count = 0;
  Made.IsChosen = true;
  Datum Chosen = Model->Chains
                     ? Arguments[0]
                     : chosenResult(Model->ResultCounts ? std::optional(Count)
                                                        : std::nullopt);
  if (Model->Buffer < 0)
    return Chosen;

  if (Model->ResultCounts)
    Count = Chosen[0].Bits.isNegative() ? 0 : Chosen[0].Bits.getLimitedValue();
  InputRegion &Data = output(Model->Buffer);
  M.Around.markOutside(Data);
  M.expect(M.Objects.put(argument(Model->Buffer),
                         SaturatingMultiply(Size, Count), &Data));
  return Chosen;
}

/// How far a string that is written through argument \p ArgNo can reach.
uint64_t LibraryCall::bufferSize(unsigned ArgNo) {
  uint64_t Room = M.Objects.room(argument(ArgNo));
  const auto *Decay = dyn_cast<GetElementPtrInst>(Call.getArgOperand(ArgNo));
  if (!Decay || !Decay->hasAllZeroIndices() ||
      !Decay->getSourceElementType()->isArrayTy())
    return Room;
  uint64_t Size = M.P.layout().getTypeAllocSize(Decay->getSourceElementType());
  // A shorter array is likely the head of a longer one.
  return Size > 1 ? std::min(Size, Room) : Room;
}

Datum LibraryCall::scan() {
  std::optional<SmallVector<ScanTarget>> Targets = scanTargets(Call, *Model);
  // What comes before the format is a stream, or a text that must be free too.
  if (!M.expect(Targets && Call.getType()->isIntegerTy() &&
                (Model->Text == 0 || M.Objects.openByte(argument(0)))))
    return {};
  M.Around.markOutside(result());
  Datum Chosen = chosenResult(Targets->size());
  for (auto [Position, Target] : enumerate(*Targets)) {
    if (Chosen[0].Bits.sle(Position))
      break;
    InputRegion &Data = output(Target.ArgNo);
    M.Around.markOutside(Data);
    Data.IsOpaque = Target.Bits == 0;
    uint64_t Size = Data.IsOpaque ? bufferSize(Target.ArgNo) : Target.Bits / 8;
    M.expect(Size && M.Objects.put(argument(Target.ArgNo), Size, &Data));
  }
  return Chosen;
}

Datum LibraryCall::pure() {
  if (Result.size() != 1)
    return chosenResult();
  if (std::optional<Scalar> Computed = computeOnText())
    return computedResult(*Computed);
  Taint From = 0;
  if (const Constant *Folded = foldCall(M, Call, Arguments, From)) {
    Scalar Computed = M.Objects.constant(*Folded, Result[0].Width);
    Computed.From = From;
    return computedResult(Computed);
  }
  // What the arguments settle can't be assumed to be something else.
  if (!HasOpenText && Model == ModelTable::builtin(Callee->getName()) &&
      !is_contained({"getenv", "wcslen", "strcoll"}, Callee->getName()))
    return unknownResult();
  Datum Chosen = chosenResult();
  if (Model->ResultCounts)
    M.expect(Chosen[0].Bits.ule(amount(Model->Count)));
  return Chosen;
}

Datum LibraryCall::inert() {
  if (Model->Chains) {
    Made.IsChosen = true;
    return Arguments[0];
  }
  if (Model->Releases && argument(0).Base) {
    Object &Freed = M.Objects[argument(0).Base];
    M.expect(!Freed.Symbol && std::exchange(Freed.IsLive, false));
  }
  Datum Chosen = chosenResult();
  if (Model->Buffer < 0)
    return Chosen;

  const Scalar &Buffer = argument(Model->Buffer);
  uint64_t Limit = Model->Count < 0 ? UINT64_MAX : amount(Model->Count);
  uint64_t Size = std::min(Limit, bufferSize(Model->Buffer));
  if (!copyText())
    M.expect((Size || !Limit) && M.Objects.forget(Buffer, Size));
  if (!Call.getType()->isPointerTy())
    return Chosen;
  if (!Model->ReadsLine)
    return computedResult(Buffer);
  if (Chosen[0].isNull() || !M.expect(Size > 0))
    return Chosen;
  M.Objects.put(Buffer, Size - 1, &output(Model->Buffer));
  M.Objects.store(Buffer.advanced(Size - 1), Scalar::number(8, 0));
  return {Buffer};
}

Datum LibraryCall::absolute() {
  const Scalar &Signed = argument(0);
  if (!Signed.isNumber())
    return unknownResult();
  M.expect(!Signed.Bits.isMinSignedValue());
  return computedResult(Scalar::number(Signed.Bits.abs(), Signed.From));
}

Datum LibraryCall::networkOrder() {
  Scalar Number = argument(0);
  if (!Number.isNumber())
    return unknownResult();
  if (M.P.layout().isLittleEndian())
    Number.Bits = Number.Bits.byteSwap();
  return computedResult(Number);
}

Datum LibraryCall::allocate() {
  std::optional<unsigned> Given = M.Around.find(result(), 0);
  if (Given && M.Around[*Given].Value.isZero() && !Model->NonNull)
    return chosenResult();
  uint64_t Size = SaturatingMultiply(amount(Model->Size), amount(Model->Count));
  M.expect(Size <= MaxAllocation);
  Scalar Pointer = Scalar::pointer(M.Objects.allocate(Size), Result[0].Width);
  if (Model->Kind == ModelKind::AllocateZeroed)
    M.Objects.put(Pointer, Size, Segment::Repeated{Scalar::number(8, 0)});
  return computedResult(Pointer);
}

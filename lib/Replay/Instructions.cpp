//===- Instructions.cpp - Instructions that compute or access values ------===//

#include "Containers.h"
#include "Interpreter.h"
#include "refute/Basic/Limits.h"
#include "refute/Census/Locals.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;
using namespace refute;
using namespace refute::concrete;

Leaves Interpreter::leaves(Type *T) {
  std::optional<Leaves> Parts = leavesOf(T, M.P.layout());
  if (!M.expect(Parts.has_value()))
    return {{Type::getInt8Ty(T->getContext()), 0, 8}};
  M.Work.spend(Parts->size() / 2);
  return std::move(*Parts);
}

Datum Interpreter::unknown(Type *T) {
  Datum Result;
  for (const Leaf &Part : leaves(T))
    Result.push_back(Scalar::unknown(Part.Width));
  return Result;
}

Datum Interpreter::get(const Value *V) {
  if (const auto *Number = dyn_cast<ConstantInt>(V);
      Number && V->getType()->isIntegerTy())
    return {Scalar::number(Number->getValue())};
  if (!isa<Constant>(V)) {
    auto Found = Frames.back().Values.find(V);
    return Found == Frames.back().Values.end() ? unknown(V->getType())
                                               : Found->second;
  }

  Leaves Parts = leaves(V->getType());
  if (Parts.size() == 1 && isUnsetValue(*V))
    return {Scalar::unset(Parts[0].Width, V)};
  Datum Result;
  SmallVector<const Constant *, 4> Pending{cast<Constant>(V)};
  while (M.IsRunning && !Pending.empty()) {
    const Constant *C = Pending.pop_back_val();
    if (!C->getType()->isAggregateType() && !C->getType()->isVectorTy()) {
      Result.push_back(M.Objects.constant(*C, Parts[Result.size()].Width));
      continue;
    }
    size_t First = Pending.size();
    auto *Vector = dyn_cast<FixedVectorType>(C->getType());
    for (unsigned I = 0; !Vector || I != Vector->getNumElements(); ++I) {
      if (!C->getAggregateElement(I))
        break;
      Pending.push_back(C->getAggregateElement(I));
    }
    std::reverse(Pending.begin() + First, Pending.end());
  }
  return Result.size() == Parts.size() ? Result : unknown(V->getType());
}

Scalar Interpreter::scalar(const Value *V) { return get(V).front(); }

/// What is frozen may be used, whatever its value.
static Datum frozen(Datum Lanes) {
  for (Scalar &Lane : Lanes)
    Lane.Unset = nullptr;
  return Lanes;
}

Datum Interpreter::evaluate(const Instruction &I) {
  // The rest may count on one scalar for each leaf of a type.
  if (!I.getType()->isIntOrPtrTy() || isa<BitCastInst, ExtractValueInst>(I) ||
      isa<ExtractElementInst>(I)) {
    leaves(I.getType());
    for (const Value *Operand : I.operand_values())
      leaves(Operand->getType());
    if (!M.IsRunning)
      return {};
  }

  switch (I.getOpcode()) {
  case Instruction::Alloca:
    return {allocate(cast<AllocaInst>(I))};
  case Instruction::Load:
    if (readsDevice(cast<LoadInst>(I)))
      return readDevice(cast<LoadInst>(I));
    if (std::optional<ContainerField> Field =
            ContainerField::of(cast<LoadInst>(I)))
      adoptContainer(M, *Field, scalar(I.getOperand(0)));
    return load(scalar(I.getOperand(0)), I.getType());
  case Instruction::GetElementPtr:
    if (I.getType()->isVectorTy())
      return unknown(I.getType());
    return {address(cast<GetElementPtrInst>(I))};
  case Instruction::AtomicRMW:
    return update(cast<AtomicRMWInst>(I));
  case Instruction::AtomicCmpXchg:
    return exchange(cast<AtomicCmpXchgInst>(I));
  case Instruction::BitCast:
    return bitcast(I);
  case Instruction::Select:
    return select(cast<SelectInst>(I));
  case Instruction::Freeze:
    if (isUnsetValue(I) && !I.getType()->isVectorTy())
      return {Scalar::unset(leaves(I.getType()).front().Width, &I)};
    return frozen(get(I.getOperand(0)));
  case Instruction::ExtractValue:
  case Instruction::InsertValue:
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
  case Instruction::ShuffleVector:
    return rearrange(I);
  default:
    if (M.expect(isa<BinaryOperator, UnaryOperator, CmpInst, CastInst>(I)))
      return lanewise(I);
    return {};
  }
}

/// Whether the flags `samesign`, `nnan` or `ninf` of \p I make it give poison.
static bool breaksPromise(const Instruction &I, const Scalar &A,
                          const Scalar &B, const Scalar &Result) {
  if (const auto *Comparison = dyn_cast<ICmpInst>(&I))
    return Comparison->hasSameSign() && A.isNumber() && B.isNumber() &&
           A.Bits.isNegative() != B.Bits.isNegative();
  if (!isa<FPMathOperator>(I))
    return false;
  FPClassTest Excluded =
      (I.hasNoNaNs() ? fcNan : fcNone) | (I.hasNoInfs() ? fcInf : fcNone);
  Type *Operand = I.getOperand(0)->getType();
  return isOfClass(A, Operand, Excluded) || isOfClass(B, Operand, Excluded) ||
         isOfClass(Result, I.getType(), Excluded);
}

Datum Interpreter::lanewise(const Instruction &I) {
  Datum Result = get(I.getOperand(0));
  Datum Second = I.getNumOperands() > 1 ? get(I.getOperand(1)) : Result;
  for (auto [A, B] : zip(Result, Second)) {
    Scalar Computed = passUnset(lane(I, A, B), A, B);
    A = breaksPromise(I, A, B, Computed) ? Scalar::unknown(Computed.width())
                                         : Computed;
  }
  return Result;
}

Scalar Interpreter::lane(const Instruction &I, const Scalar &A,
                         const Scalar &B) {
  if (I.getOpcode() == Instruction::Sub ||
      (isa<ICmpInst>(I) && cast<ICmpInst>(I).isRelational()))
    noteRange(B, A, /*IsOrdered=*/!isa<ICmpInst>(I));
  if (I.getOpcode() == Instruction::And || I.getOpcode() == Instruction::URem) {
    Scalar Mask = I.isIntDivRem() ? B.advanced(-1) : B;
    if (auto Masked = align(A, Mask);
        Masked && (!I.isIntDivRem() || B.Bits.isPowerOf2()))
      return *Masked;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&I))
    return M.Calculate.binary(*Binary, A, B);
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return M.Calculate.cast(
        *Cast, A, M.P.layout().getTypeSizeInBits(I.getType()->getScalarType()));

  Type *T = I.getOperand(0)->getType()->getScalarType();
  if (isa<UnaryOperator>(I)) {
    APFloat Negated = neg(APFloat(T->getFltSemantics(), A.Bits));
    return {Negated.bitcastToAPInt(), A.Unknown, A.Base, A.From};
  }
  Scalar Result = M.Calculate.compare(cast<CmpInst>(I).getPredicate(), T, A, B);
  if (A.Base != B.Base)
    for (ObjectId Compared : {A.Base, B.Base})
      Result.From = M.Flow.join(Result.From, M.Objects[Compared].Identity);
  return Result;
}

/// The bits of \p Address in \p Mask, if its object's alignment settles them.
/// Memory that is no variable is aligned as `malloc` aligns it.
std::optional<Scalar> Interpreter::align(const Scalar &Address,
                                         const Scalar &Mask) {
  if (!Address.Base || !Address.isDefined() || !Mask.isNumber() ||
      Mask.width() != Address.width())
    return std::nullopt;
  const Value *Symbol = M.Objects[Address.Base].Symbol;
  uint64_t Alignment = Symbol
                           ? Symbol->getPointerAlignment(M.P.layout()).value()
                           : 2 * M.P.layout().getPointerSize();
  // The lowest bit of a pointer to a member function tells if it is virtual.
  if (const auto *F = dyn_cast_or_null<Function>(Symbol))
    Alignment = F->getAlign().valueOrOne().value();
  bool KeepsLowBits = Mask.Bits.ult(Alignment);
  if (!KeepsLowBits && !(~Mask.Bits).ult(Alignment))
    return std::nullopt;
  return Scalar{Address.Bits & Mask.Bits, Address.Unknown,
                KeepsLowBits ? 0 : Address.Base,
                M.Flow.join(Address.From, Mask.From)};
}

/// Unless \p IsOrdered, the end is the pointer that is declared later.
void Interpreter::noteRange(const Scalar &Start, const Scalar &End,
                            bool IsOrdered) {
  Taint First = M.Objects[Start.Base].Identity;
  Taint Second = M.Objects[End.Base].Identity;
  if (M.Range || !First || !Second || First == Second)
    return;
  auto &[Low, High] =
      M.Range.emplace(M.Flow.inputOf(First), M.Flow.inputOf(Second));
  if (!IsOrdered && std::pair(M.Around[Low].Offset, Low) >
                        std::pair(M.Around[High].Offset, High))
    std::swap(Low, High);
}

Datum Interpreter::bitcast(const Instruction &I) {
  Datum Lanes = get(I.getOperand(0));
  Leaves Parts = leaves(I.getType());
  if (Lanes.size() == Parts.size())
    return Lanes;

  bool IsBigEndian = M.P.layout().isBigEndian();
  Scalar Whole = Lanes.front();
  for (const Scalar &Lane : drop_begin(Lanes))
    Whole = IsBigEndian ? M.Calculate.concatenate(Whole, Lane)
                        : M.Calculate.concatenate(Lane, Whole);
  Datum Result;
  for (unsigned Low = 0; const Leaf &Part : Parts) {
    Result.push_back(M.Calculate.extract(Whole, Low, Part.Width));
    Low += Part.Width;
  }
  if (IsBigEndian)
    std::reverse(Result.begin(), Result.end());
  return Result;
}

Datum Interpreter::select(const SelectInst &I) {
  Datum Conditions = get(I.getCondition());
  Datum Result = get(I.getTrueValue()), Otherwise = get(I.getFalseValue());
  for (auto [Lane, Chosen] : enumerate(Result)) {
    const Scalar &Condition = Conditions[Conditions.size() == 1 ? 0 : Lane];
    M.steer(Condition.From);
    if (!Condition.isNumber())
      Chosen = Scalar::unknown(Chosen.width());
    else if (Condition.Bits.isZero())
      Chosen = Otherwise[Lane];
  }
  return Result;
}

/// How many leaves of \p T come before the member at \p Indices.
size_t Interpreter::firstLeaf(Type *T, ArrayRef<unsigned> Indices) {
  size_t Before = 0;
  for (unsigned Index : Indices) {
    for (unsigned Earlier : seq(Index))
      Before += leaves(ExtractValueInst::getIndexedType(T, Earlier)).size();
    T = ExtractValueInst::getIndexedType(T, Index);
  }
  return Before;
}

Datum Interpreter::rearrange(const Instruction &I) {
  Datum Source = get(I.getOperand(0));
  Datum Result = unknown(I.getType());
  Type *T = I.getOperand(0)->getType();
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    Source.append(get(I.getOperand(1)));
    for (auto [Lane, From] : zip(Result, Shuffle->getShuffleMask()))
      if (From != PoisonMaskElem)
        Lane = Source[From];
    return Result;
  }

  size_t First;
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    First = firstLeaf(T, Extract->getIndices());
  } else if (const auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    First = firstLeaf(T, Insert->getIndices());
  } else {
    Scalar Index = scalar(I.getOperand(I.getNumOperands() - 1));
    if (!Index.isNumber() || Index.Bits.uge(Source.size()))
      return Result;
    M.steer(Index.From);
    First = Index.Bits.getZExtValue();
  }
  if (isa<ExtractValueInst, ExtractElementInst>(I))
    return Datum(ArrayRef(Source).slice(First, Result.size()));
  copy(get(I.getOperand(1)), Source.begin() + First);
  return Source;
}

Scalar Interpreter::address(const GetElementPtrInst &GEP) {
  const DataLayout &Layout = M.P.layout();
  Scalar Result = scalar(GEP.getPointerOperand());
  for (auto Step = gep_type_begin(GEP); Step != gep_type_end(GEP); ++Step) {
    Scalar Index = scalar(Step.getOperand());
    if (!Index.isNumber() || Step.getIndexedType()->isScalableTy())
      return Scalar::unknown(Result.width());
    if (StructType *Record = Step.getStructTypeOrNull())
      Result.Bits += Layout.getStructLayout(Record)->getElementOffset(
          Index.Bits.getZExtValue());
    else
      Result.Bits += Index.Bits.sextOrTrunc(Result.width()) *
                     Step.getSequentialElementStride(Layout).getFixedValue();
    Result.From = M.Flow.join(Result.From, Index.From);
  }
  return Result;
}

Scalar Interpreter::allocate(const AllocaInst &I) {
  const DataLayout &Layout = M.P.layout();
  Scalar Count = scalar(I.getArraySize());
  uint64_t Size = SaturatingMultiply<uint64_t>(
      Layout.getTypeAllocSize(I.getAllocatedType()).getKnownMinValue(),
      Count.Bits.getLimitedValue());
  M.expect(Count.isNumber() &&
           (isa<Constant>(I.getArraySize()) || Size <= limit::StackBytes));
  ObjectId Local = M.Objects.allocate(Size, &I);
  M.Objects[Local].SizeFrom = Count.From;
  M.Objects[Local].HasSize =
      !I.getAllocatedType()->isScalableTy() && (Size || I.isArrayAllocation());
  Frames.back().Locals.push_back(Local);
  return Scalar::pointer(Local, Layout.getTypeSizeInBits(I.getType()));
}

/// The lanes of such a vector share bytes.
static bool isPacked(const Type *T) {
  return T->isVectorTy() && T->getScalarSizeInBits() % 8 != 0;
}

Datum Interpreter::readDevice(const LoadInst &Load) {
  InputRegion &Register = M.Around.device(Load, M.Occurrences[&Load]++);
  M.Around.markOutside(Register);
  return {M.Objects.take(Register, leaves(Load.getType()).front())};
}

Datum Interpreter::load(const Scalar &Pointer, Type *T) {
  M.expect(!isPacked(T));
  Datum Result;
  for (const Leaf &Part : leaves(T)) {
    std::optional<Scalar> Loaded = M.Objects.load(Pointer, Part);
    Result.push_back(M.expect(Loaded.has_value())
                         ? std::move(*Loaded)
                         : Scalar::unknown(Part.Width));
  }
  return Result;
}

void Interpreter::store(const Scalar &Pointer, const Datum &Stored, Type *T) {
  M.expect(!isPacked(T));
  for (auto [Part, Lane] : zip(leaves(T), Stored))
    M.expect(M.Objects.store(Pointer.advanced(Part.Offset), Lane));
}

static std::optional<unsigned> opcodeOf(AtomicRMWInst::BinOp Operation) {
  switch (Operation) {
  case AtomicRMWInst::Add:
    return Instruction::Add;
  case AtomicRMWInst::Sub:
    return Instruction::Sub;
  case AtomicRMWInst::And:
    return Instruction::And;
  case AtomicRMWInst::Or:
    return Instruction::Or;
  case AtomicRMWInst::Xor:
    return Instruction::Xor;
  default:
    return std::nullopt;
  }
}

/// No other thread needs to run, so atomic operations are plain ones.
Datum Interpreter::update(const AtomicRMWInst &I) {
  Scalar Pointer = scalar(I.getPointerOperand());
  Datum Old = load(Pointer, I.getType()), New = get(I.getValOperand());
  if (std::optional<unsigned> Opcode = opcodeOf(I.getOperation()))
    for (auto [Before, Lane] : zip(Old, New))
      Lane = M.Calculate.binary(*Opcode, I.getType(), Before, Lane);
  else if (I.getOperation() != AtomicRMWInst::Xchg)
    New = unknown(I.getType());
  store(Pointer, New, I.getType());
  return Old;
}

Datum Interpreter::exchange(const AtomicCmpXchgInst &I) {
  Type *T = I.getCompareOperand()->getType();
  Scalar Pointer = scalar(I.getPointerOperand());
  Scalar Old = load(Pointer, T).front();
  Scalar Matches = M.Calculate.compare(CmpInst::ICMP_EQ, T, Old,
                                       scalar(I.getCompareOperand()));
  M.steer(Matches.From);
  if (M.expect(Matches.isNumber()) && Matches.Bits.isOne())
    store(Pointer, get(I.getNewValOperand()), T);
  return {Old, Matches};
}

//===- LoopEffects.cpp - What a loop may do to memory ---------------------===//

#include "refute/Census/AddressPath.h"
#include "refute/Symbolic/FunctionPlan.h"
#include "refute/Symbolic/RunContext.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace refute;

/// \p Size bytes, \p Start bytes from \p Pointer.
static WrittenRange rangeFrom(const Value &Pointer, int64_t Start,
                              uint64_t Size, const DataLayout &Layout) {
  constexpr unsigned SafeBits = 40;
  APInt Offset(Layout.getIndexTypeSizeInBits(Pointer.getType()), 0);
  const Value *Anchor = Pointer.stripAndAccumulateConstantOffsets(
      Layout, Offset, /*AllowNonInbounds=*/true);
  if (!Offset.isSignedIntN(SafeBits) || !isUIntN(SafeBits, Size) ||
      !isIntN(SafeBits, Start))
    return {Anchor, {}};
  Start += Offset.getSExtValue();
  return {Anchor, {Start, Start + static_cast<int64_t>(Size)}};
}

WrittenRange refute::writtenRange(const Value &Pointer, uint64_t Size,
                                  const DataLayout &Layout) {
  WrittenRange Exact = rangeFrom(Pointer, 0, Size, Layout);
  if (!isa<GEPOperator>(Exact.Anchor))
    return Exact;
  AddressPath Path(Pointer, Layout);
  if (Path.subscripts().empty())
    return Exact;
  const AddressPath::Subscript &Outer = Path.subscripts().front();
  SmallVector<Value *> Indices(
      make_range(Outer.Site->idx_begin(), Outer.Index));
  if (Outer.MayBeLonger || Outer.IsArithmetic ||
      !all_of(Indices, IsaPred<ConstantInt>))
    return Exact;
  Type *From = Outer.Site->getSourceElementType();
  uint64_t Bytes =
      Layout.getTypeAllocSize(GetElementPtrInst::getIndexedType(From, Indices));
  // A write that is wider than an element may stick out of the last one.
  uint64_t Excess = Size > Bytes / Outer.Length ? Size : 0;
  return rangeFrom(*Outer.Site->getPointerOperand(),
                   Layout.getIndexedOffsetInType(From, Indices), Bytes + Excess,
                   Layout);
}

namespace {

class LoopScanner {
public:
  LoopScanner(const FunctionPlan &Plan, LoopPlan &Loop, Program &P,
              Callees &Called)
      : Plan(Plan), Loop(Loop), Found(Loop.Effects.emplace()), P(P),
        Called(Called) {}

  void scan(const Instruction &I);

private:
  SmallVector<const Value *, 2> rootsOf(const Value &Pointer,
                                        const Value *Stop = nullptr);
  ArrayRef<const Value *> allRootsOf(const Value &Pointer);
  void scanPhi(const PHINode &Phi);
  void scanCall(const CallBase &Call);
  void write(const Value &Pointer, std::optional<uint64_t> Size = std::nullopt);
  void capture(const Value &V);
  void release(const Value &Pointer);

  const FunctionPlan &Plan;
  const LoopPlan &Loop;
  LoopEffects &Found;
  Program &P;
  Callees &Called;
  DenseSet<std::tuple<const Value *, int64_t, int64_t>> Written;
  DenseMap<const Value *, SmallVector<const Value *, 2>> KnownRoots;
  bool HasLostAll = false;
};

} // namespace

/// What \p Pointer is derived from: values from before the loop, \p Stop, and
/// those that the loop loads or gets from calls.
SmallVector<const Value *, 2> LoopScanner::rootsOf(const Value &Pointer,
                                                   const Value *Stop) {
  constexpr unsigned MaxSteps = 256;
  SmallVector<const Value *, 2> Roots;
  SmallSetVector<const Value *, 8> Met;
  Met.insert(&Pointer);
  for (unsigned I = 0; I != Met.size(); ++I) {
    const Value *V = Met[I];
    if (V == Stop || I > MaxSteps || !Plan.contains(Loop, *V) ||
        !isa<GetElementPtrInst, PHINode, SelectInst>(V)) {
      Roots.push_back(V);
      continue;
    }
    for (const Value *Operand : cast<User>(V)->operands())
      if (Operand->getType()->isPtrOrPtrVectorTy())
        Met.insert(Operand);
  }
  // What lies beyond the last step is lost, whichever value it is.
  if (Met.size() > MaxSteps && !std::exchange(HasLostAll, true))
    for (const BasicBlock *Block : Plan.order().take_front(Loop.Begin))
      for (const Instruction &I : *Block)
        if (I.getType()->isPointerTy())
          Found.Captured.insert(&I);
  return Roots;
}

/// The result lasts until the next call.
ArrayRef<const Value *> LoopScanner::allRootsOf(const Value &Pointer) {
  constexpr unsigned MaxSteps = 8;
  const Value *Base = &Pointer;
  for (unsigned I = 0; I != MaxSteps && isa<GetElementPtrInst>(Base) &&
                       Plan.contains(Loop, *Base);
       ++I)
    Base = cast<GetElementPtrInst>(Base)->getPointerOperand();
  auto [Known, IsNew] = KnownRoots.try_emplace(Base);
  if (IsNew)
    Known->second = rootsOf(*Base);
  return Known->second;
}

void LoopScanner::capture(const Value &V) {
  if (isa<ConstantData>(V))
    return;
  if (!V.getType()->isPtrOrPtrVectorTy()) {
    Found.CapturesStored |= V.getType()->isAggregateType();
    return;
  }
  for (const Value *Root : allRootsOf(V)) {
    if (Plan.contains(Loop, *Root))
      Found.CapturesStored = true;
    else
      Found.Captured.insert(Root);
  }
}

void LoopScanner::write(const Value &Pointer, std::optional<uint64_t> Size) {
  auto Add = [&](WrittenRange E) {
    if (Written.insert({E.Anchor, E.Range.Begin, E.Range.End}).second)
      Found.Writes.push_back(E);
  };
  if (Size) {
    WrittenRange E = writtenRange(Pointer, *Size, P.layout());
    if (!Plan.contains(Loop, *E.Anchor))
      return Add(E);
  }
  for (const Value *Root : allRootsOf(Pointer)) {
    if (Plan.contains(Loop, *Root))
      Found.WritesElsewhere = Found.CapturesStored = true;
    else if (!isa<ConstantData>(Root))
      Add({Root, {}});
  }
}

void LoopScanner::release(const Value &Pointer) {
  ArrayRef<const Value *> Roots = allRootsOf(Pointer);
  // An earlier iteration may have chosen among them.
  Found.ReleasesOthers |= Roots.size() > 1;
  for (const Value *Root : Roots) {
    if (Plan.contains(Loop, *Root))
      Found.ReleasesOthers = true;
    else
      Found.Released.insert(Root);
  }
}

void LoopScanner::scanPhi(const PHINode &Phi) {
  bool IsCursor = Phi.getType()->isPointerTy();
  for (const Use &Incoming : Phi.incoming_values())
    if (IsCursor && Plan.contains(Loop, Phi.getIncomingBlock(Incoming)->back()))
      IsCursor = equal(rootsOf(*Incoming, &Phi), ArrayRef<const Value *>(&Phi));
  if (IsCursor)
    Found.Cursors.insert(&Phi);
  else
    capture(Phi);
}

void LoopScanner::scanCall(const CallBase &Call) {
  Found.EndsScopes |=
      Call.getIntrinsicID() == Intrinsic::lifetime_end &&
      (P.options().Verdicts || !Call.hasFnAttr(InexactAttribute));
  Found.EndsScopes |=
      Call.getIntrinsicID() == Intrinsic::stackrestore && P.options().Verdicts;
  if (Call.isLifetimeStartOrEnd() || isa<AssumeInst>(Call))
    return;
  if (const auto *Bytes = dyn_cast<MemIntrinsic>(&Call)) {
    const auto *Length = dyn_cast<ConstantInt>(Bytes->getLength());
    Found.CapturesStored |= isa<MemTransferInst>(Bytes);
    if (Length && !isa<GEPOperator>(Bytes->getRawDest()))
      return write(*Bytes->getRawDest(), Length->getLimitedValue());
    return write(*Bytes->getRawDest());
  }
  const Function *Callee = Program::callee(Call);
  const LibraryModel *Model = P.model(Call);
  const Effects *Known = Callee ? Called.effectsOf(*Callee) : nullptr;
  Effects Does =
      Known   ? *Known
      : Model ? assumedEffects(P, *Callee)
              : opaqueEffects(Call.getMemoryEffects(), /*IsUnknown=*/true);
  // An unknown intrinsic may write through a vector of pointers.
  bool Writes =
      Does.WritesElsewhere || (!Known && !Model && !Does.Writes.empty());
  bool UsesLibrary = Known || (Model && !Model->has(Primitive::Pure));
  Found.WritesElsewhere |= Writes || Does.Waits || Does.CallsIndirectly;
  Found.CallsUnknown |= Writes && Does.CallsUnknown;
  Found.ReleasesOthers |= Does.ReleasesElsewhere;
  Found.MayChangeContainers |= Does.WritesElsewhere || !Does.Writes.empty() ||
                               Does.Waits || Does.CallsIndirectly;
  Found.CallsLibrary |= UsesLibrary;
  Found.CapturesStored |= Does.Reads && (!Model || !Does.Spills.empty());
  bool MayReturnArgument =
      Model && Call.getType()->isPointerTy() && !Call.use_empty();
  for (const Use &Argument : Call.args()) {
    unsigned ArgNo = Argument.getOperandNo();
    if (Model && UsesLibrary && !Plan.contains(Loop, *Argument))
      Found.Streams.insert(Argument);
    if (MayReturnArgument || Does.Captures.contains(ArgNo))
      capture(*Argument);
    if (Argument->getType()->isPointerTy() && Does.Writes.contains(ArgNo))
      write(*Argument);
    if (Argument->getType()->isPointerTy() && Does.Releases.contains(ArgNo))
      release(*Argument);
  }
}

void LoopScanner::scan(const Instruction &I) {
  Found.MayChangeContainers |=
      isFieldStore(I) || isa<MemIntrinsic, VAArgInst>(I) || I.isAtomic();
  // An integer or an aggregate from before the loop may be made of addresses.
  for (const Value *Operand : I.operands())
    if (isa<Instruction, Argument>(Operand) &&
        !Operand->getType()->isPointerTy() && !Plan.contains(Loop, *Operand))
      Found.Captured.insert(Operand);

  if (const auto *Call = dyn_cast<CallBase>(&I))
    return scanCall(*Call);
  Found.AssignsNull |= !isa<ICmpInst>(I) &&
                       any_of(I.operand_values(), IsaPred<ConstantPointerNull>);
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    if (Plan.position(*I.getParent()) == Loop.Begin)
      scanPhi(*Phi);
    return;
  }
  if (const auto *Store = dyn_cast<StoreInst>(&I); Store && !I.isAtomic()) {
    TypeSize Size = P.layout().getTypeStoreSize(Store->getAccessType());
    capture(*Store->getValueOperand());
    return Size.isScalable() ? write(*Store->getPointerOperand())
                             : write(*Store->getPointerOperand(), Size);
  }
  if (I.isAtomic() || isa<VAArgInst>(I))
    Found.WritesElsewhere = Found.CallsUnknown = Found.CapturesStored = true;
  else if (isa<LoadInst, CmpInst, GetElementPtrInst, SelectInst>(I))
    return;
  for (const Value *Operand : I.operands())
    capture(*Operand);
}

const LoopEffects &FunctionPlan::effects(LoopPlan &Loop, Program &P,
                                         Callees &Called) const {
  if (!Loop.Effects) {
    LoopScanner Scanner(*this, Loop, P, Called);
    for (unsigned Position = Loop.Begin; Position != Loop.End; ++Position)
      for (const Instruction &I : *Order[Position])
        Scanner.scan(I);
  }
  return *Loop.Effects;
}

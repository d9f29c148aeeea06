//===- ExecuteInstructions.cpp - Values, loads and stores -----------------===//

#include "Executor.h"

using namespace llvm;
using namespace refute;

Term Executor::value(const Value &V) {
  if (const auto *C = dyn_cast<Constant>(&V))
    return Encoder.constant(*C);
  Term Known = Top->Values.lookup(&V);
  return Known ? Known : Encoder.opaque(V);
}

SmallVector<Term, 4> Executor::values(User::const_op_range Operands) {
  SmallVector<Term, 4> Result;
  for (const Value *Operand : Operands)
    Result.push_back(value(*Operand));
  return Result;
}

/// The value of \p I, if it has one. Leaves terminators to the caller.
Term Executor::execute(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return call(*Call);
  if (I.isEHPad() && !isa<LandingPadInst>(I)) {
    giveUp(Gap::Unsupported, I);
    return nullptr;
  }
  if (isa<PHINode>(I) || I.isTerminator())
    return nullptr;
  if (I.isAtomic() || isa<VAArgInst>(I))
    return synchronize(I);
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return load(*Load);
  if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    store(*Store);
    return nullptr;
  }
  if (const auto *Local = dyn_cast<AllocaInst>(&I))
    return reserve(*Local);
  if (isa<LandingPadInst>(I))
    return Encoder.opaque(I);
  SmallVector<Term, 4> Operands = values(I.operands());
  Term Result = Encoder.operation(cast<Operator>(I), Operands);
  // Two pointers that differ are at least one element apart.
  if (I.getOpcode() == Instruction::SDiv && I.isExact() &&
      !Result->isConstant() && I.getType()->isIntegerTy()) {
    Term IsNone = Arena.isZero(Result);
    note(Result, Arena.implies(IsNone, Arena.isZero(Operands[0])));
  }
  return Result;
}

/// Other threads may have done anything by the time \p I is over.
Term Executor::synchronize(const Instruction &I) {
  Term Result = Encoder.opaque(I, values(I.operands()));
  Contents = Heap.clobber(Contents, {trait::Clobbered});
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    store(*Store);
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load ? load(*Load) : Result;
}

Term Executor::reserve(const AllocaInst &Local) {
  Term Object = Encoder.object(Local);
  TypeSize Element = P.layout().getTypeAllocSize(Local.getAllocatedType());
  if (P.isSizedAtRunTime(Local) && Element.isFixed())
    Variables[Object].Length = Arena.binary(
        Op::Mul,
        Arena.resize(value(*Local.getArraySize()), Object->width(), false),
        bytes(Object, Element));
  return Object;
}

Term Executor::load(const LoadInst &Load) {
  Term Pointer = value(*Load.getPointerOperand());
  Type *T = Load.getType();
  if (!Encoder.isModelled(T)) {
    Heap.escapeContents(Pointer);
    return Encoder.opaque(Load);
  }
  unsigned Width = Encoder.widthOf(T), Bits = alignTo(Width, 8);
  Term Stored =
      Load.isSimple()
          ? Heap.load(Contents, Pointer, Bits, T->isPointerTy())
          : Heap.loadShared(Contents, Pointer, Bits, T->isPointerTy());
  if (HasAssert && !isFromEntry(Stored, Pointer)) {
    const Instruction *Own = &Load;
    for (const Frame *F = &Top->Info; F->Caller; F = F->Caller)
      Own = F->Call;
    Run.Computed.insert(Own);
  }
  return Arena.resize(Stored, Width, /*Signed=*/false);
}

/// Whether \p Value, which was read through \p Pointer, is an input, a copy of
/// one, an address, or in a constant.
bool Executor::isFromEntry(Term Value, Term Pointer) {
  while (
      is_contained({Op::Extract, Op::ZExt, Op::SExt, Op::Offset}, Value->op()))
    Value = Value->operand(0);
  return Value->isVariable() || isConstantData(Pointer);
}

/// Whether \p Pointer may be to a literal or another constant.
bool Executor::isConstantData(Term Pointer) {
  return any_of(Heap.targets(Pointer), [&](const PointerTarget &T) {
    if (!Variables.is(T.Base, Origin::Object))
      return false;
    const auto *G = dyn_cast<GlobalVariable>(Variables[T.Base].Source);
    return G && P.constantValue(*G);
  });
}

void Executor::store(const StoreInst &Store) {
  const Value &Address = *Store.getPointerOperand();
  Term Pointer = value(Address), Stored = value(*Store.getValueOperand());
  if (!Encoder.isModelled(Store.getAccessType()))
    return overwrite(Pointer, nullptr, {});

  unsigned Size = divideCeil(Stored->width(), 8);
  MemoryNode Write = {.Kind = MemoryNode::Store,
                      .Size = bytes(Pointer, Size),
                      .Value = Arena.resize(Stored, 8 * Size, false)};
  Term Anchor = nullptr;
  if (Pointer->op() == Op::Offset && !Pointer->operand(1)->isConstant()) {
    WrittenRange Bounds = writtenRange(Address, Size, P.layout());
    Anchor = value(*Bounds.Anchor);
    Write.Within = Bounds.Range;
  }
  Contents = Heap.write(Contents, Pointer, std::move(Write), Anchor);
}

/// \p Count, as a distance from \p Pointer.
Term Executor::bytes(Term Pointer, uint64_t Count) {
  return Arena.constant(Pointer->width(), static_cast<int64_t>(Count));
}

/// Without a \p Size, all of the object is overwritten.
void Executor::overwrite(Term Pointer, Term Size, const Writer &By,
                         Term Guard) {
  Contents = Heap.write(
      Contents, Pointer,
      {.Kind = MemoryNode::Overwrite,
       .Guard = Guard,
       .Size = Size ? Arena.resize(Size, Pointer->width(), false) : nullptr,
       .By = By});
}

/// Copies from a pointer, or fills with a byte.
void Executor::transfer(MemoryNode::KindType Kind, Term To, Term From,
                        Term Size) {
  if (Kind == MemoryNode::Copy && From->width() != To->width()) {
    Heap.escapeContents(From);
    return overwrite(To, Size, {});
  }
  Contents = Heap.write(Contents, To,
                        {.Kind = Kind,
                         .Size = Arena.resize(Size, To->width(), false),
                         .Value = Kind == MemoryNode::Fill
                                      ? Arena.resize(From, 8, false)
                                      : From});
}

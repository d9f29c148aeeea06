//===- ExecuteInstructions.cpp - Values, loads and stores -----------------===//

#include "Executor.h"
#include "refute/Census/Annotation.h"
#include "refute/Census/Locals.h"

using namespace llvm;
using namespace refute;

SmallVector<Term, 4> Executor::values(User::const_op_range Operands) {
  SmallVector<Term, 4> Result;
  for (const Value *Operand : Operands)
    Result.push_back(value(*Operand));
  return Result;
}

static bool isComparedWithNull(const Value &Pointer) {
  return isa<Argument, CallBase>(Pointer) &&
         any_of(Pointer.users(), [](const User *U) {
           return isa<ICmpInst>(U) &&
                  isa<ConstantPointerNull>(U->getOperand(1));
         });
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
    return Top->Locals.emplace_back(reserve(*Local));
  if (isUnsetValue(I))
    return Encoder.opaque(I);
  if (isa<LandingPadInst>(I))
    return Encoder.opaque(I);
  SmallVector<Term, 4> Operands = values(I.operands());
  Term Result = Encoder.operation(cast<Operator>(I), Operands);
  // A pointer that nothing suggests to be null has an object that keeps its
  // invariant. If it is null after all, no run reads what that is about.
  if (isa<ICmpInst>(I) && Annotation::is(I, Annotation::NullTest))
    return Arena.makeOr(
        Result, Arena.makeNot(Run.Flaws.isNull(
                    Operands[1], isComparedWithNull(*I.getOperand(1)))));
  if (isa<ICmpInst>(I) && isa<ConstantPointerNull>(I.getOperand(1)) &&
      !inLibrary())
    Run.Flaws.noteTest(Operands[0]);
  // Two pointers that differ are at least one element apart.
  if (I.getOpcode() == Instruction::SDiv && I.isExact() &&
      !Result->isConstant() && I.getType()->isIntegerTy()) {
    Term IsNone = Arena.isZero(Result);
    Run.Facts.try_emplace(
        Result,
        ValueFact{now(), Arena.implies(IsNone, Arena.isZero(Operands[0]))});
  }
  return Result;
}

/// The same, where there is a watcher to tell. Of other calls than intrinsics
/// it is told where they are made.
Term Executor::executeWatched(const Instruction &I) {
  if (isa<LoadInst, GetElementPtrInst>(I))
    How.Watch->use(now(), I, value(*I.getOperand(0)), Contents);
  MemoryState Before = Contents;
  Term Result = execute(I);
  if (Here && Contents != Before &&
      (!isa<CallBase>(I) || isa<IntrinsicInst>(I)))
    How.Watch->act(now(), I, nullptr, Before, Contents);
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
  TypeSize Element = P.layout().getTypeAllocSize(Local.getAllocatedType());
  if (isa<Constant>(Local.getArraySize()) || Element.isScalable())
    return Encoder.object(Local);
  Term Count = Arena.resize(value(*Local.getArraySize()),
                            Encoder.widthOf(Local.getType()), /*Signed=*/false);
  return allocate(MemoryObject::Local, Local,
                  Arena.binary(Op::Mul, Count, bytes(Count, Element)));
}

Term Executor::load(const LoadInst &Load) {
  Term Pointer = value(*Load.getPointerOperand());
  Type *T = Load.getType();
  if (!Encoder.isModelled(T)) {
    Heap.escapeContents(Pointer);
    return Encoder.opaque(Load);
  }
  unsigned Width = Encoder.widthOf(T), Bits = alignTo(Width, 8);
  if (readsDevice(Load)) {
    Term Value =
        Variables.create(Width, trait::Outside, {Origin::Device, &Load});
    return Run.DeviceReads.emplace_back(DeviceRead{now(), Value}).Value;
  }
  std::optional<ContainerField> Field = ContainerField::of(Load);
  Term Stored =
      Field ? Heap.loadField(Contents, Pointer, *Field)
      : Load.isSimple()
          ? Heap.load(Contents, Pointer, Bits, T->isPointerTy())
          : Heap.loadShared(Contents, Pointer, Bits, T->isPointerTy());
  if (!Field)
    Stored = Heap.asPlain(Stored, Pointer);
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

void Executor::store(const StoreInst &Store) {
  const Value &Address = *Store.getPointerOperand();
  Term Pointer = value(Address), Stored = value(*Store.getValueOperand());
  if (!Encoder.isModelled(Store.getAccessType()))
    return overwrite(Pointer, nullptr, {});

  unsigned Size = divideCeil(Stored->width(), 8);
  MemoryNode Write = {.Kind = MemoryNode::Store,
                      .Size = bytes(Pointer, Size),
                      .Value = Arena.resize(Stored, 8 * Size, false),
                      .StoresPointer = Store.getAccessType()->isPointerTy(),
                      .StoresField = isFieldStore(Store)};
  Term Anchor = nullptr;
  if (Pointer->op() == Op::Offset && !Pointer->operand(1)->isConstant()) {
    WrittenRange Bounds = writtenRange(Address, Size, P.layout());
    Anchor = value(*Bounds.Anchor);
    Write.Within = Bounds.Range;
  }
  MemoryState Before =
      std::exchange(Contents, Heap.write(Contents, Pointer, Write, Anchor));
  noteForeignWrite(Before, &Store);
}

//===- ValueEncoder.cpp - Values of the IR as terms -----------------------===//

#include "refute/Symbolic/ValueEncoder.h"
#include "refute/Basic/Limits.h"
#include "refute/Census/Locals.h"
#include "refute/Census/Poison.h"
#include "refute/Logic/Fold.h"
#include "refute/Symbolic/Trace.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;
using namespace refute;

ValueEncoder::ValueEncoder(Trace &Run)
    : Run(Run), Arena(Run.Arena), P(Run.Context.program()), Layout(P.layout()) {
}

bool ValueEncoder::isModelled(Type *T) const {
  if (T->isPointerTy())
    return true;
  if (T->isIntegerTy())
    return T->getIntegerBitWidth() <= limit::ValueBits;
  return T->isSized() && !T->isScalableTy() &&
         Layout.getTypeSizeInBits(T).getFixedValue() - 1 < limit::ValueBits;
}

unsigned ValueEncoder::widthOf(Type *T) const {
  return isModelled(T) ? Layout.getTypeSizeInBits(T).getFixedValue() : 8;
}

Term ValueEncoder::opaque(const Value &V, ArrayRef<Term> Operands) {
  for (Term Operand : Operands)
    Run.Heap.escape(Operand);
  Run.Flaws.HasUnsetValue |= isUnsetValue(V);
  return Run.Variables.opaque(widthOf(V.getType()), &V);
}

Term ValueEncoder::object(const Value &Source) {
  unsigned Width = widthOf(Source.getType());
  std::optional<uint64_t> Size = P.sizeOf(Source);
  return Run.Heap.allocate(
      isa<GlobalValue>(Source) ? MemoryObject::Global : MemoryObject::Local,
      Source, Width,
      Size ? Arena.constant(Width, static_cast<int64_t>(*Size)) : nullptr);
}

Term ValueEncoder::global(const GlobalValue &G) {
  const GlobalValue &Symbol = P.canonical(G);
  Term &Address = Run.Globals[&Symbol];
  if (!Address)
    Address =
        isa<Function, GlobalVariable>(Symbol) ? object(Symbol) : opaque(Symbol);
  return Address;
}

Term ValueEncoder::constant(const Constant &C, unsigned Depth) {
  constexpr unsigned MaxDepth = 32;
  Type *T = C.getType();
  if (!isModelled(T) || isa<UndefValue>(C) || Depth > MaxDepth)
    return opaque(C);
  if (C.isNullValue())
    return Arena.constant(widthOf(T), 0);
  if (const auto *Expression = dyn_cast<ConstantExpr>(&C)) {
    SmallVector<Term, 4> Operands;
    for (const Value *Operand : Expression->operands())
      Operands.push_back(constant(*cast<Constant>(Operand), Depth + 1));
    return operation(cast<Operator>(C), Operands);
  }
  if (T->isAggregateType() || T->isVectorTy())
    return aggregate(C, Depth);
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Arena.constant(Integer->getValue());
  if (const auto *Float = dyn_cast<ConstantFP>(&C))
    return Arena.constant(Float->getValue().bitcastToAPInt());
  if (const auto *G = dyn_cast<GlobalValue>(&C))
    return global(*G);
  return opaque(C);
}

Term ValueEncoder::aggregate(const Constant &C, unsigned Depth) {
  Type *T = C.getType();
  SmallVector<Term> Lanes;
  Term Whole = Arena.constant(widthOf(T), 0);
  for (unsigned I = 0; const Constant *Part = C.getAggregateElement(I); ++I) {
    if (T->isVectorTy())
      Lanes.push_back(constant(*Part, Depth + 1));
    else if (isModelled(Part->getType()))
      Whole = insert(Whole, constant(*Part, Depth + 1), lowBitOf(T, I));
  }
  return T->isVectorTy() ? joinLanes(Lanes) : Whole;
}

unsigned ValueEncoder::lowBitOf(Type *Whole, ArrayRef<unsigned> Indices) const {
  uint64_t Offset = 0;
  Type *Part = Whole;
  for (unsigned Index : Indices) {
    auto *Record = dyn_cast<StructType>(Part);
    Part = ExtractValueInst::getIndexedType(Part, Index);
    Offset += Record ? Layout.getStructLayout(Record)->getElementOffset(Index)
                     : Index * Layout.getTypeAllocSize(Part);
  }
  if (Layout.isLittleEndian())
    return 8 * Offset;
  return widthOf(Whole) - 8 * Offset - Layout.getTypeStoreSizeInBits(Part);
}

Term ValueEncoder::insert(Term Whole, Term Part, unsigned LowBit) {
  unsigned End = LowBit + Part->width();
  if (LowBit)
    Part = Arena.binary(Op::Concat, Part, Arena.extract(Whole, 0, LowBit));
  if (End == Whole->width())
    return Part;
  return Arena.binary(Op::Concat,
                      Arena.extract(Whole, End, Whole->width() - End), Part);
}

unsigned ValueEncoder::lanesOf(Type *T) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

Term ValueEncoder::lane(Term Value, Type *T, unsigned Index) {
  unsigned Lanes = lanesOf(T), Width = Value->width() / Lanes;
  if (Lanes == 1)
    return Value;
  return Arena.extract(
      Value, Width * (Layout.isBigEndian() ? Lanes - 1 - Index : Index), Width);
}

Term ValueEncoder::joinLanes(ArrayRef<Term> Lanes) {
  Term Whole = Lanes.front();
  for (Term Lane : Lanes.drop_front())
    Whole = Layout.isBigEndian() ? Arena.binary(Op::Concat, Whole, Lane)
                                 : Arena.binary(Op::Concat, Lane, Whole);
  return Whole;
}

/// Whether the floating operations of terms mean those of \p T.
static bool isIEEE(const Type *T) {
  return !T->getScalarType()->isBFloatTy() &&
         !T->getScalarType()->isPPC_FP128Ty();
}

Term ValueEncoder::byLanes(const User &I, ArrayRef<Term> Operands,
                           function_ref<Term(ArrayRef<Term>)> Scalar) {
  if (!isIEEE(I.getType()) || !isIEEE(I.getOperand(0)->getType()))
    return nullptr;
  if (!I.getType()->isVectorTy())
    return Scalar(Operands);
  SmallVector<Term> Lanes;
  for (unsigned Index = 0; Index != lanesOf(I.getType()); ++Index) {
    SmallVector<Term, 3> Parts;
    for (auto [Whole, Operand] : zip(Operands, I.operands()))
      Parts.push_back(lane(Whole, Operand->getType(), Index));
    if (!Lanes.emplace_back(Scalar(Parts)))
      return nullptr;
  }
  Run.Work.spend(Lanes.size());
  return joinLanes(Lanes);
}

Term ValueEncoder::vectorOperation(const Instruction &I,
                                   ArrayRef<Term> Operands) {
  Type *From = I.getOperand(0)->getType();
  unsigned Count = lanesOf(From);
  SmallVector<Term> Lanes;
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    for (int Index : Shuffle->getShuffleMask())
      Lanes.push_back(Index < 0
                          ? Run.Variables.opaque(Operands[0]->width() / Count)
                          : lane(Operands[Index / Count], From, Index % Count));
    return joinLanes(Lanes);
  }
  Term Chosen = Arena.resize(Operands.back(), 64, /*Signed=*/false);
  SmallVector<Term> Guards;
  for (unsigned Index = 0; Index != Count; ++Index) {
    Guards.push_back(Arena.equal(Chosen, Arena.constant(64, Index)));
    Lanes.push_back(lane(Operands[0], From, Index));
    if (isa<InsertElementInst>(I))
      Lanes.back() = Arena.ite(Guards.back(), Operands[1], Lanes.back());
  }
  return isa<InsertElementInst>(I) ? joinLanes(Lanes)
                                   : selectByGuards(Arena, Guards, Lanes);
}

Term ValueEncoder::operation(const Operator &I, ArrayRef<Term> Operands) {
  if (!isModelled(I.getType()) || any_of(I.operands(), [&](const Value *V) {
        return !isModelled(V->getType());
      }))
    return opaque(I, Operands);

  Term Result = nullptr;
  if (const auto *Part = dyn_cast<ExtractValueInst>(&I))
    Result = Arena.extract(
        Operands[0], lowBitOf(I.getOperand(0)->getType(), Part->getIndices()),
        widthOf(I.getType()));
  else if (const auto *Whole = dyn_cast<InsertValueInst>(&I))
    Result = insert(Operands[0], Operands[1],
                    lowBitOf(I.getType(), Whole->getIndices()));
  else if (isa<ExtractElementInst, InsertElementInst, ShuffleVectorInst>(I))
    Result = vectorOperation(cast<Instruction>(I), Operands);
  else if (isa<BitCastOperator>(I))
    Result = Operands[0];
  else if (isa<FreezeInst>(I))
    Result = mayBePoison(*I.getOperand(0)) ? nullptr : Operands[0];
  else if (!Operands.empty())
    Result = byLanes(I, Operands,
                     [&](ArrayRef<Term> Parts) { return scalar(I, Parts); });
  return Result ? Result : opaque(I, Operands);
}

static std::optional<Op> counterpart(unsigned Opcode) {
  switch (Opcode) {
#define SAME(Name)                                                             \
  case Instruction::Name:                                                      \
    return Op::Name;
    // clang-format off
    SAME(Add) SAME(Sub) SAME(Mul) SAME(UDiv) SAME(SDiv) SAME(URem) SAME(SRem)
    SAME(Shl) SAME(LShr) SAME(AShr) SAME(And) SAME(Or) SAME(Xor)
    SAME(FAdd) SAME(FSub) SAME(FMul) SAME(FDiv) SAME(ZExt) SAME(SExt)
    SAME(SIToFP) SAME(UIToFP)
    // clang-format on
#undef SAME
              case Instruction::FPExt:
  case Instruction::FPTrunc:
    return Op::FConvert;
    default : return std::nullopt;
  }
}

Term ValueEncoder::isOutOfRange(const Operator &Conversion, Term Number) {
  unsigned Width = Conversion.getType()->getScalarSizeInBits();
  bool IsUnsigned = Conversion.getOpcode() == Instruction::FPToUI;
  // The nearest floating values that are truncated to something out of range.
  auto Bound = [&](const APSInt &Last, int Step, RoundingMode Outward) {
    APFloat Result(floatSemantics(Number->width()));
    Result.convertFromAPInt(APInt(Last.extend(Width + 2)) +
                                APInt(Width + 2, Step, true),
                            true, Outward);
    return Arena.constant(Result.bitcastToAPInt());
  };
  Term Below = Bound(APSInt::getMinValue(Width, IsUnsigned), -1,
                     RoundingMode::TowardNegative);
  Term Above = Bound(APSInt::getMaxValue(Width, IsUnsigned), 1,
                     RoundingMode::TowardPositive);
  return Arena.makeNot(Arena.makeAnd(Arena.binary(Op::FLt, Below, Number),
                                     Arena.binary(Op::FLt, Number, Above)));
}

Term ValueEncoder::scalar(const Operator &I, ArrayRef<Term> Operands) {
  unsigned Width = widthOf(I.getType()->getScalarType());
  // The optimiser may give these any value near the true one.
  if (const auto *Float = dyn_cast<FPMathOperator>(&I))
    if (Float->hasAllowReassoc() && I.getOpcode() != Instruction::Select)
      return nullptr;
  if (I.getOpcode() == Instruction::Sub &&
      all_of(I.operands(), IsaPred<PtrToIntInst>) &&
      !I.getType()->isVectorTy() &&
      (Operands[0]->traits() & trait::Address || isInBuffer(Operands[0])))
    return subtractPointers(Operands[0], Operands[1]);
  if (std::optional<Op> O = counterpart(I.getOpcode()))
    return Operands.size() == 2 ? Arena.binary(*O, Operands[0], Operands[1])
                                : Arena.convert(*O, Operands[0], Width);
  switch (I.getOpcode()) {
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return Arena.resize(Operands[0], Width, /*Signed=*/false);
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    // The variable has no traits, as no witness goes this way.
    return Arena.ite(isOutOfRange(I, Operands[0]),
                     Run.Variables.create(Width, 0, {Origin::Opaque, &I}),
                     Arena.convert(isa<FPToSIInst>(I) ? Op::FPToSI : Op::FPToUI,
                                   Operands[0], Width));
  case Instruction::FNeg:
    return Arena.binary(Op::Xor, Operands[0],
                        Arena.constant(APInt::getSignMask(Width)));
  case Instruction::Select:
    return Arena.ite(Operands[0], Operands[1], Operands[2]);
  case Instruction::GetElementPtr:
    return address(cast<GEPOperator>(I), Operands);
  case Instruction::ICmp:
  case Instruction::FCmp: {
    CmpInst::Predicate Predicate = cast<CmpInst>(I).getPredicate();
    return I.getOperand(0)->getType()->isPointerTy()
               ? comparePointers(Predicate, Operands[0], Operands[1])
               : Arena.compare(Predicate, Operands[0], Operands[1]);
  }
  default:
    return nullptr;
  }
}

Term ValueEncoder::address(const GEPOperator &GEP, ArrayRef<Term> Operands) {
  if (GEP.getSourceElementType()->isScalableTy())
    return nullptr;
  unsigned Width = Operands[0]->width();
  APInt Fixed(Width, 0);
  Term Pointer = Operands[0];
  gep_type_iterator Step = gep_type_begin(GEP);
  for (Term Index : Operands.drop_front()) {
    if (StructType *Record = Step.getStructTypeOrNull()) {
      Fixed += Layout.getStructLayout(Record)->getElementOffset(
          Index->value().getZExtValue());
    } else if (Index->isConstant()) {
      Fixed += Index->value().sextOrTrunc(Width) *
               Step.getSequentialElementStride(Layout);
    } else {
      Term Stride = Arena.constant(
          Width, static_cast<int64_t>(Step.getSequentialElementStride(Layout)));
      Pointer = Arena.binary(
          Op::Offset, Pointer,
          Arena.binary(Op::Mul, Arena.resize(Index, Width, true), Stride));
    }
    ++Step;
  }
  return Arena.binary(Op::Offset, Pointer, Arena.constant(Fixed));
}

bool ValueEncoder::isInBuffer(Term Pointer) {
  return (!Run.Buffers.empty() || Run.Heap.hasContainers()) &&
         any_of(Run.Heap.targets(Pointer), [&](const PointerTarget &T) {
           return Run.Heap.objectAt(T.Base);
         });
}

/// Within one object, the difference is that of the offsets.
Term ValueEncoder::subtractPointers(Term A, Term B) {
  SmallVector<Term, 4> Guards, Values;
  for (const PointerTarget &Left : Run.Heap.targets(A)) {
    for (const PointerTarget &Right : Run.Heap.targets(B)) {
      if (Left.Base != Right.Base)
        continue;
      Guards.push_back(Arena.makeAnd(Left.Guard, Right.Guard));
      Values.push_back(Arena.sub(Left.Offset, Right.Offset));
    }
  }
  Guards.push_back(Arena.truth(true));
  Values.push_back(Arena.sub(A, B));
  return selectByGuards(Arena, Guards, Values);
}

Term ValueEncoder::comparePointers(CmpInst::Predicate Predicate, Term A,
                                   Term B) {
  if (!((A->traits() | B->traits()) & trait::Address) && !isInBuffer(A) &&
      !isInBuffer(B))
    return Arena.compare(Predicate, A, B);
  Term Result = Arena.truth(false);
  for (const PointerTarget &Left : Run.Heap.targets(A))
    for (const PointerTarget &Right : Run.Heap.targets(B))
      Result = Arena.makeOr(
          Result, Arena.makeAnd(Arena.makeAnd(Left.Guard, Right.Guard),
                                compareTargets(Predicate, Left, Right)));
  return Result;
}

Term ValueEncoder::compareTargets(CmpInst::Predicate Predicate,
                                  const PointerTarget &A,
                                  const PointerTarget &B) {
  Symbols &Variables = Run.Variables;
  auto IsObject = [&](const PointerTarget &T) {
    return Variables.is(T.Base, Origin::Object) &&
           !T.Base->domain().isFullSet();
  };
  // The linker may merge constants and functions, and one object may start
  // where another ends.
  auto IsDistinct = [&](const PointerTarget &T) {
    if (!IsObject(T) || !T.Offset->isConstant())
      return false;
    const Origin &Object = Variables[T.Base];
    const auto *G = dyn_cast<GlobalValue>(Object.Source);
    return (!G || !G->hasAtLeastLocalUnnamedAddr()) &&
           T.Offset->value().ult(Object.Pointee->fixedSize().value_or(1));
  };
  // A block may lie where one that was released did.
  auto IsOnHeap = [&](const PointerTarget &T) {
    return Run.Heap.objectAt(T.Base)->Kind == MemoryObject::Heap;
  };
  auto MayReuse = [&] {
    return any_of(Run.Calls, [](const CallRecord &Call) {
      return !Call.Model || Call.Model->has(Primitive::Release) ||
             Call.Model->has(Primitive::LoadPointer);
    });
  };
  auto IsNull = [](const PointerTarget &T) {
    return T.Base->isZero() && T.Offset->isZero();
  };
  if (A.Base == B.Base && Run.Heap.objectAt(A.Base))
    return Arena.compare(ICmpInst::getSignedPredicate(Predicate), A.Offset,
                         B.Offset);
  if (ICmpInst::isEquality(Predicate) &&
      ((IsDistinct(A) && IsDistinct(B) &&
        !(IsOnHeap(A) && IsOnHeap(B) && MayReuse())) ||
       (IsObject(A) && IsNull(B)) || (IsNull(A) && IsObject(B))))
    return Arena.truth(Predicate == CmpInst::ICMP_NE);
  // No arithmetic leads from a buffer to null.
  if (ICmpInst::isEquality(Predicate) && IsNull(B) && Run.Heap.objectAt(A.Base))
    return Arena.compare(Predicate, A.Base, B.Base);
  return Arena.compare(Predicate, Arena.binary(Op::Offset, A.Base, A.Offset),
                       Arena.binary(Op::Offset, B.Base, B.Offset));
}

//===- TranslateInstructions.cpp - Operations and their checks ------------===//

#include "Translator.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

static std::optional<Opcode> opcodeOf(unsigned Operation) {
  static constexpr std::pair<unsigned, Opcode> Table[] = {
      {Instruction::Add, Opcode::Add},
      {Instruction::Sub, Opcode::Sub},
      {Instruction::Mul, Opcode::Mul},
      {Instruction::UDiv, Opcode::UDiv},
      {Instruction::SDiv, Opcode::SDiv},
      {Instruction::URem, Opcode::URem},
      {Instruction::SRem, Opcode::SRem},
      {Instruction::Shl, Opcode::Shl},
      {Instruction::LShr, Opcode::LShr},
      {Instruction::AShr, Opcode::AShr},
      {Instruction::And, Opcode::And},
      {Instruction::Or, Opcode::Or},
      {Instruction::Xor, Opcode::Xor},
      {Instruction::FAdd, Opcode::FAdd},
      {Instruction::FSub, Opcode::FSub},
      {Instruction::FMul, Opcode::FMul},
      {Instruction::FDiv, Opcode::FDiv},
      {Instruction::SExt, Opcode::SExt},
      {Instruction::FPTrunc, Opcode::FConvert},
      {Instruction::FPExt, Opcode::FConvert},
      {Instruction::SIToFP, Opcode::SIToFP},
      {Instruction::UIToFP, Opcode::UIToFP},
      {Instruction::FPToSI, Opcode::FPToSI},
      {Instruction::FPToUI, Opcode::FPToUI}};
  for (auto [Known, Op] : Table)
    if (Known == Operation)
      return Op;
  return std::nullopt;
}

Register Translator::compare(CmpInst::Predicate P, unsigned Width, Register A,
                             Register B) {
  auto Either = [&](CmpInst::Predicate First, CmpInst::Predicate Second) {
    Register Left = compare(First, Width, A, B);
    return apply(Opcode::Or, 1, Left, compare(Second, Width, A, B));
  };
  switch (P) {
  case CmpInst::ICMP_EQ:
    return apply(Opcode::Eq, Width, A, B);
  case CmpInst::ICMP_NE:
    return apply(Opcode::Ne, Width, A, B);
  case CmpInst::ICMP_ULT:
    return apply(Opcode::Ult, Width, A, B);
  case CmpInst::ICMP_ULE:
    return apply(Opcode::Ule, Width, A, B);
  case CmpInst::ICMP_SLT:
    return apply(Opcode::Slt, Width, A, B);
  case CmpInst::ICMP_SLE:
    return apply(Opcode::Sle, Width, A, B);
  case CmpInst::FCMP_FALSE:
    return number(0);
  case CmpInst::FCMP_OEQ:
    return apply(Opcode::FEq, Width, A, B);
  case CmpInst::FCMP_OLT:
    return apply(Opcode::FLt, Width, A, B);
  case CmpInst::FCMP_OLE:
    return Either(CmpInst::FCMP_OLT, CmpInst::FCMP_OEQ);
  case CmpInst::FCMP_ONE:
    return Either(CmpInst::FCMP_OLT, CmpInst::FCMP_OGT);
  case CmpInst::FCMP_ORD:
    return Either(CmpInst::FCMP_ONE, CmpInst::FCMP_OEQ);
  default:
    if (CmpInst::isFPPredicate(P) && P >= CmpInst::FCMP_UNO)
      return apply(Opcode::Xor, 1,
                   compare(CmpInst::getInversePredicate(P), Width, A, B),
                   number(1));
    return compare(CmpInst::getSwappedPredicate(P), Width, B, A);
  }
}

/// The truth value of \p O. \p Shown is set to the operand that a warning
/// names.
Register Translator::holds(const Obligation &O, Register &Shown) {
  const Value *Operand = O.Operand ? O.Operand : O.At->getOperand(0);
  IsSupported &=
      !Operand->getType()->isVectorTy() && !isOpaque(Operand->getType());
  unsigned Width = widthOf(Operand);
  Shown = get(Operand);
  Register Lowest = number(uint64_t(1) << (Width - 1));
  switch (O.Shape) {
  case Obligation::Divisor:
  case Obligation::Precondition:
    return apply(Opcode::Ne, Width, Shown, number(0));
  case Obligation::Index:
    return apply(Opcode::Ult, Width, Shown, get(O.Extra));
  case Obligation::FloatDivisor:
    return compare(CmpInst::FCMP_UNE, Width, Shown, number(0));
  case Obligation::Quotient: {
    Register IsOther =
        apply(Opcode::Ne, Width, Shown, number(lowBits(-1, Width)));
    return apply(Opcode::Or, 1, IsOther,
                 apply(Opcode::Ne, Width, get(O.Extra), Lowest));
  }
  case Obligation::Arithmetic: {
    if (isa<CallBase>(O.At))
      return apply(Opcode::Ne, Width, Shown, Lowest);
    Opcode Test = O.At->getOpcode() == Instruction::Add ? Opcode::AddOverflows
                  : O.At->getOpcode() == Instruction::Sub
                      ? Opcode::SubOverflows
                      : Opcode::MulOverflows;
    return apply(Opcode::Xor, 1,
                 apply(Test, Width, Shown, get(O.At->getOperand(1))),
                 number(1));
  }
  case Obligation::Subscript:
    if (Width != 64)
      Shown = convert(Opcode::SExt, 64, Width, Shown);
    if (O.Extra)
      Shown = apply(Opcode::Add, 64, Shown,
                    convert(Opcode::SExt, 64, widthOf(O.Extra), get(O.Extra)));
    [[fallthrough]];
  default:
    return apply(Opcode::Ult, 64, Shown, number(O.Limit));
  }
}

/// The machine checks each access by itself. A signed overflow wraps, as it
/// does in a build without optimisation, unless its check is on.
void Translator::require(const Obligation &O) {
  if (O.IsTrivial || O.IsSilent)
    return;
  Register Shown = number(0), Holds = Shown;
  switch (O.Shape) {
  case Obligation::Arithmetic:
  case Obligation::FloatDivisor:
    if (!O.isChecked(Symbols.program().options().Checks))
      return;
    [[fallthrough]];
  case Obligation::Divisor:
  case Obligation::Quotient:
  case Obligation::ShiftCount:
  case Obligation::Subscript:
  case Obligation::Index:
  case Obligation::Precondition:
    Holds = holds(O, Shown);
    [[fallthrough]];
  case Obligation::Assertion:
    return emit({.Op = Opcode::Require,
                 .A = Holds,
                 .B = Shown,
                 .C = O.Shape == Obligation::Index ? get(O.Extra) : Shown},
                &O);
  default:
    return;
  }
}

/// The constant that \p Pointer adds to another, if only accesses use it.
std::optional<int32_t> Translator::foldedOffset(const Value &Pointer) const {
  const auto *GEP = dyn_cast<GetElementPtrInst>(&Pointer);
  APInt Offset(64, 0);
  auto IsAddress = [](const Use &U) {
    return isa<LoadInst>(U.getUser()) ||
           (isa<StoreInst>(U.getUser()) && U.getOperandNo() == 1);
  };
  if (!GEP || !all_of(GEP->uses(), IsAddress) ||
      !GEP->accumulateConstantOffset(Layout, Offset) ||
      !Offset.isSignedIntN(24))
    return std::nullopt;
  return Offset.getSExtValue();
}

void Translator::address(const GetElementPtrInst &GEP) {
  if (foldedOffset(GEP))
    return;
  Register Result = get(GEP.getPointerOperand());
  uint64_t Fixed = 0;
  for (auto At = gep_type_begin(GEP); At != gep_type_end(GEP); ++At) {
    const auto *Known = dyn_cast<ConstantInt>(At.getOperand());
    if (StructType *Record = At.getStructTypeOrNull(); Record && Known) {
      Fixed += Layout.getStructLayout(Record)->getElementOffset(
          Known->getZExtValue());
      continue;
    }
    IsSupported &= !At.isStruct() && !At.getIndexedType()->isScalableTy();
    Register Index = get(At.getOperand());
    if (!IsSupported)
      return;
    uint64_t Stride = At.getSequentialElementStride(Layout);
    if (Known) {
      Fixed += Known->getSExtValue() * Stride;
    } else {
      emit({Opcode::Index, 64, static_cast<uint8_t>(widthOf(At.getOperand())),
            fresh(), Result, Index, number(Stride)});
      Result = Into.Steps.back().To;
    }
  }
  define(Fixed ? apply(Opcode::Add, 64, Result, number(Fixed)) : Result);
}

/// Loads or stores the registers from \p First on.
void Translator::access(Opcode Op, const Value *Pointer, Type *T,
                        Register First) {
  std::optional<int32_t> Offset = foldedOffset(*Pointer);
  Register Address =
      get(Offset ? cast<Instruction>(Pointer)->getOperand(0) : Pointer);
  for (const Part &P : partsOf(T)) {
    auto Emit = [&](unsigned Width, uint64_t Skipped, Register Moved) {
      emit({Op, static_cast<uint8_t>(Width),
            static_cast<uint8_t>(divideCeil(Width, 8)), Moved, Address, Moved,
            static_cast<Register>(Offset.value_or(0) + P.Offset + Skipped)});
    };
    if (!P.OpaqueSize)
      Emit(P.Width, 0, First);
    for (uint64_t Done = 0; Done < P.OpaqueSize; Done += 8)
      Emit(8 * std::min<uint64_t>(P.OpaqueSize - Done, 8), Done,
           Op == Opcode::Load ? First : constant(UnknownWord));
    if (P.OpaqueSize && Op == Opcode::Load)
      move(First, constant(UnknownWord));
    ++First;
  }
}

/// `extractvalue` or `insertvalue`.
void Translator::member(const Instruction &I, ArrayRef<unsigned> Indices) {
  Type *Whole = I.getOperand(0)->getType(), *T = Whole;
  Register Before = 0, Source = get(I.getOperand(0));
  for (unsigned Index : Indices) {
    for (unsigned Earlier : seq(Index))
      Before += partsOf(ExtractValueInst::getIndexedType(T, Earlier)).size();
    T = ExtractValueInst::getIndexedType(T, Index);
  }
  if (isa<ExtractValueInst>(I))
    return move(get(&I), Source + Before, partsOf(T).size());
  move(get(&I), Source, partsOf(Whole).size());
  move(get(&I) + Before, get(I.getOperand(1)), partsOf(T).size());
}

void Translator::update(const AtomicRMWInst &I) {
  Register Old = get(&I), New = get(I.getValOperand());
  access(Opcode::Load, I.getPointerOperand(), I.getType(), Old);
  switch (I.getOperation()) {
  case AtomicRMWInst::Xchg:
    break;
  case AtomicRMWInst::Add:
    New = apply(Opcode::Add, widthOf(&I), Old, New);
    break;
  case AtomicRMWInst::Sub:
    New = apply(Opcode::Sub, widthOf(&I), Old, New);
    break;
  case AtomicRMWInst::And:
    New = apply(Opcode::And, widthOf(&I), Old, New);
    break;
  case AtomicRMWInst::Or:
    New = apply(Opcode::Or, widthOf(&I), Old, New);
    break;
  default:
    IsSupported = false;
  }
  access(Opcode::Store, I.getPointerOperand(), I.getType(), New);
}

void Translator::exchange(const AtomicCmpXchgInst &I) {
  Type *T = I.getCompareOperand()->getType();
  Register Old = get(&I);
  access(Opcode::Load, I.getPointerOperand(), T, Old);
  Register Matches =
      apply(Opcode::Eq, widthOf(&I), Old, get(I.getCompareOperand()));
  define(Matches, 1);
  access(Opcode::Store, I.getPointerOperand(), T,
         select(widthOf(&I), Matches, get(I.getNewValOperand()), Old));
}

void Translator::instruction(const Instruction &I) {
  auto Operand = [&](unsigned Index) { return get(I.getOperand(Index)); };
  if (const auto *Builtin = dyn_cast<IntrinsicInst>(&I))
    return intrinsic(*Builtin);
  if (isa<CallInst, InvokeInst>(I))
    return call(cast<CallBase>(I));
  if (I.isTerminator())
    return terminator(I);
  if (isa<PHINode, LandingPadInst, FenceInst>(I))
    return;
  if (isa<LoadInst>(I))
    return access(Opcode::Load, I.getOperand(0), I.getType(), get(&I));
  if (isa<StoreInst>(I))
    return access(Opcode::Store, I.getOperand(1), I.getOperand(0)->getType(),
                  Operand(0));
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    return member(I, Extract->getIndices());
  if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
    return member(I, Insert->getIndices());
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return exchange(*Exchange);

  unsigned Width = widthOf(&I), From = widthOf(I.getOperand(0));
  IsSupported &= !I.getType()->isVectorTy() && !I.getType()->isAggregateType();
  switch (I.getOpcode()) {
  case Instruction::Alloca: {
    Type *T = cast<AllocaInst>(I).getAllocatedType();
    return emit({.Op = Opcode::Allocate,
                 .To = get(&I),
                 .A = Operand(0),
                 .B = number(Layout.getTypeAllocSize(T).getKnownMinValue())});
  }
  case Instruction::GetElementPtr:
    return address(cast<GetElementPtrInst>(I));
  case Instruction::AtomicRMW:
    return update(cast<AtomicRMWInst>(I));
  case Instruction::ICmp:
  case Instruction::FCmp: {
    Register Left = Operand(0);
    return define(
        compare(cast<CmpInst>(I).getPredicate(), From, Left, Operand(1)));
  }
  case Instruction::Select: {
    Register Condition = Operand(0), Then = Operand(1);
    return define(select(Width, Condition, Then, Operand(2)));
  }
  case Instruction::FNeg: {
    Register Number = Operand(0);
    return define(
        apply(Opcode::Xor, Width, Number, number(uint64_t(1) << (Width - 1))));
  }
  case Instruction::Trunc:
  case Instruction::PtrToInt:
    return define(convert(Opcode::Extract, Width, 0, Operand(0)));
  default:
    std::optional<Opcode> Op = opcodeOf(I.getOpcode());
    IsSupported &= Op.has_value();
    if (Register First = Operand(0); Op)
      define(hasTwoOperands(*Op) ? apply(*Op, Width, First, Operand(1))
                                 : convert(*Op, Width, From, First));
  }
}

//===- AddressPath.cpp - The subscripts that an address is made of --------===//

#include "refute/Census/AddressPath.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

/// Keeps the census linear on long runs of `p++`.
static constexpr unsigned MaxChain = 16;

static bool isZero(const Value *V) {
  const auto *Number = dyn_cast<ConstantInt>(V);
  return Number && Number->isZero();
}

/// The type of \p V if it is a variable, else null.
static Type *variableType(const Value &V) {
  if (const auto *Local = dyn_cast<AllocaInst>(&V))
    return Local->isArrayAllocation() ? nullptr : Local->getAllocatedType();
  if (const auto *G = dyn_cast<GlobalVariable>(&V))
    return G->getValueType();
  const auto *A = dyn_cast<Argument>(&V);
  return A ? A->getParamByValType() : nullptr;
}

/// Whether \p Part lies at the start of \p Whole. Constant folding drops the
/// steps to such a part.
static bool startsWith(Type *Whole, Type *Part) {
  while (Whole != Part && Whole->isAggregateType() &&
         Whole->getNumContainedTypes())
    Whole = Whole->getContainedType(0);
  return Whole == Part;
}

static bool isStandardArray(const StructType &Record) {
  if (!Record.hasName())
    return false;
  StringRef Name = Record.getName();
  return Name.consume_front("struct.std::") &&
         (Name.starts_with("array") || Name.contains("::array"));
}

/// Clang spells the tail padding of an over-aligned struct as one more field,
/// which may hide the one-element array of the struct hack.
static bool isTrailing(const StructType &Record, unsigned Field) {
  ArrayRef<Type *> Rest = Record.elements().drop_front(Field + 1);
  if (Rest.empty())
    return true;
  auto *Array = dyn_cast<ArrayType>(Record.getElementType(Field));
  return Array && Array->getNumElements() == 1 && Rest.size() == 1 &&
         startsWith(Rest[0], Type::getInt8Ty(Record.getContext()));
}

AddressPath::AddressPath(const Value &Pointer, const DataLayout &Layout)
    : Layout(Layout), Pointer(&Pointer), Root(&Pointer) {
  SmallVector<const GEPOperator *, MaxChain> Chain;
  while (isa<GEPOperator>(Root) && Chain.size() < MaxChain) {
    Chain.push_back(cast<GEPOperator>(Root));
    Root = Chain.back()->getPointerOperand();
  }
  Current = variableType(*Root);
  InVariable = Current != nullptr;
  IsOpenEnded = !InVariable;
  for (const GEPOperator *GEP : reverse(Chain))
    follow(*GEP);
}

uint64_t AddressPath::sizeOf(Type *T) const {
  return T && T->isSized() ? Layout.getTypeAllocSize(T).getKnownMinValue() : 0;
}

bool AddressPath::staysInVariable(uint64_t Size) const {
  if (InVariable && Size <= sizeOf(Current))
    return true;
  uint64_t Room = sizeOf(variableType(*Root));
  if (Size > Room)
    return false;
  APInt Offset(Layout.getIndexTypeSizeInBits(Pointer->getType()), 0);
  return Pointer->stripAndAccumulateConstantOffsets(
             Layout, Offset, /*AllowNonInbounds=*/true) == Root &&
         Offset.ule(Room - Size);
}

void AddressPath::follow(const GEPOperator &GEP) {
  if (!GEP.hasIndices())
    return;
  if (isZero(GEP.getOperand(1)))
    view(GEP.getSourceElementType());
  else
    advance(GEP);

  for (const Use &Index : drop_begin(GEP.indices())) {
    if (auto *Record = dyn_cast<StructType>(Current))
      enterField(Record,
                 cast<Constant>(Index)->getUniqueInteger().getZExtValue());
    else
      enterElement(GEP, Index);
  }
}

/// Forgets how the address came about, as if it were an unknown pointer.
void AddressPath::restart(Type *As) {
  Subscripts.clear();
  IsDeclared = !Current;
  Current = As;
  InVariable = IsMember = IsElement = IsFlatElement = false;
  IsOpenEnded = true;
}

/// Takes the same address for another type: a base, a union's member or a cast.
void AddressPath::view(Type *As) {
  if (As == Current)
    return;
  if (sizeOf(As) > sizeOf(Current) || !Current)
    return restart(As);
  // A struct laid over a larger buffer may use all of it.
  if (As->isStructTy() && sizeOf(As) != sizeOf(Current) &&
      !startsWith(Current, As)) {
    IsOpenEnded = true;
    IsDeclared = false;
  }
  Current = As;
  IsFlatElement = false;
}

/// Pointer arithmetic. Programs walk all rows of a matrix with one pointer, so
/// it is held to the array that it started in only if that is no row.
void AddressPath::advance(const GEPOperator &GEP) {
  if (const auto *I = dyn_cast<Instruction>(&GEP))
    LastIndexing = I;
  if (!IsFlatElement || GEP.getSourceElementType() != Current ||
      Subscripts.back().Start)
    return restart(GEP.getSourceElementType());
  Subscript &Last = Subscripts.back();
  Last.Start = isZero(*Last.Index) ? nullptr : Last.Index->get();
  Last.Site = &GEP;
  Last.Index = &GEP.getOperandUse(1);
  Last.IsArithmetic = true;
}

void AddressPath::enterField(StructType *Record, unsigned Field) {
  IsOpenEnded =
      IsOpenEnded && isTrailing(*Record, Field) && !isStandardArray(*Record);
  Current = Record->getElementType(Field);
  IsMember = true;
  IsElement = IsFlatElement = false;
}

void AddressPath::enterElement(const GEPOperator &GEP, const Use &Index) {
  if (const auto *I = dyn_cast<Instruction>(&GEP); I && !isZero(Index))
    LastIndexing = I;
  Type *Element = GetElementPtrInst::getTypeAtIndex(Current, uint64_t(0));
  uint64_t Length = Current->isArrayTy() ? Current->getArrayNumElements() : 0;
  // The object of `this`, or of a reference, is as large as its type says.
  const auto *Bound = dyn_cast<Argument>(Root);
  if (Bound && Bound->getDereferenceableBytes() && IsDeclared &&
      (Length > 1 || !IsMember))
    IsOpenEnded = false;
  if (Length == 0 || (IsOpenEnded && Length == 1) ||
      Index->getType()->isVectorTy()) {
    restart(Element);
    return;
  }
  bool MayBeLonger = IsOpenEnded && IsMember;
  bool IsRow = IsElement || (!IsMember && Subscripts.empty() &&
                             sizeOf(variableType(*Root)) != sizeOf(Current));
  Subscripts.push_back({&GEP, &Index, nullptr, Length, MayBeLonger, false});
  InVariable &= !MayBeLonger;
  Current = Element;
  IsOpenEnded = IsMember = false;
  IsElement = true;
  IsFlatElement = !IsRow;
}

uint64_t AddressPath::memberArraySize() const {
  return IsMember && !IsOpenEnded && Current->isArrayTy() ? sizeOf(Current) : 0;
}

/// Whether \p GEP goes back by a constant, as from a member to its struct.
static bool stepsBack(const GEPOperator &GEP) {
  const auto *Distance =
      GEP.hasIndices() ? dyn_cast<ConstantInt>(GEP.getOperand(1)) : nullptr;
  return Distance && Distance->getValue().slt(-1);
}

PointerSource refute::sourceOf(const Value &Pointer, const DataLayout &Layout) {
  PointerSource Found;
  SmallSetVector<const Value *, 8> Met;
  Met.insert(&Pointer);
  for (unsigned I = 0; I != Met.size(); ++I) {
    const auto *GEP = dyn_cast<GEPOperator>(Met[I]);
    if (I == MaxChain || (GEP && stepsBack(*GEP)))
      return {};
    uint64_t Size = GEP && GEP->getSourceElementType()->isStructTy() &&
                            GEP->getResultElementType()->isArrayTy()
                        ? AddressPath(*GEP, Layout).memberArraySize()
                        : 0;
    if (GEP && !Size)
      Met.insert(GEP->getPointerOperand());
    else if (const auto *Phi = dyn_cast<PHINode>(Met[I]))
      Met.insert_range(Phi->operand_values());
    else if (Found.Start || !(Size || isa<Argument>(Met[I])))
      return {};
    else
      Found = {Met[I], Size};
  }
  return Found;
}

//===- Statics.cpp - The cells of static variables ------------------------===//

#include "refute/State/Cells.h"
#include "refute/Symbolic/ConstantTables.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace refute;

namespace {
/// Follows the address of a static variable to all its uses.
class AddressWalker {
public:
  AddressWalker(CellIndex &Index, const GlobalVariable &G)
      : Index(Index), P(Index.program()), G(G) {}

  /// Returns whether the variable can only change by the Stores of its Cells.
  bool walk();

  std::vector<Cell> Cells;
  FunctionSet Borrowers;

private:
  /// A pointer, and its distance from the variable, if that is known.
  using Pointer = std::pair<const Value *, int64_t>;
  static constexpr int64_t Anywhere = -1;

  void split(const SourceType &Type, const std::string &Name, uint64_t Offset);
  bool isMemberArray(int64_t Offset, Type &Type) const;
  bool stepsBackFromArray();
  bool follow(const Use &U, int64_t Offset);
  void advance(const GEPOperator &GEP, int64_t Offset);
  bool lend(const CallBase &Call, const Use &U, int64_t Offset);
  void access(const Instruction &I, int64_t Offset,
              std::optional<uint64_t> Size, bool Writes);

  CellIndex &Index;
  Program &P;
  const GlobalVariable &G;
  SetVector<Pointer> Pointers;
  /// Where the member arrays begin and end, and where the structs begin.
  SmallVector<std::pair<int64_t, int64_t>> Arrays;
  SmallVector<int64_t> Structs;
};
} // namespace

/// Adds the cells of the part \p Name. Elements and bit-fields are none.
void AddressWalker::split(const SourceType &Type, const std::string &Name,
                          uint64_t Offset) {
  constexpr size_t MaxCells = 64;
  auto Start = static_cast<int64_t>(Offset);
  if (Type.Kind == SourceType::Array) {
    Arrays.emplace_back(Start, Start + Type.Bits / 8);
  } else if (Type.Kind == SourceType::Record && !Type.IsContainer) {
    Structs.push_back(Start);
    // The members of a union start at one place.
    for (auto [Last, Next] : zip(Type.Fields, drop_begin(Type.Fields)))
      if (Last.BitOffset == Next.BitOffset)
        return;
    for (const SourceType::Field &Field : Type.Fields)
      if (Field.Type && !Field.BitWidth)
        split(*Field.Type, Field.Name.empty() ? Name : Name + "." + Field.Name,
              Offset + Field.BitOffset / 8);
  } else if (is_contained({SourceType::Bool, SourceType::Integer,
                           SourceType::Enum, SourceType::Pointer},
                          Type.Kind) &&
             Type.Bits >= 8 && Type.Bits <= 64 && Cells.size() != MaxCells) {
    Cells.push_back({&G, nullptr, Name, Offset,
                     static_cast<unsigned>(Type.Bits), Type.IsSigned,
                     Type.Kind == SourceType::Pointer});
  }
}

/// Whether an array of type \p Type at \p Offset is a member array, or a part
/// of one. A cast can make any bytes look like an array.
bool AddressWalker::isMemberArray(int64_t Offset, Type &Type) const {
  if (Offset == Anywhere || !Type.isArrayTy())
    return false;
  auto Size = static_cast<int64_t>(P.layout().getTypeAllocSize(&Type));
  return any_of(Arrays, [&](auto Array) {
    return Array.first <= Offset && Offset + Size <= Array.second;
  });
}

/// Whether the module may get from a member array back to a struct around it.
bool AddressWalker::stepsBackFromArray() {
  return any_of(Arrays, [&](auto Array) {
    return any_of(Structs, [&](int64_t Start) {
      return Start < Array.first && Index.stepsBackBy(Array.first - Start);
    });
  });
}

void AddressWalker::access(const Instruction &I, int64_t Offset,
                           std::optional<uint64_t> Size, bool Writes) {
  for (Cell &C : Cells) {
    auto Start = static_cast<int64_t>(C.Offset);
    if (Offset != Anywhere &&
        (Offset >= Start + C.Bits / 8 ||
         (Size && Start >= Offset && C.Offset - Offset >= *Size)))
      continue;
    (Writes ? C.Stores : C.Loads).insert(&I);
    C.IsShared |= I.isVolatile() || I.isAtomic();
  }
}

/// A pointer into a member array is not followed. To leave the array is a
/// failure of its own.
void AddressWalker::advance(const GEPOperator &GEP, int64_t Offset) {
  if (GEP.getNumIndices() > 1 &&
      isMemberArray(Offset, *GEP.getSourceElementType()))
    return;
  APInt Distance(P.layout().getIndexTypeSizeInBits(GEP.getType()), 0);
  bool IsKnown = Offset != Anywhere &&
                 GEP.accumulateConstantOffset(P.layout(), Distance) &&
                 Distance.isIntN(31) && Offset < INT32_MAX;
  Offset = IsKnown ? Offset + Distance.getSExtValue() : Anywhere;
  if (!isMemberArray(Offset, *GEP.getResultElementType()))
    Pointers.insert({&GEP, Offset});
}

bool AddressWalker::lend(const CallBase &Call, const Use &U, int64_t Offset) {
  if (!Call.isArgOperand(&U))
    return false;
  unsigned ArgNo = Call.getArgOperandNo(&U);
  if (const auto *Bytes = dyn_cast<MemIntrinsic>(&Call)) {
    const auto *Length = dyn_cast<ConstantInt>(Bytes->getLength());
    access(Call, Offset,
           Length ? std::optional(Length->getLimitedValue()) : std::nullopt,
           ArgNo == 0);
    return true;
  }
  if (Call.getIntrinsicID() == Intrinsic::threadlocal_address) {
    Pointers.insert({&Call, Offset});
    return true;
  }
  const Function *Callee = Program::callee(Call);
  if (Call.isByValArgument(ArgNo) ||
      (Callee && Callee->hasFnAttribute(UncheckedAssertAttribute))) {
    access(Call, Offset, std::nullopt, /*Writes=*/false);
    return true;
  }
  if (!Callee || Callee->isDeclaration() || P.body(*Callee) != Callee ||
      !Program::fits(Call, *Callee) || ArgNo >= Callee->arg_size())
    return false;
  Borrowers.insert(Callee);
  Pointers.insert({Callee->getArg(ArgNo), Offset});
  return true;
}

/// Returns whether \p U keeps the address in view.
bool AddressWalker::follow(const Use &U, int64_t Offset) {
  const User *By = U.getUser();
  if (const auto *GEP = dyn_cast<GEPOperator>(By)) {
    advance(*GEP, Offset);
    return true;
  }
  if (const auto *Call = dyn_cast<CallBase>(By))
    return lend(*Call, U, Offset);
  bool Writes = isa<StoreInst>(By);
  if (!isa<LoadInst>(By) &&
      !(Writes && U.getOperandNo() == StoreInst::getPointerOperandIndex()))
    return isa<ICmpInst>(By);
  TypeSize Size = P.layout().getTypeStoreSize(getLoadStoreType(By));
  access(*cast<Instruction>(By), Offset,
         Size.isScalable() ? std::nullopt : std::optional(Size.getFixedValue()),
         Writes);
  return true;
}

bool AddressWalker::walk() {
  constexpr size_t MaxPointers = 20'000;
  if (!G.hasLocalLinkage() || G.isConstant() || G.hasSection() ||
      G.getParent() != &P.module() || !G.hasDefinitiveInitializer() ||
      G.getValueType()->isArrayTy())
    return false;
  if (SourceVariable Source = P.host().variable(G); Source.Type)
    split(*Source.Type, Source.Name, 0);
  Pointers.insert({&G, 0});
  for (size_t Next = 0; Next != Pointers.size() && !Cells.empty(); ++Next) {
    auto [Address, Offset] = Pointers[Next];
    if (Next == MaxPointers || !all_of(Address->uses(), [&](const Use &U) {
          return follow(U, Offset);
        }))
      return false;
  }
  return Cells.empty() || !stepsBackFromArray();
}

bool CellIndex::stepsBackBy(int64_t Bytes) {
  auto IsField = [](const User *U) {
    const auto *Field = dyn_cast<GetElementPtrInst>(U);
    return Field && Field->getSourceElementType()->isStructTy();
  };
  if (!std::exchange(HasStepsBack, true))
    for (const Function &F : P.module())
      for (const Instruction &I : instructions(F))
        if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I);
            GEP && GEP->getSourceElementType()->isIntegerTy(8) &&
            GEP->hasIndices() && any_of(GEP->users(), IsField))
          if (const auto *By = dyn_cast<ConstantInt>(GEP->getOperand(1));
              By && By->isNegative() && By->getValue().isSignedIntN(32))
            StepsBack.insert(-By->getSExtValue());
  return StepsBack.contains(Bytes);
}

ArrayRef<Cell *> CellIndex::of(const GlobalVariable &G) {
  auto [Entry, IsNew] = Statics.try_emplace(&G);
  if (AddressWalker Uses(*this, G); IsNew && Uses.walk()) {
    for (Cell &C : Uses.Cells)
      Entry->second.push_back(add(std::move(C)));
    for (const Function *F : Uses.Borrowers)
      Borrowers.insert({F, &G});
  }
  return Entry->second;
}

const Cell *CellIndex::at(const GlobalVariable &G, uint64_t Offset,
                          unsigned Bits) {
  for (const Cell *C : of(G))
    if (C->Offset == Offset && C->Bits == Bits)
      return C;
  return nullptr;
}

std::optional<APInt> refute::initialValue(Program &P, const Cell &C) {
  LLVMContext &Context = C.Variable->getContext();
  Type *As = C.IsPointer ? static_cast<Type *>(PointerType::getUnqual(Context))
                         : IntegerType::get(Context, C.Bits);
  const Constant *First =
      constantAt(*C.Variable->getInitializer(), C.Offset, As, P.layout());
  if (const auto *Number = dyn_cast_or_null<ConstantInt>(First))
    return Number->getValue();
  const auto *Target =
      First ? dyn_cast<GlobalValue>(First->stripInBoundsOffsets()) : nullptr;
  if (isa_and_present<ConstantPointerNull>(First) ||
      (Target && !Target->hasExternalWeakLinkage()))
    return APInt(C.Bits, Target != nullptr);
  return std::nullopt;
}

//===- ObligationCensus.cpp - Where a function could fail -----------------===//

#include "refute/Census/ObligationCensus.h"
#include "ValidityCollector.h"
#include "refute/Basic/Containers.h"
#include "refute/Census/AddressPath.h"
#include "refute/Census/Annotation.h"
#include "refute/Census/Poison.h"
#include "refute/Census/Program.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace refute;

AnalysisKey ObligationCensus::Key;

/// Whether \p V is a constant whose every lane satisfies \p Holds.
static bool isConstantWhere(const Value *V,
                            function_ref<bool(const APInt &)> Holds) {
  const auto *C = dyn_cast<Constant>(V);
  return C && !C->containsUndefOrPoisonElement() &&
         match(V, m_CheckedInt(Holds));
}

static bool isConstantBelow(const Value *V, uint64_t Limit) {
  return isConstantWhere(V, [&](const APInt &N) { return N.ult(Limit); });
}

static bool cannotOverflow(const BinaryOperator &I) {
  const APInt *A, *B;
  if (!match(&I, m_BinOp(m_APInt(A), m_APInt(B))))
    return false;
  bool Overflows;
  if (I.getOpcode() == Instruction::Add)
    (void)A->sadd_ov(*B, Overflows);
  else if (I.getOpcode() == Instruction::Sub)
    (void)A->ssub_ov(*B, Overflows);
  else
    (void)A->smul_ov(*B, Overflows);
  return !Overflows;
}

/// Whether \p I uses poison for something other than a value yet to be filled
/// in, or one that arrives along an edge that is never taken.
static bool usesFoldedPoison(const Instruction &I) {
  return any_of(I.operands(), [&](const Use &U) {
    if (!isa<PoisonValue>(U) || isa<ShuffleVectorInst>(I))
      return false;
    if (const auto *Phi = dyn_cast<PHINode>(&I)) {
      const BasicBlock *From = Phi->getIncomingBlock(U);
      return From->isEntryBlock() || !pred_empty(From);
    }
    return U.getOperandNo() != 0 || !isa<InsertValueInst, InsertElementInst>(I);
  });
}

/// Whether all that \p F can do in the end is to abort or trap. \p Depth limits
/// the wrappers that are looked through.
static bool alwaysAborts(Program &P, const Function &F, unsigned Depth = 3) {
  if (const LibraryModel *Model = P.model(F))
    return Model->has(Primitive::Abort) || Model->has(Primitive::FailAssert);
  // A stored body that has not been read yet is empty too.
  if (F.empty())
    return F.getIntrinsicID() == Intrinsic::trap;
  if (Depth == 0 || F.isInterposable() ||
      isa<ReturnInst>(F.back().getTerminator()))
    return false;

  bool Ends = false;
  for (const BasicBlock &Block : F) {
    if (!succ_empty(&Block) || isa<ResumeInst>(Block.back()))
      continue;
    const auto *Last = dyn_cast_or_null<CallInst>(Block.back().getPrevNode());
    const Function *Callee = Last ? Program::callee(*Last) : nullptr;
    if (!isa<UnreachableInst>(Block.back()) || !Callee ||
        !alwaysAborts(P, *Callee, Depth - 1))
      return false;
    Ends = true;
  }
  return Ends;
}

static bool endsAssert(Program &P, const CallBase &Call, const Function &Callee,
                       const LibraryModel *Model) {
  if (Model && !Model->has(Primitive::Abort))
    return Model->has(Primitive::FailAssert);
  bool Aborts = alwaysAborts(P, Callee);
  return (Aborts || Call.doesNotReturn()) &&
         P.host(Call).isAssert(Call, Aborts);
}

namespace {

class Collector : public InstVisitor<Collector> {
public:
  Collector(Program &P, std::vector<Obligation> &Found) : P(P), Found(Found) {}

  void collect(BasicBlock &Block);

  void visitBinaryOperator(BinaryOperator &I);
  void visitGetElementPtrInst(GetElementPtrInst &GEP);
  void visitFPToSIInst(FPToSIInst &I) { conversion(I); }
  void visitFPToUIInst(FPToUIInst &I) { conversion(I); }
  void visitCallBase(CallBase &Call);
  void visitIntrinsicInst(IntrinsicInst &Call);
  void visitReturnInst(ReturnInst &Return);
  void visitLoadInst(LoadInst &I) { access(I.getOperand(0), I.getType()); }
  void visitStoreInst(StoreInst &I) {
    access(I.getPointerOperand(), I.getValueOperand()->getType());
  }
  void visitAtomicRMWInst(AtomicRMWInst &I) {
    access(I.getPointerOperand(), I.getType());
  }
  void visitAtomicCmpXchgInst(AtomicCmpXchgInst &I) {
    access(I.getPointerOperand(), I.getCompareOperand()->getType());
  }
  void visitExtractElementInst(ExtractElementInst &I) { lane(I.getOperand(1)); }
  void visitInsertElementInst(InsertElementInst &I) { lane(I.getOperand(2)); }

private:
  Obligation &add(Obligation::ShapeType Shape, Check Kind,
                  const Value *Operand = nullptr);
  void division(const BinaryOperator &I);
  void floatDivision(const Value *Divisor);
  void conversion(const CastInst &I) {
    add(Obligation::Conversion, Check::Overflow, I.getOperand(0));
  }
  void shift(const BinaryOperator &I);
  void shiftCount(const Value *Count);
  void lane(const Value *Index);
  void subscript(const AddressPath::Subscript &S, uint64_t Limit);
  void useElements(const AddressPath &Path, bool MayBeLonger);
  void bindReference(const Value *Pointer);
  void access(const Value *Pointer, Type *Accessed);
  void access(const Value *Pointer, uint64_t Size, const Value *Length);
  void transfer(const Value *Pointer, const Value *Length);
  void library(const CallBase &Call, const LibraryModel &Model);
  void libraryAccess(const CallBase &Call, const ModelStep &User,
                     unsigned Operand);

  Program &P;
  std::vector<Obligation> &Found;
  ValidityCollector Validity{P, Found};
  const Instruction *At = nullptr;
  /// For each index: the position of the obligation that its address makes in
  /// this block, and the last block that used the element.
  SmallDenseMap<const Use *, size_t, 8> Addressed;
  DenseMap<const Use *, const BasicBlock *> Used;
};

} // namespace

void Collector::collect(BasicBlock &Block) {
  size_t First = Found.size();
  for (Instruction &I : Block) {
    At = &I;
    if (usesFoldedPoison(I))
      add(Obligation::Folded, Check::DivZero).IsSilent = true;
    size_t Before = Found.size();
    Validity.collect(I);
    visit(I);
    if (Found.size() != Before && !I.isIntDivRem() &&
        !I.mayReadOrWriteMemory() && !I.getType()->isVoidTy() &&
        mayBeSpeculated(I))
      for (Obligation &O : drop_begin(Found, Before))
        O.IsSilent = O.IsSpeculative = true;
    if (Annotation::cannotFail(I))
      for (Obligation &O : drop_begin(Found, Before))
        O.IsSilent |= O.Shape != Obligation::Assertion;
  }
  // A replay carries out a release as it checks it.
  bool IsTrusted = Block.getParent()->hasFnAttribute(TrustedAttribute);
  auto IsWithdrawn = [&](const Obligation &O) {
    return !O.At || (IsTrusted && O.Shape != Obligation::Release &&
                     O.Shape != Obligation::Index &&
                     O.Shape != Obligation::Precondition);
  };
  Found.erase(std::remove_if(Found.begin() + First, Found.end(), IsWithdrawn),
              Found.end());
  Addressed.clear();
}

Obligation &Collector::add(Obligation::ShapeType Shape, Check Kind,
                           const Value *Operand) {
  return Found.emplace_back(Obligation{
      .Shape = Shape, .Kind = Kind, .At = At, .Site = At, .Operand = Operand});
}

void Collector::visitBinaryOperator(BinaryOperator &I) {
  if (I.isIntDivRem())
    division(I);
  else if (I.isShift())
    shift(I);
  else if (I.getOpcode() == Instruction::FDiv)
    floatDivision(I.getOperand(1));
  else if (isa<OverflowingBinaryOperator>(I) && I.hasNoSignedWrap())
    add(Obligation::Arithmetic, Check::Overflow).IsTrivial = cannotOverflow(I);
}

void Collector::division(const BinaryOperator &I) {
  const Value *Dividend = I.getOperand(0), *Divisor = I.getOperand(1);
  // The difference of two pointers is divided by the size of an element.
  bool IsDistance = match(
      &I, m_Exact(m_SDiv(m_Sub(m_PtrToInt(m_Value()), m_Value()), m_Value())));
  add(Obligation::Divisor, Check::DivZero, Divisor).IsTrivial =
      IsDistance ||
      isConstantWhere(Divisor, [](const APInt &N) { return !N.isZero(); });
  if (I.getOpcode() != Instruction::SDiv && I.getOpcode() != Instruction::SRem)
    return;

  Obligation &O = add(Obligation::Quotient, Check::DivOverflow, Divisor);
  O.Extra = Dividend;
  O.IsTrivial =
      IsDistance ||
      isConstantWhere(Divisor, [](const APInt &N) { return !N.isAllOnes(); }) ||
      isConstantWhere(Dividend,
                      [](const APInt &N) { return !N.isMinSignedValue(); });
}

void Collector::floatDivision(const Value *Divisor) {
  add(Obligation::FloatDivisor, Check::FloatDivZero, Divisor).IsTrivial =
      match(Divisor, m_NonZeroFP());
}

void Collector::shiftCount(const Value *Count) {
  Obligation &O = add(Obligation::ShiftCount, Check::Shift, Count);
  O.Limit = At->getType()->getScalarSizeInBits();
  O.IsTrivial = isConstantBelow(Count, O.Limit);
}

/// `x << wide` and `x << (int)wide` differ only in the name and the location of
/// the truncation. Where neither tells, the wide count only rules out a proof.
void Collector::shift(const BinaryOperator &I) {
  const auto *Narrowed = dyn_cast<TruncInst>(I.getOperand(1));
  if (!Narrowed || Narrowed != I.getPrevNode() || !Narrowed->hasOneUse() ||
      Narrowed->getDebugLoc() != I.getDebugLoc() ||
      (Narrowed->hasName() && !Narrowed->getName().starts_with("sh_prom")))
    return shiftCount(I.getOperand(1));

  bool IsImplicit =
      Narrowed->hasName() || (I.getDebugLoc() && I.getDebugLoc().getCol() &&
                              !P.host(I).site(I, Check::Shift).InMacro);
  if (!IsImplicit)
    shiftCount(Narrowed);
  shiftCount(Narrowed->getOperand(0));
  Found.back().IsSilent = !IsImplicit;
}

void Collector::lane(const Value *Index) {
  auto *Vector = dyn_cast<FixedVectorType>(At->getOperand(0)->getType());
  if (!Vector || isConstantBelow(Index, Vector->getNumElements()))
    return;
  add(Obligation::Subscript, Check::Bounds, Index).Limit =
      Vector->getNumElements();
}

void Collector::subscript(const AddressPath::Subscript &S, uint64_t Limit) {
  Obligation &O = add(Obligation::Subscript, Check::Bounds, *S.Index);
  if (const auto *Site = dyn_cast<Instruction>(S.Site))
    O.Site = Site;
  O.Extra = S.Start;
  O.Limit = Limit;
  O.IsSilent = S.MayBeLonger;
  O.MayBeLonger = S.MayBeLonger && !isa<GetElementPtrInst>(At);
  O.IsTrivial = !S.Start && isConstantWhere(*S.Index, [&](const APInt &N) {
    return N.isNonNegative() && N.ult(Limit);
  });
}

/// An address may lie one past the end. Code often forms `array + n` before it
/// tests `n`, which is undefined but not worth a warning.
void Collector::visitGetElementPtrInst(GetElementPtrInst &GEP) {
  if (GEP.getType()->isVectorTy() || GEP.hasAllZeroIndices() ||
      (GEP.getSourceElementType()->isStructTy() && GEP.getNumIndices() == 2 &&
       GEP.hasAllConstantIndices()))
    return;
  AddressPath Path(GEP, P.layout());
  for (const AddressPath::Subscript &S : Path.subscripts()) {
    if (S.Index->getUser() != &GEP)
      continue;
    Addressed[S.Index] = Found.size();
    subscript(S, S.Length + 1);
    Found.back().IsSilent |= S.IsArithmetic;
  }
}

/// The elements on \p Path must exist. If the address was formed in this block,
/// that takes the place of its weaker obligation.
void Collector::useElements(const AddressPath &Path, bool MayBeLonger) {
  for (const AddressPath::Subscript &S : Path.subscripts()) {
    if (S.MayBeLonger != MayBeLonger)
      continue;
    const BasicBlock *&Last = Used[S.Index];
    const auto *Site = dyn_cast<Instruction>(S.Site);
    if (Last == At->getParent() || (Site && Last == Site->getParent()))
      continue;
    Last = At->getParent();
    if (auto Weaker = Addressed.find(S.Index); Weaker != Addressed.end())
      Found[Weaker->second].At = nullptr;
    subscript(S, S.Length);
  }
}

void Collector::bindReference(const Value *Pointer) {
  if (!isa<GEPOperator>(Pointer))
    return;
  AddressPath Path(*Pointer, P.layout());
  useElements(Path, /*MayBeLonger=*/false);
  useElements(Path, /*MayBeLonger=*/true);
}

/// Whether \p Root is null or a fixed address, such as that of a device.
static bool isInNoObject(const Value &Root) {
  return isa<ConstantData>(Root) || match(&Root, m_IntToPtr(m_ConstantInt()));
}

void Collector::access(const Value *Pointer, uint64_t Size,
                       const Value *Length) {
  AddressPath Path(*Pointer, P.layout());
  if (!Length)
    useElements(Path, /*MayBeLonger=*/false);
  if (!isInNoObject(Path.root()) && (Length || !isInElement(*Pointer, Size)) &&
      (Length || !Path.staysInVariable(Size) ||
       (isa<CallBase>(At) && !Path.subscripts().empty()))) {
    Obligation &O = add(Obligation::Access, Check::Bounds, Pointer);
    O.Limit = Size;
    O.Extra = Length;
    // The subscripts keep a single element inside its array.
    if (Path.subscripts().empty() || isa<CallBase>(At))
      O.Source = sourceOf(*Pointer, P.layout());
    if (Path.lastIndexing() && !isa<CallBase>(At))
      O.Site = Path.lastIndexing();
  }
  // These are silent, so they come last and hide no warning.
  if (!Length)
    useElements(Path, /*MayBeLonger=*/true);
}

void Collector::access(const Value *Pointer, Type *Accessed) {
  access(Pointer, P.layout().getTypeStoreSize(Accessed).getKnownMinValue(),
         nullptr);
}

void Collector::transfer(const Value *Pointer, const Value *Length) {
  const auto *Fixed = dyn_cast<ConstantInt>(Length);
  if (!Fixed)
    access(Pointer, 0, Length);
  else if (!Fixed->isZero())
    access(Pointer, Fixed->getLimitedValue(), nullptr);
}

void Collector::visitIntrinsicInst(IntrinsicInst &Call) {
  if (const auto *Memory = dyn_cast<MemIntrinsic>(&Call)) {
    if (const auto *Copy = dyn_cast<MemTransferInst>(Memory))
      transfer(Copy->getRawSource(), Copy->getLength());
    transfer(Memory->getRawDest(), Memory->getLength());
  } else if (match(&Call, m_Intrinsic<Intrinsic::abs>(m_Value(), m_One()))) {
    add(Obligation::Arithmetic, Check::Overflow);
  } else if (Call.getIntrinsicID() ==
             Intrinsic::experimental_constrained_fdiv) {
    floatDivision(Call.getArgOperand(1));
  } else if (is_contained({Intrinsic::sdiv_fix, Intrinsic::udiv_fix,
                           Intrinsic::sdiv_fix_sat, Intrinsic::udiv_fix_sat},
                          Call.getIntrinsicID())) {
    add(Obligation::Folded, Check::DivZero).IsSilent = true;
  } else if (Call.getIntrinsicID() == Intrinsic::trap) {
    visitCallBase(Call);
  }
}

/// The obligation of the Bytes that are an operand of \p User.
void Collector::libraryAccess(const CallBase &Call, const ModelStep &User,
                              unsigned Operand) {
  const ModelStep &Bytes = User[Operand], &Start = Bytes.start(),
                  &Count = Bytes[1];
  if (Start.Op != Primitive::Argument)
    return;
  const Value *Pointer = Call.getArgOperand(Start.Value);
  bool Reads = User.Op == Primitive::Read || User.Op == Primitive::MayRead ||
               Operand == 1;
  bool IsText = Reads && Count.contains(Primitive::Length);
  StringRef Literal;
  if (isa<ConstantData>(Pointer) ||
      (IsText && getConstantStringInfo(Pointer, Literal, /*TrimAtNul=*/false) &&
       Literal.contains('\0')))
    return;
  Obligation &O = add(Obligation::Access, Check::Bounds, Pointer);
  O.InModel = &Bytes;
  O.IsText = IsText;
  O.IsSilent = User.Op == Primitive::MayRead;
  O.Source = sourceOf(*Pointer, P.layout());
  // The scanner of effects goes by these.
  if (&Bytes[0] == &Start && Count.Op == Primitive::Number)
    O.Limit = Count.Value;
  else if (&Bytes[0] == &Start && Count.Op == Primitive::Argument)
    O.Extra = Call.getArgOperand(Count.Value);
}

void Collector::library(const CallBase &Call, const LibraryModel &Model) {
  SmallPtrSet<const ModelStep *, 4> Listed;
  for (const ModelStep &S : Model.steps()) {
    if (S.Op == Primitive::Divisor) {
      Obligation &O = add(Obligation::Divisor, Check::DivZero,
                          Call.getArgOperand(S[0].Value));
      O.IsTrivial = isConstantWhere(O.Operand,
                                    [](const APInt &N) { return !N.isZero(); });
    }
    if (S.Op == Primitive::Index)
      add(Obligation::Index, Check::Bounds, Call.getArgOperand(S[0].Value))
          .Extra = Call.getArgOperand(S[1].Value);
    if (S.Op == Primitive::Requires)
      add(Obligation::Precondition, Check::Require,
          Call.getArgOperand(S[0].Value));
    for (auto [Index, Operand] : enumerate(S.Operands))
      if (Operand->Op == Primitive::Bytes && Listed.insert(Operand).second)
        libraryAccess(Call, S, Index);
  }
}

void Collector::visitCallBase(CallBase &Call) {
  for (const Use &Argument : Call.args()) {
    unsigned ArgNo = Call.getArgOperandNo(&Argument);
    if (isa<GEPOperator>(Argument) &&
        (Call.getParamDereferenceableBytes(ArgNo) ||
         Call.isByValArgument(ArgNo)))
      bindReference(Argument);
  }

  const Function *Callee = Program::callee(Call);
  if (!Callee)
    return;
  const LibraryModel *Model = P.model(Call, *Callee);
  if (Model)
    library(Call, *Model);
  if (endsAssert(P, Call, *Callee, Model))
    add(Obligation::Assertion, Check::Assert);
}

void Collector::visitReturnInst(ReturnInst &Return) {
  if (!Return.getFunction()->getAttributes().getRetDereferenceableBytes())
    return;
  // This is how an empty `std::array` gives an element.
  if (isa<ConstantPointerNull>(Return.getReturnValue()))
    add(Obligation::Folded, Check::Bounds).IsSilent = true;
  bindReference(Return.getReturnValue());
}

StringRef Obligation::condition() const {
  StringRef Text;
  getConstantStringInfo(cast<CallBase>(At)->getArgOperand(1), Text);
  return Text;
}

Census ObligationCensus::run(Function &F, FunctionAnalysisManager &) {
  Census Result;
  Collector Walk(ProgramOf(), Result.Obligations);
  for (BasicBlock &Block : F) {
    unsigned First = Result.Obligations.size();
    Walk.collect(Block);
    if (unsigned Count = Result.Obligations.size() - First)
      Result.Blocks[&Block] = {First, Count};
  }
  Result.Obligations.shrink_to_fit();
  for (const Obligation &O : Result.Obligations)
    if (O.InModel)
      Result.Steps[{O.At, O.InModel}].push_back(&O);
  return Result;
}

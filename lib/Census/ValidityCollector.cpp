//===- ValidityCollector.cpp - Uses of pointers and values ----------------===//

#include "ValidityCollector.h"
#include "refute/Basic/Host.h"
#include "refute/Census/Program.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace refute;

static bool isLowAddress(const Value &Pointer) {
  uint64_t Address;
  return match(&Pointer, m_IntToPtr(m_ConstantInt(Address))) &&
         Address < NullPageBytes;
}

Obligation &ValidityCollector::add(Obligation::ShapeType Shape,
                                   const Value &Operand) {
  Check Kind = Shape == Obligation::Dereference ? Check::Null
               : Shape == Obligation::Use       ? Check::Uninit
                                                : Check::Lifetime;
  auto IsNullTest = [](const User *U) {
    return isa<ICmpInst>(U) && isa<ConstantPointerNull>(U->getOperand(1));
  };
  bool IsTested = Kind == Check::Null && isa<Argument, CallBase>(Operand) &&
                  any_of(Operand.users(), IsNullTest) &&
                  P.host(*At).role(*At->getFunction()) != FunctionRole::Library;
  return Found.emplace_back(
      Obligation{.Shape = Shape,
                 .Kind = Kind,
                 .IsSilent = Kind == Check::Null && isLowAddress(Operand),
                 .IsTested = IsTested,
                 .IsOnParameter =
                     isa<Argument>(Operand) && !IsTested &&
                     (Kind != Check::Lifetime || !HandedOn.contains(&Operand)),
                 .At = At,
                 .Site = At,
                 .Operand = &Operand,
                 .Extra = Count});
}

/// Whether no obligation just before says the same.
bool ValidityCollector::isFirst(Obligation::ShapeType Shape,
                                const Value &Operand) {
  bool IsTimeless = Shape != Obligation::Liveness;
  std::pair Now(At->getParent(), IsTimeless ? 0 : Stretch);
  auto &Last = Checked[{Shape, &Operand}];
  if (Last == Now || (IsTimeless && Last.first && Last.first->isEntryBlock()))
    return false;
  if (!Count)
    Last = Now;
  return true;
}

static bool mayBeUnset(const Value &V) {
  return !isa<AllocaInst, PoisonValue>(V) &&
         (!isa<Constant>(V) || isa<UndefValue>(V)) &&
         V.getType()->isSingleValueType() && !V.getType()->isVectorTy();
}

void ValidityCollector::use(const Value &V) {
  if (mayBeUnset(V) && isFirst(Obligation::Use, V))
    add(Obligation::Use, V);
}

/// What \p Pointer is computed from by arithmetic alone.
static const Value &startOf(const Value &Pointer) {
  constexpr unsigned MaxSteps = 16;
  const Value *Start = &Pointer;
  for (unsigned I = 0; I != MaxSteps && isa<GEPOperator>(Start); ++I)
    Start = cast<GEPOperator>(Start)->getPointerOperand();
  return *Start;
}

static bool mayBeNull(const Value &Start, const Instruction &At) {
  if (NullPointerIsDefined(At.getFunction(),
                           Start.getType()->getPointerAddressSpace()))
    return false;
  // A volatile access at zero is meant: to crash, or to reach a device.
  if (isa<Constant>(Start))
    return (isa<ConstantPointerNull>(Start) || isLowAddress(Start)) &&
           !At.isVolatile();
  const auto *Parameter = dyn_cast<Argument>(&Start);
  return !isa<AllocaInst>(Start) &&
         !(Parameter && (Parameter->hasNonNullAttr() ||
                         Parameter->hasPointeeInMemoryValueAttr()));
}

static bool mayHaveEnded(const Value &Start) {
  // Variables with a scope are few, and most modules have none.
  if (const auto *Local = dyn_cast<AllocaInst>(&Start))
    return !Local->isStaticAlloca() ||
           (Intrinsic::getDeclarationIfExists(
                const_cast<Module *>(Local->getModule()),
                Intrinsic::lifetime_end, Local->getType()) &&
            any_of(Local->users(), [](const User *U) {
              return match(U, m_Intrinsic<Intrinsic::lifetime_end>());
            }));
  return !isa<Constant>(Start);
}

void ValidityCollector::needObject(const Value &Pointer) {
  const Value &Start = startOf(Pointer);
  if (mayBeNull(Start, *At) && isFirst(Obligation::Dereference, Start))
    add(Obligation::Dereference, Start);
}

void ValidityCollector::dereference(const Value &Pointer) {
  const Value &Start = startOf(Pointer);
  use(Start);
  needObject(Start);
  if (isFirst(Obligation::Liveness, Start) && mayHaveEnded(Start))
    add(Obligation::Liveness, Start);
}

/// \p Step is a Handle or some Bytes.
void ValidityCollector::libraryPointer(const CallBase &Call,
                                       const ModelStep &Step, bool IsRead) {
  const ModelStep &Given = Step[0].start();
  if (Given.Op != Primitive::Argument)
    return;
  const Value &Start = startOf(*Call.getArgOperand(Given.Value));
  if (mayBeNull(Start, Call))
    add(Obligation::Dereference, Start).InModel = &Step;
  if (mayHaveEnded(Start))
    add(Obligation::Liveness, Start).InModel = &Step;
  if (IsRead && !isa<Constant>(Start))
    add(Obligation::Use, *Call.getArgOperand(Given.Value)).InModel = &Step;
}

void ValidityCollector::library(const CallBase &Call,
                                const LibraryModel &Model) {
  SmallPtrSet<const ModelStep *, 4> Listed;
  for (const ModelStep &S : Model.steps()) {
    if (S.Op == Primitive::Release)
      add(Obligation::Release, *Call.getArgOperand(S[0].Value)).InModel = &S;
    if (S.Op == Primitive::Handle)
      libraryPointer(Call, S, /*IsRead=*/false);
    // A copy looks at nothing, unless it has to find the end of a text.
    for (auto [Index, Bytes] : enumerate(S.Operands))
      if (Bytes->Op == Primitive::Bytes && Listed.insert(Bytes).second)
        libraryPointer(Call, *Bytes,
                       S.Op == Primitive::Read ||
                           ((S.Op == Primitive::MayRead || Index == 1) &&
                            Bytes->contains(Primitive::Length)));
  }
  // The C libraries print a null string as "(null)".
  if (const ModelStep *Prints = Model.find(Primitive::Prints))
    for (Obligation &O : reverse(Found)) {
      if (O.At != &Call)
        break;
      O.IsSilent |= O.Shape == Obligation::Dereference &&
                    any_of(Prints->Operands, [&](const ModelStep *Read) {
                      return Read->Operands[0] == O.InModel;
                    });
    }
}

void ValidityCollector::call(const CallBase &Call) {
  const Function *Callee = Program::callee(Call);
  if (Call.isInlineAsm() ||
      (Callee && (Callee->hasFnAttribute(UncheckedAssertAttribute) ||
                  Callee->getName().starts_with("__refute_"))))
    return;
  if (!Callee) {
    use(*Call.getCalledOperand());
    needObject(*Call.getCalledOperand());
  }
  const LibraryModel *Model = Callee ? P.model(Call, *Callee) : nullptr;
  bool MayBeUnknown = !Model && Callee && Callee->isDeclaration();
  // An address that is only printed need not be valid.
  bool PrintsAddress =
      MayBeUnknown && Callee->isVarArg() &&
      any_of(Call.args(), [](const Value *Given) {
        StringRef Format;
        return getConstantStringInfo(Given, Format) && Format.contains("%p");
      });
  for (auto [ArgNo, Given] : enumerate(Call.args())) {
    const Value &Start = startOf(*Given);
    bool IsPointer = Given->getType()->isPointerTy();
    if (!Model && IsPointer && Call.paramHasAttr(ArgNo, Attribute::NonNull))
      needObject(Start);
    size_t First = Found.size();
    // The pieces of a struct have no such attribute.
    if ((Model || MayBeUnknown) &&
        Call.paramHasAttr(ArgNo, Attribute::NoUndef) && mayBeUnset(Start))
      add(Obligation::Use, Start);
    if (MayBeUnknown && IsPointer && !PrintsAddress && mayHaveEnded(Start))
      add(Obligation::Liveness, Start);
    for (Obligation &O : drop_begin(Found, First))
      O.IsOnArgument = MayBeUnknown;
  }
  if (Model)
    library(Call, *Model);
}

/// Whether \p Returned may be a small struct, which is returned as a number
/// with its padding.
static bool mayBeStruct(Program &P, const Function &F, const Value &Returned) {
  const auto *Load = dyn_cast<LoadInst>(&Returned);
  if (!Load || !isa<AllocaInst>(startOf(*Load->getPointerOperand())) ||
      F.hasRetAttribute(Attribute::NoUndef))
    return false;
  const SourceType *Type = P.host(F).function(F).Result;
  return !Type || Type->Kind == SourceType::Record ||
         Type->Kind == SourceType::Opaque;
}

void ValidityCollector::result(const Value &Returned) {
  const Function &F = *At->getFunction();
  if (P.host(F).role(F) == FunctionRole::Library || mayBeStruct(P, F, Returned))
    return;
  size_t First = Found.size();
  const Value &Start = startOf(Returned);
  use(Start);
  if (Returned.getType()->isPointerTy() && !isa<Constant>(Start))
    add(Obligation::Liveness, Start);
  for (Obligation &O : drop_begin(Found, First)) {
    O.IsOnResult = true;
    O.IsOnParameter = false;
  }
}

/// The phi that gathers the results of the `return` statements, if each of them
/// is a plain jump to \p Block.
static const PHINode *gatheredResults(const BasicBlock &Block) {
  const auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
  const auto *Phi =
      Return ? dyn_cast_or_null<PHINode>(Return->getReturnValue()) : nullptr;
  // Each jump asks again, so a long list is not looked through.
  constexpr unsigned MaxReturns = 32;
  return Phi && Phi->getParent() == &Block &&
                 Phi->getNumIncomingValues() <= MaxReturns &&
                 std::all_of(std::next(Phi->getIterator()),
                             Return->getIterator(),
                             IsaPred<LifetimeIntrinsic>) &&
                 all_of(Phi->blocks(),
                        [](const BasicBlock *From) {
                          return isa<BranchInst>(From->back()) &&
                                 From->getSingleSuccessor();
                        })
             ? Phi
             : nullptr;
}

void ValidityCollector::collect(const Instruction &I) {
  At = &I;
  Count = nullptr;
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I)) {
    dereference(*I.getOperand(0));
  } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    dereference(*Store->getPointerOperand());
  } else if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    for (const Value *Index : GEP->indices())
      use(*Index);
  } else if (isa<SwitchInst, SelectInst>(I) ||
             (isa<BranchInst>(I) && I.getNumSuccessors() == 2)) {
    use(*I.getOperand(0));
  } else if (I.isIntDivRem()) {
    use(*I.getOperand(1));
  } else if (isa<BranchInst>(I)) {
    if (const PHINode *Results = gatheredResults(*I.getSuccessor(0)))
      result(*Results->getIncomingValueForBlock(I.getParent()));
  } else if (isa<ReturnInst>(I)) {
    if (I.getNumOperands() && !gatheredResults(*I.getParent()))
      result(*I.getOperand(0));
  } else if (const auto *Bytes = dyn_cast<MemIntrinsic>(&I)) {
    const auto *Fixed = dyn_cast<ConstantInt>(Bytes->getLength());
    if (Fixed && Fixed->isZero())
      return;
    use(*Bytes->getLength());
    Count = Fixed ? nullptr : Bytes->getLength();
    if (const auto *Copy = dyn_cast<MemTransferInst>(Bytes))
      dereference(*Copy->getRawSource());
    dereference(*Bytes->getRawDest());
  } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (!isa<IntrinsicInst>(Call))
      call(*Call);
    ++Stretch;
    HandedOn.insert_range(
        make_filter_range(Call->operand_values(), IsaPred<Argument>));
  }
}

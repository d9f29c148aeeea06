//===- Program.cpp - The code that the engine can see ---------------------===//

#include "refute/Census/Program.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/GlobalStatus.h"

using namespace llvm;
using namespace refute;

LinkedModules::~LinkedModules() = default;

Host &Program::host(const GlobalValue &G) {
  return G.getParent() == &M ? Facts : Linked->host(*G.getParent());
}

Host &Program::host(const Instruction &I) { return host(*I.getFunction()); }

static const GlobalValue &stripAliases(const GlobalValue &G) {
  const GlobalValue *Symbol = &G;
  while (isa<GlobalAlias>(Symbol) && !Symbol->isInterposable()) {
    const auto *Target = dyn_cast<GlobalValue>(
        cast<GlobalAlias>(Symbol)->getAliasee()->stripPointerCasts());
    if (!Target)
      break;
    Symbol = Target;
  }
  return *Symbol;
}

const GlobalValue &Program::definition(const GlobalValue &G) {
  const GlobalValue *Found = G.isDeclaration() ? Linked->resolve(G) : nullptr;
  return stripAliases(Found ? *Found : G);
}

const GlobalValue &Program::canonical(const GlobalValue &G) {
  const GlobalValue &Symbol = stripAliases(G);
  if (!Linked || Symbol.hasLocalLinkage() ||
      Symbol.getName().starts_with("llvm."))
    return Symbol;

  // Several modules may declare a symbol, or hold a copy of an inline one.
  const GlobalValue *&Chosen = Canonical[Symbol.getName()];
  if (!Chosen) {
    const GlobalValue *Own = M.getNamedValue(Symbol.getName());
    Chosen = &definition(Own && !Own->hasLocalLinkage() ? *Own : Symbol);
  }
  return *Chosen;
}

const LibraryModel *Program::model(const Function &F) {
  if (F.isIntrinsic())
    return nullptr;
  if (auto Known = Models.find(&F); Known != Models.end())
    return Known->second;
  const LibraryModel *Model = Library.asked(F);
  if (!Model && (Model = Library.builtin(F))) {
    const auto *Defined = dyn_cast<Function>(&canonical(F));
    if (Defined && !Defined->isDeclarationForLinker() &&
        host(*Defined).role(*Defined) != FunctionRole::Library)
      Model = nullptr;
  }
  return Models[&F] = Model && Library.isComplete(*Model) ? Model : nullptr;
}

const LibraryModel *Program::model(const CallBase &Call, const Function &F) {
  const LibraryModel *General = model(F);
  return General ? Library.forCall(*General, Call) : nullptr;
}

const Function *Program::body(const Function &F) {
  if (F.isIntrinsic() || model(F))
    return nullptr;
  const auto *Body = dyn_cast<Function>(&canonical(F));
  if (!Body || Body->isDeclaration() || Body->isInterposable() ||
      Body->hasFnAttribute(Attribute::Naked))
    return nullptr;
  return Body;
}

const Function *Program::callee(const CallBase &Call) {
  const auto *Named =
      dyn_cast<GlobalValue>(Call.getCalledOperand()->stripPointerCasts());
  return Named ? dyn_cast<Function>(&stripAliases(*Named)) : nullptr;
}

bool Program::fits(const CallBase &Call, const Function &Body) {
  if (Call.getType() != Body.getReturnType() ||
      Call.arg_size() < Body.arg_size() ||
      (Call.arg_size() > Body.arg_size() && !Body.isVarArg()))
    return false;
  return all_of(Body.args(), [&](const Argument &A) {
    unsigned ArgNo = A.getArgNo();
    return Call.getArgOperand(ArgNo)->getType() == A.getType() &&
           Call.isByValArgument(ArgNo) == A.hasByValAttr();
  });
}

static bool isNeverWritten(const GlobalVariable &G) {
  GlobalStatus Status;
  return G.hasLocalLinkage() && !G.hasSection() &&
         !GlobalStatus::analyzeGlobal(&G, Status) &&
         Status.StoredType == GlobalStatus::NotStored;
}

const Constant *Program::constantValue(const GlobalVariable &G) {
  if (!G.hasDefinitiveInitializer())
    return nullptr;
  if (G.isConstant())
    return G.getInitializer();
  auto [Entry, IsNew] = Constants.try_emplace(&G);
  if (IsNew && isNeverWritten(G))
    Entry->second = G.getInitializer();
  return Entry->second;
}

/// Whether other modules can make code run that may write to \p G.
static bool hasWriterInReach(const GlobalVariable &G) {
  SmallSetVector<const Value *, 8> Reaching;
  Reaching.insert(&G);
  for (unsigned I = 0; I != Reaching.size(); ++I) {
    const auto *F = dyn_cast<Function>(Reaching[I]);
    if (F && F->getName() != "main" &&
        (!F->hasLocalLinkage() || F->hasAddressTaken()))
      return true;
    for (const User *U : Reaching[I]->users()) {
      if (isa<GEPOperator>(U))
        Reaching.insert(U);
      else if (!isa<Instruction>(U))
        return true;
      else if (!isa<LoadInst>(U))
        Reaching.insert(cast<Instruction>(U)->getFunction());
    }
  }
  return false;
}

bool Program::startsUnchanged(const GlobalVariable &G) {
  if (!G.hasDefinitiveInitializer())
    return false;
  if (Linked && !Linked->hasConstructors())
    return true;
  auto [Known, IsNew] = StartsUnchanged.try_emplace(&G);
  if (IsNew)
    Known->second = G.getParent() == &M && (!Linked || G.hasLocalLinkage()) &&
                    !hasWriterInReach(G);
  return Known->second;
}

std::optional<uint64_t> Program::sizeOf(const Value &Object) {
  std::optional<TypeSize> Size;
  if (const auto *Local = dyn_cast<AllocaInst>(&Object)) {
    Size = Local->getAllocationSize(layout());
  } else if (const auto *A = dyn_cast<Argument>(&Object)) {
    if (A->hasByValAttr())
      Size = layout().getTypeAllocSize(A->getParamByValType());
  } else if (const auto *G = dyn_cast<GlobalVariable>(&Object)) {
    // Symbols of the linker are declared as scalars, and the variables of a
    // named section are walked as one table.
    Type *Declared = G->getValueType();
    if (Declared->isSized() && !G->hasSection() &&
        (!G->isDeclaration() || Declared->isArrayTy()))
      Size = layout().getTypeAllocSize(Declared);
  }
  if (!Size || Size->isScalable() || Size->isZero())
    return std::nullopt;
  return Size->getFixedValue();
}

static bool mayHoldAddresses(const Value &V) {
  const auto *G = dyn_cast<GlobalVariable>(&V);
  return G && G->hasInitializer() && !isa<ConstantData>(G->getInitializer());
}

ArrayRef<const Function *> Program::functionsAt(const Constant &Address) {
  // Many tables may lead to one web of others, which may hold any function.
  constexpr unsigned MaxVariables = 256;
  const Value *Object = Address.stripInBoundsConstantOffsets();
  auto [Known, IsNew] = Functions.try_emplace(Object);
  SmallSetVector<const Value *, 16> Parts;
  if (IsNew)
    Parts.insert(Object);
  for (unsigned I = 0, Variables = 0; I != Parts.size(); ++I) {
    if (const auto *F = dyn_cast<Function>(Parts[I])) {
      if (!F->isDeclaration())
        Known->second.push_back(F);
    } else if (mayHoldAddresses(*Parts[I]) && ++Variables > MaxVariables) {
      Known->second.clear();
      for (const Function &Any : *cast<GlobalVariable>(Parts[I])->getParent())
        if (!Any.isDeclaration() && Any.hasAddressTaken())
          Known->second.push_back(&Any);
      break;
    } else {
      for (const Value *Part : cast<Constant>(Parts[I])->operand_values())
        if (isa<GlobalValue, ConstantAggregate, ConstantExpr>(Part))
          Parts.insert(Part);
    }
  }
  return Known->second;
}

bool Program::allocates(const Instruction &I) {
  const auto *Call = I.getType()->isVoidTy() ? nullptr : dyn_cast<CallBase>(&I);
  const LibraryModel *Model = Call ? model(*Call) : nullptr;
  return Model && Model->has(Primitive::Allocate) &&
         host(I).role(*I.getFunction()) != FunctionRole::Library;
}

bool Program::keepsFamiliesApart(const Instruction &Allocation,
                                 const Instruction &Release) {
  auto IsReplaced = [&](const Function &F) {
    const Function *Body = is_contained({"_Znw", "_Zna", "_Zdl", "_Zda"},
                                        F.getName().take_front(4))
                               ? body(F)
                               : nullptr;
    return Body && host(*Body).role(*Body) != FunctionRole::Library;
  };
  return none_of(*Allocation.getModule(), IsReplaced) &&
         none_of(*Release.getModule(), IsReplaced);
}

const Census &Program::census(const Function &F) {
  return Analyses.getResult<ObligationCensus>(const_cast<Function &>(F));
}

bool refute::readsDevice(const LoadInst &Load) {
  if (!Load.isVolatile() || !Load.getType()->isIntegerTy())
    return false;
  const auto *Address =
      dyn_cast<Operator>(getUnderlyingObject(Load.getPointerOperand()));
  return Address && Address->getOpcode() == Instruction::IntToPtr &&
         isa<ConstantInt>(Address->getOperand(0));
}

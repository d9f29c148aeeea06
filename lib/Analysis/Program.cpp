//===- Program.cpp - The code that the engine can see ---------------------===//

#include "refute/Analysis/Program.h"
#include "refute/Analysis/ModuleResolver.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/GlobalStatus.h"

using namespace llvm;
using namespace refute;

ModuleResolver::~ModuleResolver() = default;

Host &Program::host(const GlobalValue &G) {
  return G.getParent() == &M ? Facts : Resolver->host(*G.getParent());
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
  const GlobalValue *Found = G.isDeclaration() ? Resolver->resolve(G) : nullptr;
  return stripAliases(Found ? *Found : G);
}

const GlobalValue &Program::canonical(const GlobalValue &G) {
  const GlobalValue &Symbol = stripAliases(G);
  if (!Resolver || Symbol.hasLocalLinkage() ||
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

/// The symbol of \p F, without the marks that Clang puts on assembler names and
/// on the inline wrappers of `_FORTIFY_SOURCE`.
static StringRef libraryName(const Function &F) {
  StringRef Name = GlobalValue::dropLLVMManglingEscape(F.getName());
  Name.consume_back(".inline");
  // A front end may declare one of refute's own functions under many names.
  if (Name.starts_with("__refute_"))
    Name = Name.take_front(Name.find_first_of(".:"));
  return Name;
}

/// The user may name a C++ function by its symbol or by its qualified name.
static const LibraryModel *addedModel(const ModelTable &Table, StringRef Name) {
  if (Table.empty())
    return nullptr;
  if (const LibraryModel *Model = Table.added(Name))
    return Model;
  std::unique_ptr<char, decltype(&std::free)> Plain(
      itaniumDemangle(Name, /*ParseParams=*/false), &std::free);
  return Plain ? Table.added(Plain.get()) : nullptr;
}

/// Whether the module may have a stream that writes to its own variables.
bool Program::redirectsStreams() {
  if (!RedirectsStreams)
    RedirectsStreams = any_of(M, [](const Function &F) {
      const LibraryModel *Model =
          F.isDeclaration() ? ModelTable::builtin(F.getName()) : nullptr;
      return Model && Model->Redirects;
    });
  return *RedirectsStreams;
}

const LibraryModel *Program::model(const Function &F) {
  if (F.isIntrinsic())
    return nullptr;
  if (auto Known = Models.find(&F); Known != Models.end())
    return Known->second;

  StringRef Name = libraryName(F);
  const LibraryModel *Model = addedModel(Opts.Models, Name);
  if (!Model && (Model = ModelTable::builtin(Name))) {
    const auto *Defined = dyn_cast<Function>(&canonical(F));
    if (Defined && !Defined->isDeclarationForLinker() &&
        host(*Defined).role(*Defined) != FunctionRole::Library)
      Model = nullptr;
  }
  if (Model && (Model->Redirects || (Model->UsesStream && redirectsStreams())))
    Model = nullptr;
  return Models[&F] = Model;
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

static bool hasArguments(const CallBase &Call, const LibraryModel &Model) {
  auto Has = [&](int ArgNo, Type::TypeID Kind) {
    return ArgNo < 0 ||
           (static_cast<unsigned>(ArgNo) < Call.arg_size() &&
            Call.getArgOperand(ArgNo)->getType()->getTypeID() == Kind);
  };
  if ((Model.Measures && !Call.getType()->isIntegerTy()) ||
      ((Model.Releases || Model.Measures) && !Has(0, Type::PointerTyID)) ||
      !Has(Model.Buffer, Type::PointerTyID) ||
      !Has(Model.Text, Type::PointerTyID) ||
      !Has(Model.Size, Type::IntegerTyID) ||
      !Has(Model.Count, Type::IntegerTyID))
    return false;

  Type *Result = Call.getType();
  switch (Model.Kind) {
  case ModelKind::Source:
    return Model.Chains ? Result->isPointerTy() &&
                              Call.getParamDereferenceableBytes(Model.Buffer)
                        : !Model.ResultCounts || Result->isIntegerTy();
  case ModelKind::Network:
    if (!Result->isIntegerTy(16) && !Result->isIntegerTy(32))
      return false;
    [[fallthrough]];
  case ModelKind::Absolute:
    return Has(0, Type::IntegerTyID) &&
           Call.getArgOperand(0)->getType() == Result;
  case ModelKind::Allocate:
  case ModelKind::AllocateZeroed:
    return Result->isPointerTy();
  case ModelKind::Copy:
    return Has(1, Type::PointerTyID);
  case ModelKind::Fill:
    return Has(1, Type::IntegerTyID);
  case ModelKind::Throw:
    return Has(0, Type::PointerTyID) && Has(1, Type::PointerTyID);
  case ModelKind::Catch:
    return Has(0, Type::PointerTyID) && Result->isPointerTy();
  default:
    return !Model.ResultCounts || Result->isIntegerTy();
  }
}

/// Whether \p Call may be like `printf` with `%n`, which writes through an
/// argument.
static bool mayStoreCount(const CallBase &Call) {
  const FunctionType &Signature = *Call.getFunctionType();
  unsigned Fixed = Signature.getNumParams();
  if (!Signature.isVarArg() || !Fixed)
    return false;
  StringRef Format;
  if (getConstantStringInfo(Call.getArgOperand(Fixed - 1), Format))
    return any_of(drop_begin(split(Format, '%')), [](StringRef Conversion) {
      return Conversion.ltrim("0123456789$#-+.*'hlLqjzt").starts_with("n");
    });
  return any_of(drop_begin(Call.args(), Fixed), [](const Value *V) {
    const auto *Local = dyn_cast<AllocaInst>(V);
    return Local && Local->getAllocatedType()->isIntegerTy();
  });
}

/// Whether \p Call is one of the operators in `std::cin >> a >> b` or the like.
/// Any other stream may be a string of the program's own.
static bool isOnStandardStream(const CallBase &Call) {
  constexpr unsigned MaxChain = 32;
  const Value *Stream = &Call;
  for (unsigned I = 0; I != MaxChain && isa<CallBase>(Stream); ++I) {
    const auto &Operator = *cast<CallBase>(Stream);
    const Function *Callee = Program::callee(Operator);
    if (!Callee || Operator.arg_empty() ||
        !(Callee->getName().starts_with("_ZNS") ||
          Callee->getName().starts_with("_ZSt")))
      return false;
    Stream = Operator.getArgOperand(0);
  }
  return isStandardStream(*Stream);
}

bool refute::isStandardStream(const Value &V) {
  return isa<GlobalVariable>(V) &&
         is_contained({"_ZSt3cin", "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog"},
                      V.getName());
}

const LibraryModel *Program::model(const CallBase &Call, const Function &F) {
  const LibraryModel *Model = model(F);
  if (!Model || !hasArguments(Call, *Model) ||
      (Model->Kind == ModelKind::Inert && mayStoreCount(Call)) ||
      (Model->Chains && !isOnStandardStream(Call)))
    return nullptr;
  return Model;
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

ArrayRef<const Function *> Program::functionsAt(const Constant &Address) {
  // Many tables may lead to one web of others.
  constexpr unsigned MaxVariables = 16;
  const Value *Object = Address.stripInBoundsConstantOffsets();
  auto [Known, IsNew] = Functions.try_emplace(Object);
  SmallSetVector<const Value *, 16> Parts;
  if (IsNew)
    Parts.insert(Object);
  for (unsigned I = 0, Variables = 0; I != Parts.size(); ++I) {
    if (const auto *F = dyn_cast<Function>(Parts[I])) {
      if (!F->isDeclaration())
        Known->second.push_back(F);
    } else if (!isa<GlobalValue>(Parts[I]) || ++Variables <= MaxVariables) {
      for (const Value *Part : cast<Constant>(Parts[I])->operand_values())
        if (isa<GlobalValue, ConstantAggregate, ConstantExpr>(Part))
          Parts.insert(Part);
    }
  }
  return Known->second;
}

bool Program::isSizedAtRunTime(const Value &Object) {
  if (!Opts.Verdicts)
    return false;
  if (const auto *Local = dyn_cast<AllocaInst>(&Object))
    return !isa<Constant>(Local->getArraySize());
  const auto *Call = dyn_cast<CallBase>(&Object);
  const Function *Callee = Call ? callee(*Call) : nullptr;
  const LibraryModel *Model = Callee ? model(*Call, *Callee) : nullptr;
  return Model && Model->MakesArray &&
         host(*Call).role(*Call->getFunction()) != FunctionRole::Library;
}

const Census &Program::census(const Function &F) {
  return Analyses.getResult<ObligationCensus>(const_cast<Function &>(F));
}

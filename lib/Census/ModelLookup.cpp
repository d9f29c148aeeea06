//===- ModelLookup.cpp - Which model stands in for a call -----------------===//

#include "refute/Census/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace refute;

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
      const LibraryModel *Model = F.isDeclarationForLinker()
                                      ? ModelTable::builtin(F.getName())
                                      : nullptr;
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

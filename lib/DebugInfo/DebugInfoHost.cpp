//===- DebugInfoHost.cpp - Functions, variables and sites -----------------===//

#include "DebugInfoHost.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace refute;

/// The file of \p Scope as the compiler was given it.
static std::string fileOf(const DIScope &Scope) {
  // Clang takes what an absolute name shares with the working directory off it.
  const auto *Local = dyn_cast<DILocalScope>(&Scope);
  const DICompileUnit *Unit =
      Local ? Local->getSubprogram()->getUnit() : nullptr;
  if (sys::path::is_absolute(Scope.getFilename()) || !Unit ||
      Unit->getDirectory() == Scope.getDirectory())
    return Scope.getFilename().str();
  SmallString<128> Path = Scope.getDirectory();
  sys::path::append(Path, Scope.getFilename());
  return std::string(Path);
}

static bool inSystemHeader(const DIScope &Scope) {
  SmallString<128> Path = Scope.getFilename();
  sys::path::make_absolute(Scope.getDirectory(), Path);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.starts_with("/usr/include/") || Path.starts_with("/usr/lib/") ||
         Path.starts_with("/usr/local/include/") ||
         Path.str().contains("/include/c++/");
}

static SourceSpan spanOfFunction(const Function &F) {
  SourceSpan Span;
  Span.File = F.getParent()->getSourceFileName();
  if (const DISubprogram *Info = F.getSubprogram()) {
    Span.File = fileOf(*Info);
    Span.Caret.Line = Info->getLine();
  }
  return Span;
}

SourceSpan refute::spanOf(const Instruction &I) {
  const DILocation *At = I.getDebugLoc();
  while (At && At->getInlinedAt() && inSystemHeader(*At->getScope()))
    At = At->getInlinedAt();
  if (!At || !At->getLine())
    return spanOfFunction(*I.getFunction());
  SourceSpan Span;
  Span.File = fileOf(*At->getScope());
  Span.Caret = {At->getLine(), At->getColumn()};
  return Span;
}

std::string refute::functionName(const Function &F) {
  std::string Symbol = F.getName().str();
  ItaniumPartialDemangler Demangler;
  if (!Demangler.partialDemangle(Symbol.c_str()) && Demangler.isFunction()) {
    std::unique_ptr<char, decltype(&std::free)> Name(
        Demangler.getFunctionName(nullptr, nullptr), &std::free);
    return Name.get();
  }
  const DISubprogram *Info = F.getSubprogram();
  return Info && !Info->getName().empty() ? Info->getName().str() : Symbol;
}

/// Whether \p Info is a private member or the body of a lambda.
static bool isHiddenMember(const DISubprogram &Info) {
  const auto *Class = dyn_cast_if_present<DICompositeType>(Info.getScope());
  const DISubprogram *Member = Info.getDeclaration();
  if (!Class || !Member)
    return false;
  if (Class->getName().empty() && Info.getName().starts_with("operator()"))
    return true;
  // Overriders can be called through the base, whatever their access.
  if (Member->getVirtuality())
    return false;
  return Member->getFlags() & DINode::FlagAccessibility
             ? Member->isPrivate()
             : Class->getTag() == dwarf::DW_TAG_class_type;
}

static FunctionRole roleOf(const Function &F) {
  const DISubprogram *Info = F.getSubprogram();
  if (Info && (Info->isArtificial() || inSystemHeader(*Info)))
    return FunctionRole::Library;
  if (!Info) {
    std::string Name = functionName(F);
    if (Name.starts_with("std::") || Name.starts_with("__") ||
        Name.starts_with("_GLOBAL__"))
      return FunctionRole::Library;
  }
  return F.hasLocalLinkage() || (Info && isHiddenMember(*Info))
             ? FunctionRole::Helper
             : FunctionRole::Entry;
}

FunctionRole DebugInfoHost::role(const Function &F) {
  auto [Entry, IsNew] = Roles.try_emplace(&F);
  if (IsNew)
    Entry->second = roleOf(F);
  return Entry->second;
}

namespace {
/// The parameter whose bytes, from Offset on, an IR argument carries.
struct Binding {
  const DILocalVariable *Parameter = nullptr;
  uint64_t Offset = 0;
  bool IsIndirect = false;
};
} // namespace

static const Argument *argumentIn(const Value *V) {
  while (isa_and_present<CastInst>(V))
    V = cast<CastInst>(V)->getOperand(0);
  return dyn_cast_if_present<Argument>(V);
}

/// Reads the prologue of \p F, before or after its locals are promoted. An
/// argument belongs to the first parameter that takes it; later ones are
/// copies.
static SmallVector<Binding> bindArguments(const Function &F) {
  SmallVector<Binding> Bindings(F.arg_size());
  auto Bind = [&](const Value *V, const Binding &To) {
    const Argument *A = argumentIn(V);
    if (A && !Bindings[A->getArgNo()].Parameter)
      Bindings[A->getArgNo()] = To;
  };
  DenseMap<const Value *, const DILocalVariable *> Slots;
  for (const Instruction &I : F.getEntryBlock())
    for (const DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      if (!R.getVariable()->isParameter() || R.getDebugLoc().getInlinedAt() ||
          R.getNumVariableLocationOps() != 1)
        continue;
      const Value *Holder = R.getVariableLocationOp(0);
      Bind(Holder,
           {R.getVariable(), R.getFragmentOrEntireVariable().OffsetInBits / 8,
            R.isAddressOfVariable()});
      if (R.isAddressOfVariable())
        Slots[Holder] = R.getVariable();
    }
  for (const Instruction &I : F.getEntryBlock())
    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      const Value *To = Store->getPointerOperand();
      APInt Offset(F.getDataLayout().getIndexTypeSizeInBits(To->getType()), 0);
      To = To->stripAndAccumulateInBoundsConstantOffsets(F.getDataLayout(),
                                                         Offset);
      Bind(Store->getValueOperand(), {Slots.lookup(To), Offset.getZExtValue()});
    }
  return Bindings;
}

std::vector<SourceParameter> DebugInfoHost::parametersOf(const Function &F) {
  SmallVector<Binding> Bindings(F.arg_size());
  if (!F.isDeclaration())
    Bindings = bindArguments(F);
  std::vector<SourceParameter> Result;
  const DILocalVariable *Previous = nullptr;
  for (const auto &[A, Bound] : zip(F.args(), Bindings)) {
    if (A.hasStructRetAttr())
      continue;
    if (!Bound.Parameter || Bound.Parameter != Previous) {
      SourceParameter &P = Result.emplace_back();
      if (Bound.Parameter) {
        P.Name = Bound.Parameter->getName();
        P.Type = Types.of(Bound.Parameter->getType());
        P.IsIndirect = Bound.IsIndirect;
      }
      if (P.Name.empty())
        P.Name = message(diag::PositionalName, Result.size());
      if (!P.Type)
        P.Type = Types.of(*A.getType(), F.getDataLayout(), !A.hasZExtAttr());
    }
    Result.back().Pieces.push_back({A.getArgNo(), Bound.Offset});
    Previous = Bound.Parameter;
  }
  return Result;
}

/// Whether \p Scope stands in another file than the one that was compiled.
static bool isIncluded(const DIScope &Scope, const DICompileUnit &Unit) {
  return sys::path::filename(Scope.getFilename()) !=
         sys::path::filename(Unit.getFilename());
}

/// Debug information has the declaration of a member function, and of no other.
static void findHeaders(const DISubprogram &Defined, SourceFunction &Into) {
  Into.IsInHeader = isIncluded(Defined, *Defined.getUnit());
  const DISubprogram *Member = Defined.getDeclaration();
  if (!Member)
    return;
  SmallString<128> Path = Member->getFilename(), Canonical;
  sys::path::make_absolute(Member->getDirectory(), Path);
  Into.KnowsHeaders = !sys::fs::real_path(Path, Canonical);
  if (Into.KnowsHeaders && isIncluded(*Member, *Defined.getUnit()))
    Into.Headers.emplace_back(Canonical);
}

const SourceFunction &DebugInfoHost::function(const Function &F) {
  std::unique_ptr<SourceFunction> &Result = Functions[&F];
  if (Result)
    return *Result;
  Result = std::make_unique<SourceFunction>();
  Result->Name = functionName(F);
  Result->Span = spanOfFunction(F);
  if (const DISubprogram *Defined = F.getSubprogram();
      Defined && Defined->getUnit())
    findHeaders(*Defined, *Result);
  // Default visibility looks the same in IR whether it is written or not.
  if (F.hasDLLExportStorageClass())
    Result->Visibility = SourceFunction::Exported;
  else if (F.hasHiddenVisibility())
    Result->Visibility = SourceFunction::Hidden;
  if (!F.isIntrinsic())
    Result->Parameters = parametersOf(F);
  const DISubprogram *Info = F.getSubprogram();
  if (Info && Info->getType() && Info->getType()->getTypeArray().size())
    Result->Result = Types.of(Info->getType()->getTypeArray()[0]);
  else
    Result->Result = Types.of(*F.getReturnType(), F.getDataLayout(),
                              !F.hasRetAttribute(Attribute::ZExt));
  return *Result;
}

SourceVariable DebugInfoHost::variable(const GlobalVariable &G) {
  SmallVector<DIGlobalVariableExpression *, 1> Infos;
  G.getDebugInfo(Infos);
  if (Infos.empty() || Infos[0]->getVariable()->getName().empty())
    return {demangle(G.getName()),
            Types.of(*G.getValueType(), G.getDataLayout(), /*IsSigned=*/true)};
  const DIGlobalVariable *Info = Infos[0]->getVariable();
  return {Info->getName().str(), Types.of(Info->getType())};
}

SiteFacts DebugInfoHost::site(const Instruction &I, Check) {
  SiteFacts Facts;
  Facts.Span = spanOf(I);
  return Facts;
}

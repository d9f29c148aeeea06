//===- Unit.cpp - What is kept of one compile -----------------------------===//

#include "refute/Store/Unit.h"
#include "DefinitionDigests.h"
#include "refute/Basic/Records.h"
#include "refute/Symbolic/FunctionPlan.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace refute;

Viewpoint Viewpoint::of(const Module &M, Digest Target) {
  const Function *Main = M.getFunction("main");
  return {
      Writer()(M.getTargetTriple().getArch(), M.getDataLayoutStr()).digest(),
      Target, Main && Main->isStrongDefinitionForLinker()};
}

Digest refute::useKey(const GlobalValue &G) {
  return digestOf(demangle(G.getName()));
}

bool refute::hasConstructors(const Module &M) {
  const GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  return List && List->hasInitializer() &&
         !List->getInitializer()->isNullValue();
}

/// Whether \p U stands in code or data other than that of the function \p Key.
/// An alias only gives it another name, and `llvm.used` only keeps it.
static bool isForeignUse(const User *U, Digest Key) {
  if (const auto *I = dyn_cast<Instruction>(U))
    return useKey(*I->getFunction()) != Key;
  if (const auto *G = dyn_cast<GlobalValue>(U))
    return !isa<GlobalAlias>(G) && !G->hasAppendingLinkage();
  return any_of(U->users(),
                [&](const User *Outer) { return isForeignUse(Outer, Key); });
}

/// Whether \p G is one of the many functions of headers, of which each user has
/// a copy. Nobody asks who uses those.
static bool isFromHeader(const GlobalValue &G, Host &Facts) {
  const auto *F = dyn_cast<Function>(&G);
  return F && F->hasLinkOnceLinkage() && Facts.function(*F).IsInHeader;
}

Digest refute::cInterfaceKey() { return digestOf("extern \"C\""); }

/// Whether \p F is defined with C linkage, for the users of a header.
static bool isInCInterface(const Function &F, Host &Facts) {
  return F.isStrongDefinitionForLinker() && !F.hasLocalLinkage() &&
         !hasMangledName(F) && !Facts.function(F).Headers.empty();
}

static std::vector<Digest> usedFunctions(const Module &M, Host &Facts) {
  std::vector<Digest> Keys;
  for (StringRef Key : recordKeys(M))
    Keys.push_back(digestOf(Key));
  if (any_of(M, [&](const Function &F) { return isInCInterface(F, Facts); }) &&
      any_of(M, hasMangledName))
    Keys.push_back(cInterfaceKey());
  for (const GlobalValue &G : M.global_values()) {
    if (!G.getValueType()->isFunctionTy() || G.hasLocalLinkage() ||
        G.use_empty() || isFromHeader(G, Facts))
      continue;
    Digest Key = useKey(G);
    if (any_of(G.users(), [&](const User *U) { return isForeignUse(U, Key); }))
      Keys.push_back(Key);
  }
  return Keys;
}

/// How other units bind to \p G, if they can. Whoever uses an inline function
/// has a copy of it.
static std::optional<Binding> bindingOf(const GlobalValue &G) {
  if (G.isDeclarationForLinker() || G.isDiscardableIfUnused() ||
      G.hasAppendingLinkage())
    return std::nullopt;
  if (G.hasWeakODRLinkage())
    return Binding::Copy;
  return G.isWeakForLinker() ? Binding::Weak : Binding::Strong;
}

namespace {

/// Collects the exports of a module, and the effects of all that they call.
struct Interface {
  Interface(Program &P, const RecordedFacts &Facts);

  uint32_t number(const Function &F) {
    auto [Entry, IsNew] = Numbers.try_emplace(&F, Numbered.size());
    if (IsNew)
      Numbered.push_back(&F);
    return Entry->second;
  }
  FunctionEffects effectsOf(const Function &F);

  Program &P;
  DenseMap<const Function *, uint32_t> Numbers;
  std::vector<const Function *> Numbered;
  std::vector<Export> Exports;
  std::vector<FunctionEffects> Functions;
};

} // namespace

FunctionEffects Interface::effectsOf(const Function &F) {
  if (const Function *Body = P.body(F))
    return {std::nullopt, scanEffects(P, *Body, [&](const Function &G) {
              return number(G);
            })};
  FunctionEffects Result{std::nullopt, {assumedEffects(P, F), {}}};
  if (F.isDeclaration())
    Result.Import = digestOf(F.getName());
  return Result;
}

Interface::Interface(Program &P, const RecordedFacts &Facts) : P(P) {
  auto Digests = definitionDigests(P.module(), Facts);
  for (const GlobalValue &G : P.module().global_values()) {
    std::optional<Binding> Binds = bindingOf(G);
    if (!Binds)
      continue;
    Exports.push_back({digestOf(G.getName()), Digests[&G], *Binds, {}});
    if (const auto *F = dyn_cast<Function>(&P.canonical(G)); F && P.body(*F))
      Exports.back().Function = number(*F);
  }
  while (Functions.size() < Numbered.size())
    Functions.push_back(effectsOf(*Numbered[Functions.size()]));
}

static uint64_t ownInstructions(const Module &M, Host &Facts) {
  uint64_t Count = 0;
  for (const Function &F : M)
    if (!F.isDeclaration() && !F.hasLinkOnceLinkage() &&
        Facts.role(F) != FunctionRole::Library)
      Count += countInstructions(F);
  return Count;
}

std::string refute::encodeUnit(Module &M, Host &Facts, const Options &Opts,
                               const UnitOrigin &Origin) {
  FunctionAnalysisManager Analyses;
  Program P(M, Facts, Opts, Analyses, /*Linked=*/nullptr);
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass(
      [&] { return ObligationCensus([&]() -> Program & { return P; }); });

  // Whoever reads only some of the bodies can't tell what is never written.
  for (GlobalVariable &G : M.globals())
    if (P.constantValue(G))
      G.setConstant(true);

  RecordedFacts Recorded = recordFacts(P, Origin.Directory);
  Interface Symbols(P, Recorded);
  SourceContext Context(Origin.Directory);
  SmallString<0> Bitcode;
  raw_svector_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  return encode(Unit{Origin.Recipe, Viewpoint::of(M, Origin.Target),
                     Origin.Inputs, encode(Symbols.Exports),
                     encode(Symbols.Functions),
                     encode(Origin.Skipped, &Context), Bitcode,
                     Recorded.encoded(), encode(usedFunctions(M, Facts)),
                     hasConstructors(M), ownInstructions(M, Facts)});
}

std::vector<ConstructVerdict> refute::skippedFunctions(const Unit &U) {
  return decode<std::vector<ConstructVerdict>>(U.Skipped).value_or(
      std::vector<ConstructVerdict>());
}

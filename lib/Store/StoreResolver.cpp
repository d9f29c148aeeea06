//===- StoreResolver.cpp - Finds callees in a store -----------------------===//

#include "refute/Store/StoreResolver.h"
#include "Fields.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Store/Summaries.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace refute;

struct StoreResolver::Loaded {
  UnitFile File;
  StoredModule Code;
};

StoreResolver::StoreResolver(Linker &Links, const Module &Asker, Digest Target)
    : Links(Links), Root(Viewpoint::of(Asker, Target)),
      CountsItself(!Root.HasMain && refute::hasConstructors(Asker)) {}
StoreResolver::~StoreResolver() = default;

Digest StoreResolver::answer(LinkQuery Q) {
  Q.Answer = Links.answer(Q);
  Queries.push_back(Q);
  return Q.Answer;
}

const Linker::Symbol *StoreResolver::ask(const GlobalValue &G,
                                         LinkQuery::TopicType Topic) {
  auto [Entry, IsNew] = Asked.try_emplace({&G, Topic});
  // A weak reference may be to nothing, in a program that lacks the definition.
  if (!IsNew || G.hasExternalWeakLinkage())
    return Entry->second;
  const Loaded *Owner = ByModule.lookup(G.getParent());
  LinkQuery Q{Owner ? Owner->File.Parts.From : Root, digestOf(G.getName()),
              Topic};
  Q.From.HasMain |= Root.HasMain;
  answer(Q);
  return Entry->second = Links.find(Q.From, Q.Name);
}

StoreResolver::Loaded *StoreResolver::load(uint32_t Row, LLVMContext &Context) {
  auto [Entry, IsNew] = ByRow.try_emplace(Row);
  std::optional<UnitFile> File = IsNew ? Links.read(Row) : std::nullopt;
  if (!File)
    return Entry->second.get();
  auto Code = expectedToOptional(StoredModule::load(File->Parts, Context));
  if (!Code)
    return nullptr;
  Entry->second =
      std::make_unique<Loaded>(Loaded{std::move(*File), std::move(*Code)});
  return ByModule[&Entry->second->Code.module()] = Entry->second.get();
}

const GlobalValue *StoreResolver::resolve(const GlobalValue &Declaration) {
  const Linker::Symbol *S = ask(Declaration, LinkQuery::Definition);
  Loaded *Owner = S ? load(S->Unit, Declaration.getContext()) : nullptr;
  GlobalValue *Definition =
      Owner ? Owner->Code.module().getNamedValue(Declaration.getName())
            : nullptr;
  if (!Definition || errorToBool(Owner->Code.materialize(*Definition)))
    return nullptr;
  return Definition;
}

const Module *StoreResolver::moduleIn(uint32_t Row, LLVMContext &Context) {
  Loaded *Owner = load(Row, Context);
  return Owner ? &Owner->Code.module() : nullptr;
}

std::vector<const Function *> StoreResolver::exportedBy(uint32_t Row,
                                                        LLVMContext &Context) {
  std::vector<const Function *> Found;
  if (Loaded *Owner = load(Row, Context))
    for (Function &F : Owner->Code.module())
      if (F.isStrongDefinitionForLinker() && !F.hasLocalLinkage())
        Found.push_back(&F);
  return Found;
}

bool StoreResolver::readBody(const Function &F) {
  Loaded *Owner = ByModule.lookup(F.getParent());
  return Owner &&
         !errorToBool(Owner->Code.materialize(const_cast<Function &>(F)));
}

const Effects *StoreResolver::effects(const Function &Declaration) {
  const Linker::Symbol *S = ask(Declaration, LinkQuery::Effects);
  return S ? Links.effects(*S) : nullptr;
}

bool StoreResolver::targetHas(const Function &Definition, Digest Key) {
  Viewpoint From = Root;
  // A plugin does not know its target, but the scan that filled the store did.
  if (!From.Target)
    From.Target = Links.index().targetOf(digestOf(Definition.getName()));
  return answer({From, Key, LinkQuery::Use});
}

bool StoreResolver::isUsedInTarget(const Function &Definition) {
  return targetHas(Definition, useKey(Definition));
}

bool StoreResolver::targetHasCInterface(const Function &Definition) {
  return targetHas(Definition, cInterfaceKey());
}

bool StoreResolver::hasConstructors() {
  if (!OthersHaveConstructors)
    OthersHaveConstructors =
        answer({Root, CountsItself, LinkQuery::Constructors});
  return *OthersHaveConstructors;
}

bool StoreResolver::mayBeListed(StringRef Key) {
  return answer({Root, digestOf(Key), LinkQuery::IsListed});
}

std::vector<const Module *>
StoreResolver::listedUnder(StringRef Key, size_t Most, LLVMContext &Context) {
  answer({Root, digestOf(Key), LinkQuery::Listed});
  std::vector<uint32_t> Rows = Links.index().usersOf(Root, digestOf(Key));
  if (Rows.size() > Most)
    return {};
  std::vector<const Module *> Found;
  for (uint32_t Row : Rows) {
    Loaded *Owner = load(Row, Context);
    if (!Owner || any_of(Owner->Code.module(), [&](Function &F) {
          return errorToBool(Owner->Code.materialize(F));
        }))
      return {};
    Found.push_back(&Owner->Code.module());
  }
  return Found;
}

Host &StoreResolver::host(const Module &M) {
  return ByModule.at(&M)->Code.host();
}

namespace refute {
REFUTE_STORED_FIELDS(ScanRecord, Unit, Index, Queries, Result)
} // namespace refute

std::string ScanRecord::encoded() const { return encode(*this); }

std::optional<ScanRecord> ScanRecord::decoded(StringRef Bytes) {
  return decode<ScanRecord>(Bytes);
}

namespace {

/// All that a plugin's resolver reads from.
struct OpenStore {
  OpenStore(SummaryStore Opened, SealedFile IndexFile, SymbolIndex Symbols)
      : Store(std::move(Opened)), File(std::move(IndexFile)), Index(Symbols),
        Units(Store, Index, &Sources) {}

  SummaryStore Store;
  SealedFile File;
  SymbolIndex Index;
  FileDigests Sources;
  Linker Units;
};

struct OwningResolver : OpenStore, StoreResolver {
  OwningResolver(SummaryStore Opened, SealedFile IndexFile, SymbolIndex Symbols,
                 const Module &Asker)
      : OpenStore(std::move(Opened), std::move(IndexFile), Symbols),
        StoreResolver(Units, Asker, /*Target=*/0) {}
};

} // namespace

Expected<std::unique_ptr<ModuleResolver>>
refute::openSummaries(StringRef Folder, const Module &Asker) {
  SummaryStore Store(Folder);
  std::optional<SealedFile> File = Store.readIndex();
  std::optional<SymbolIndex> Index =
      File ? SymbolIndex::over(File->Contents) : std::nullopt;
  if (!Index)
    return makeError(diag::NoSummaries, Folder);
  return std::make_unique<OwningResolver>(std::move(Store), std::move(*File),
                                          *Index, Asker);
}

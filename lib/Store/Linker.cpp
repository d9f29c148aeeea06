//===- Linker.cpp - The stored units as one program -----------------------===//

#include "refute/Store/Linker.h"
#include "Fields.h"

using namespace llvm;
using namespace refute;

Linker::Linker(const SummaryStore &Store, const SymbolIndex &Index,
               FileDigests *Sources)
    : Store(Store), Index(Index), Sources(Sources), Units(Index.units().size()),
      Graph([this](uint32_t Number) { return load(Number); }) {}

std::optional<UnitFile> Linker::read(uint32_t Row) {
  std::optional<UnitFile> File = Store.readUnit(Index.units()[Row].Id);
  if (File && File->File.Checksum == Index.units()[Row].Checksum)
    return File;
  HasLostUnits = true;
  return std::nullopt;
}

static bool callsStayWithin(ArrayRef<FunctionEffects> Functions) {
  return all_of(Functions, [&](const FunctionEffects &F) {
    return all_of(F.Local.Calls, [&](const CallFlow &Call) {
      return Call.Callee < Functions.size();
    });
  });
}

Linker::LinkedUnit &Linker::unit(uint32_t Row) {
  LinkedUnit &U = Units[Row];
  if (std::exchange(U.IsRead, true))
    return U;
  std::optional<UnitFile> File = read(Row);
  if (!File || (Sources && !Sources->match(File->Parts.Inputs)))
    return U;
  auto Functions = decode<std::vector<FunctionEffects>>(File->Parts.Functions);
  if (!Functions || !callsStayWithin(*Functions))
    return U;
  U.IsUsable = true;
  U.From = File->Parts.From;
  U.First = Owners.size();
  U.Functions = std::move(*Functions);
  Owners.insert(Owners.end(), U.Functions.size(), Row);
  return U;
}

const Linker::Symbol *Linker::find(const Viewpoint &From, Digest Name) {
  const Symbol *S = Index.find(From, Name);
  return S && unit(S->Unit).IsUsable ? S : nullptr;
}

std::optional<uint32_t> Linker::numberOf(const Symbol &S) {
  LinkedUnit &U = unit(S.Unit);
  if (S.Function >= U.Functions.size())
    return std::nullopt;
  return U.First + S.Function;
}

LocalEffects Linker::load(uint32_t Number) {
  LinkedUnit &U = Units[Owners[Number]];
  LocalEffects Local = std::move(U.Functions[Number - U.First].Local);
  for (CallFlow &Call : Local.Calls) {
    std::optional<Digest> Import = U.Functions[Call.Callee].Import;
    Call.Callee += U.First;
    if (const Symbol *S = Import ? find(U.From, *Import) : nullptr)
      Call.Callee = numberOf(*S).value_or(Call.Callee);
  }
  return Local;
}

/// A cost only chooses which calls to enter, and nearly any edit changes that
/// of all callers. Large ones are rounded down, so that the scans of those
/// callers mostly still hold.
static uint32_t rounded(uint32_t Cost) {
  constexpr uint32_t LeastRounded = 1024, Steps = 8;
  return Cost < LeastRounded ? Cost : alignDown(Cost, bit_floor(Cost) / Steps);
}

const Effects *Linker::effects(const Symbol &S) {
  std::optional<uint32_t> Number = numberOf(S);
  if (!Number)
    return nullptr;
  std::unique_ptr<Effects> &Known = Exported[*Number];
  if (!Known) {
    Known = std::make_unique<Effects>(Graph.of(*Number));
    Known->Cost = rounded(Known->Cost);
  }
  return Known.get();
}

void Linker::linkAll() {
  if (std::exchange(IsLinked, true))
    return;
  for (uint32_t Row : seq<uint32_t>(Units.size()))
    unit(Row);
  for (uint32_t Number : seq<uint32_t>(Owners.size()))
    Graph.of(Number);
}

Digest Linker::answer(const LinkQuery &Q) {
  if (Q.Topic == LinkQuery::Use)
    return Index.isUsedInTarget(Q.From, Q.Name);
  if (Q.Topic == LinkQuery::Constructors)
    return Index.countConstructors(Q.From) > Q.Name;
  // One file without a `main` is no program.
  if (Q.Topic == LinkQuery::IsListed)
    return (Index.units().size() < 2 && !Q.From.HasMain) ||
           !Index.usersOf(Q.From, Q.Name).empty();
  if (Q.Topic == LinkQuery::Listed) {
    Writer All;
    for (uint32_t Row : Index.usersOf(Q.From, Q.Name))
      All(Index.units()[Row].Checksum.value());
    return All.digest();
  }
  const Symbol *S = find(Q.From, Q.Name);
  if (!S)
    return 0;
  if (Q.Topic == LinkQuery::Effects) {
    const Effects *E = effects(*S);
    return E ? Writer()(*E).digest() : 0;
  }
  const SymbolIndex::UnitRow &Owner = Index.units()[S->Unit];
  return Writer()(Owner.Id.value(), Owner.HasMain, S->Definition.value())
      .digest();
}

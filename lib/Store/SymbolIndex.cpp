//===- SymbolIndex.cpp - Which unit defines a symbol ----------------------===//

#include "refute/Store/SymbolIndex.h"

using namespace llvm;
using namespace refute;

using UnitRow = SymbolIndex::UnitRow;
using SymbolRow = SymbolIndex::SymbolRow;
static_assert(alignof(UnitRow) == 1 && alignof(SymbolRow) == 1,
              "rows lie anywhere, and hold no padding");

template <typename Row> static StringRef bytesOf(const std::vector<Row> &Rows) {
  return {reinterpret_cast<const char *>(Rows.data()),
          Rows.size() * sizeof(Row)};
}

template <typename Row> static ArrayRef<Row> rowsOf(StringRef Bytes) {
  return {reinterpret_cast<const Row *>(Bytes.data()),
          Bytes.size() / sizeof(Row)};
}

void SymbolIndex::Builder::add(Digest Id, const UnitFile &File) {
  auto Exports = decode<std::vector<Export>>(File.Parts.Exports);
  for (const Export &E : std::move(Exports).value_or(std::vector<Export>())) {
    SymbolRow &Row = Symbols.emplace_back();
    Row.Name = E.Name;
    Row.Definition = E.Definition;
    Row.Unit = Units.size();
    Row.Function = E.Function.value_or(NoFunction);
    Row.Binds = E.Binds;
  }
  UnitRow &Row = Units.emplace_back();
  Row.Id = Id;
  Row.Checksum = File.File.Checksum;
  Row.Machine = File.Parts.From.Machine;
  Row.Target = File.Parts.From.Target;
  Row.HasMain = File.Parts.From.HasMain;
}

std::string SymbolIndex::Builder::encoded() {
  sort(Symbols, [](const SymbolRow &A, const SymbolRow &B) {
    return std::pair(A.Name.value(), A.Unit.value()) <
           std::pair(B.Name.value(), B.Unit.value());
  });
  return Writer()(bytesOf(Units), bytesOf(Symbols)).take();
}

std::optional<SymbolIndex> SymbolIndex::over(StringRef Bytes) {
  StringRef Units, Symbols;
  if (!Reader(Bytes)(Units, Symbols).succeeded())
    return std::nullopt;
  SymbolIndex Index;
  Index.Units = rowsOf<UnitRow>(Units);
  Index.Symbols = rowsOf<SymbolRow>(Symbols);
  Index.HasManyPrograms =
      count_if(Index.Units, [](const UnitRow &U) { return U.HasMain; }) > 1;
  return Index;
}

const SymbolRow *SymbolIndex::find(const Viewpoint &From, Digest Name) const {
  SmallVector<const SymbolRow *, 4> Firm;
  bool HasWeak = false;
  for (const SymbolRow *S = partition_point(
           Symbols, [&](const SymbolRow &Row) { return Row.Name < Name; });
       S != Symbols.end() && S->Name == Name; ++S) {
    // No program has code for two machines, or two `main`s.
    if (S->Unit >= Units.size() || Units[S->Unit].Machine != From.Machine ||
        (Units[S->Unit].HasMain && From.HasMain))
      continue;
    if (S->Binds == Binding::Weak)
      HasWeak = true;
    else
      Firm.push_back(S);
  }

  auto IsInTarget = [&](const SymbolRow *S) {
    return From.Target && Units[S->Unit].Target == From.Target;
  };
  if (any_of(Firm, IsInTarget))
    erase_if(Firm, std::not_fn(IsInTarget));
  else if (HasWeak && HasManyPrograms)
    return nullptr; // One program may keep what another replaces.

  auto IsLikeFirst = [&](const SymbolRow *S) {
    return S->Definition == Firm.front()->Definition;
  };
  return !Firm.empty() && all_of(Firm, IsLikeFirst) ? Firm.front() : nullptr;
}

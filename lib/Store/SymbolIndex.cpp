//===- SymbolIndex.cpp - Which unit defines a symbol ----------------------===//

#include "refute/Store/SymbolIndex.h"

using namespace llvm;
using namespace refute;

using UnitRow = SymbolIndex::UnitRow;
using SymbolRow = SymbolIndex::SymbolRow;
using UseRow = SymbolIndex::UseRow;
static_assert(alignof(UseRow) == 1 && alignof(UnitRow) == 1 &&
                  alignof(SymbolRow) == 1,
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
  auto Keys = decode<std::vector<Digest>>(File.Parts.Uses);
  for (Digest Key : std::move(Keys).value_or(std::vector<Digest>())) {
    UseRow &Row = Uses.emplace_back();
    Row.Key = Key;
    Row.Unit = Units.size();
  }
  UnitRow &Row = Units.emplace_back();
  Row.Id = Id;
  Row.Checksum = File.File.Checksum;
  Row.Machine = File.Parts.From.Machine;
  Row.Target = File.Parts.From.Target;
  Row.Instructions = File.Parts.Instructions;
  Row.HasMain = File.Parts.From.HasMain;
  Row.HasConstructors = File.Parts.HasConstructors;
}

std::string SymbolIndex::Builder::encoded() {
  sort(Symbols, [](const SymbolRow &A, const SymbolRow &B) {
    return std::pair(A.Name.value(), A.Unit.value()) <
           std::pair(B.Name.value(), B.Unit.value());
  });
  sort(Uses, [](const UseRow &A, const UseRow &B) {
    return std::pair(A.Key.value(), A.Unit.value()) <
           std::pair(B.Key.value(), B.Unit.value());
  });
  return Writer()(bytesOf(Units), bytesOf(Symbols), bytesOf(Uses)).take();
}

std::optional<SymbolIndex> SymbolIndex::over(StringRef Bytes) {
  StringRef Units, Symbols, Uses;
  if (!Reader(Bytes)(Units, Symbols, Uses).succeeded())
    return std::nullopt;
  SymbolIndex Index;
  Index.Units = rowsOf<UnitRow>(Units);
  Index.Symbols = rowsOf<SymbolRow>(Symbols);
  Index.Uses = rowsOf<UseRow>(Uses);
  Index.HasManyPrograms =
      count_if(Index.Units, [](const UnitRow &U) { return U.HasMain; }) > 1;
  return Index;
}

ArrayRef<SymbolRow> SymbolIndex::definitionsOf(Digest Name) const {
  return ArrayRef(partition_point(
                      Symbols,
                      [&](const SymbolRow &Row) { return Row.Name < Name; }),
                  Symbols.end())
      .take_while([&](const SymbolRow &Row) { return Row.Name == Name; });
}

Digest SymbolIndex::targetOf(Digest Name) const {
  ArrayRef<SymbolRow> Found = definitionsOf(Name);
  return Found.size() == 1 && Found[0].Unit < Units.size()
             ? Units[Found[0].Unit].Target.value()
             : 0;
}

ArrayRef<UseRow> SymbolIndex::usesOf(Digest Key) const {
  auto [First, Last] = std::ranges::equal_range(
      Uses, Key, {}, [](const UseRow &Row) { return Row.Key.value(); });
  return {First, Last};
}

std::vector<uint32_t> SymbolIndex::usersOf(const Viewpoint &From,
                                           Digest Key) const {
  std::vector<uint32_t> Rows;
  for (const UseRow &Use : usesOf(Key))
    if (Use.Unit < Units.size() && Units[Use.Unit].Machine == From.Machine)
      Rows.push_back(Use.Unit);
  return Rows;
}

bool SymbolIndex::isUsedInTarget(const Viewpoint &From, Digest Key) const {
  return Units.size() > 1 && any_of(usesOf(Key), [&](const UseRow &Use) {
           return Use.Unit < Units.size() &&
                  Units[Use.Unit].Machine == From.Machine &&
                  Units[Use.Unit].Target == From.Target;
         });
}

bool SymbolIndex::runsFirst(const UnitRow &U, const Viewpoint &From) {
  return U.HasConstructors && U.Machine == From.Machine &&
         !(U.HasMain && From.HasMain) &&
         (!From.Target || !U.Target || U.Target == From.Target);
}

size_t SymbolIndex::countConstructors(const Viewpoint &From) const {
  return count_if(Units, [&](const UnitRow &U) { return runsFirst(U, From); });
}

const SymbolRow *SymbolIndex::find(const Viewpoint &From, Digest Name) const {
  SmallVector<const SymbolRow *, 4> Firm;
  bool HasWeak = false;
  for (const SymbolRow *S : make_pointer_range(definitionsOf(Name))) {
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

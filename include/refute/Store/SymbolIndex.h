//===- SymbolIndex.h - Which unit defines a symbol --------------*- C++ -*-===//
//
// Three tables of fixed rows, which are searched where they lie in the file.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_STORE_SYMBOLINDEX_H
#define REFUTE_STORE_SYMBOLINDEX_H

#include "refute/Store/SummaryStore.h"
#include "llvm/Support/Endian.h"

namespace refute {

class SymbolIndex {
public:
  struct UnitRow {
    llvm::support::ulittle64_t Id, Checksum, Machine, Target, Instructions;
    uint8_t HasMain, HasConstructors;
  };

  /// An Export, and the unit that has it.
  struct SymbolRow {
    llvm::support::ulittle64_t Name, Definition;
    llvm::support::ulittle32_t Unit, Function;
    Binding Binds;
  };
  static constexpr uint32_t NoFunction = UINT32_MAX;

  /// A function, by its `useKey`, and a unit that uses it.
  struct UseRow {
    llvm::support::ulittle64_t Key;
    llvm::support::ulittle32_t Unit;
  };

  class Builder {
  public:
    void add(Digest Id, const UnitFile &File);
    std::string encoded();

  private:
    std::vector<UnitRow> Units;
    std::vector<SymbolRow> Symbols;
    std::vector<UseRow> Uses;
  };

  /// None if \p Bytes, which must outlive the index, are not a Builder's.
  static std::optional<SymbolIndex> over(llvm::StringRef Bytes);

  llvm::ArrayRef<UnitRow> units() const { return Units; }

  /// The definition of \p Name that a unit is linked with. Null if there is
  /// none, or if it depends on link commands, which are not known.
  const SymbolRow *find(const Viewpoint &From, Digest Name) const;

  /// The target of the unit that defines \p Name, or zero if there is not just
  /// one.
  Digest targetOf(Digest Name) const;
  /// The rows of the units for the machine of \p From that have \p Key among
  /// their uses, whatever their target.
  std::vector<uint32_t> usersOf(const Viewpoint &From, Digest Key) const;
  /// Whether there are several units, and one in the target of \p From uses the
  /// function \p Key.
  bool isUsedInTarget(const Viewpoint &From, Digest Key) const;
  /// How many units that may be in the target of \p From have constructors. If
  /// \p From has a `main`, no unit with one counts.
  size_t countConstructors(const Viewpoint &From) const;
  /// Whether \p U is one of those.
  static bool runsFirst(const UnitRow &U, const Viewpoint &From);

private:
  llvm::ArrayRef<SymbolRow> definitionsOf(Digest Name) const;
  llvm::ArrayRef<UseRow> usesOf(Digest Key) const;

  llvm::ArrayRef<UnitRow> Units;
  llvm::ArrayRef<SymbolRow> Symbols;
  llvm::ArrayRef<UseRow> Uses;
  bool HasManyPrograms = false;
};

} // namespace refute

#endif // REFUTE_STORE_SYMBOLINDEX_H

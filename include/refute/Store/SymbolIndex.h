//===- SymbolIndex.h - Which unit defines a symbol --------------*- C++ -*-===//
//
// Two tables of fixed rows, which are searched where they lie in the file.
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
    llvm::support::ulittle64_t Id, Checksum, Machine, Target;
    uint8_t HasMain;
  };

  /// An Export, and the unit that has it.
  struct SymbolRow {
    llvm::support::ulittle64_t Name, Definition;
    llvm::support::ulittle32_t Unit, Function;
    Binding Binds;
  };
  static constexpr uint32_t NoFunction = UINT32_MAX;

  class Builder {
  public:
    void add(Digest Id, const UnitFile &File);
    std::string encoded();

  private:
    std::vector<UnitRow> Units;
    std::vector<SymbolRow> Symbols;
  };

  /// None if \p Bytes, which must outlive the index, are not a Builder's.
  static std::optional<SymbolIndex> over(llvm::StringRef Bytes);

  llvm::ArrayRef<UnitRow> units() const { return Units; }

  /// The definition of \p Name that a unit is linked with. Null if there is
  /// none, or if it depends on link commands, which are not known.
  const SymbolRow *find(const Viewpoint &From, Digest Name) const;

private:
  llvm::ArrayRef<UnitRow> Units;
  llvm::ArrayRef<SymbolRow> Symbols;
  bool HasManyPrograms = false;
};

} // namespace refute

#endif // REFUTE_STORE_SYMBOLINDEX_H

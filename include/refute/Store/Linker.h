//===- Linker.h - The stored units as one program ---------------*- C++ -*-===//

#ifndef REFUTE_STORE_LINKER_H
#define REFUTE_STORE_LINKER_H

#include "refute/Store/Inputs.h"
#include "refute/Store/SymbolIndex.h"
#include "refute/Summary/EffectGraph.h"

namespace refute {

/// Something that a scan asked about the other units.
struct LinkQuery {
  enum TopicType : uint8_t {
    /// Those of the symbol Name.
    Effects,
    Definition,
    /// Whether the function whose `useKey` is Name is used in the target.
    Use,
    /// Whether more than Name units of the target have constructors.
    Constructors,
    /// Whether a unit may be listed under the key Name of a record.
    IsListed,
    /// The contents of the units that are.
    Listed
  };

  Viewpoint From;
  Digest Name = 0;
  TopicType Topic = Effects;
  /// What `Linker::answer` gave at the time.
  Digest Answer = 0;
};
REFUTE_STORED_FIELDS(LinkQuery, From, Name, Topic, Answer)

/// Follows calls from unit to unit, and reads each when it is first reached.
class Linker {
public:
  using Symbol = SymbolIndex::SymbolRow;

  /// With \p Sources, a unit whose input files have changed defines nothing.
  /// Without, the caller has made sure that none has.
  Linker(const SummaryStore &Store, const SymbolIndex &Index,
         FileDigests *Sources);
  Linker(const Linker &) = delete;

  const SymbolIndex &index() const { return Index; }

  /// As `SymbolIndex::find`, but null too if the unit is not to be trusted.
  const Symbol *find(const Viewpoint &From, Digest Name);
  /// Of a symbol that `find` gave; null if it is no function with a body.
  const Effects *effects(const Symbol &S);
  /// Computes all effects now, unless that has been done. Processes that are
  /// forked then share them. Those of a recursion depend on where it is entered
  /// first, so only after this are they the same in every run.
  void linkAll();

  /// A digest of what \p Q finds. A scan holds while its queries keep theirs.
  Digest answer(const LinkQuery &Q);

  /// The unit in row \p Row of the index, unless its file has been replaced.
  std::optional<UnitFile> read(uint32_t Row);
  /// Whether that has happened.
  bool hasLostUnits() const { return HasLostUnits; }

private:
  struct LinkedUnit {
    bool IsRead = false, IsUsable = false;
    Viewpoint From;
    /// The graph's number for the first of Functions.
    uint32_t First = 0;
    std::vector<FunctionEffects> Functions;
  };

  LinkedUnit &unit(uint32_t Row);
  std::optional<uint32_t> numberOf(const Symbol &S);
  LocalEffects load(uint32_t Number);

  const SummaryStore &Store;
  const SymbolIndex &Index;
  FileDigests *Sources;
  std::vector<LinkedUnit> Units;
  /// For each number of the graph, the row of its unit.
  std::vector<uint32_t> Owners;
  EffectGraph Graph;
  /// What `effects` has given, by the graph's number.
  llvm::DenseMap<uint64_t, std::unique_ptr<Effects>> Exported;
  bool IsLinked = false, HasLostUnits = false;
};

} // namespace refute

#endif // REFUTE_STORE_LINKER_H

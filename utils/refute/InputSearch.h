//===- InputSearch.h - The search for inputs, over a project ----*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_INPUTSEARCH_H
#define REFUTE_UTILS_REFUTE_INPUTSEARCH_H

#include "refute/Explore/Explore.h"
#include "refute/Store/Linker.h"

namespace refute {

/// A unit that is scanned.
struct SearchedUnit {
  /// In the index.
  uint32_t Row;
  const Options *Opts;
};

/// Shares out the work that \p Units are worth. It depends on them alone, so
/// the report is the same with any number of workers and shards.
std::vector<Lane> planLanes(llvm::ArrayRef<SearchedUnit> Units,
                            const SymbolIndex &Index, const Options &Overall);

/// Searches each program among \p Units, and each library. It frees nothing, so
/// it is for a process of its own. \p Kept is the encoded corpus of the lane's
/// last search, or empty, and gets that of this one.
ModuleVerdict searchLane(llvm::ArrayRef<SearchedUnit> Units, Linker &Links,
                         const Lane &Share, std::string &Kept);

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_INPUTSEARCH_H

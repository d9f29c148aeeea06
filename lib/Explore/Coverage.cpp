//===- Coverage.cpp - What the runs have reached --------------------------===//

#include "Coverage.h"

using namespace llvm;
using namespace refute::explore;
using namespace refute::machine;

/// One bit for once, twice, three or more times, and then for each power of
/// four.
static unsigned bucketOf(unsigned Hits) {
  return 1U << (Hits < 3 ? Hits - 1 : 2 + Log2_32(Hits) / 2);
}

Novelty Coverage::add() {
  Novelty New;
  for (auto [Progress, Visited] : enumerate(Path.Visits)) {
    Record &Known = Slots[Visited.Slot];
    bool IsLibrary = isLibraryPlace(Visited.Way), IsFirst = false;
    unsigned Bucket = IsLibrary ? 1 : bucketOf(Path.hits(Visited.Slot));
    if (!IsLibrary && !hasWay(Visited.Way)) {
      Ways.set(indexOf(Visited.Way));
      IsFirst = !New.Ways++;
    } else if (!Known.Counts) {
      IsFirst = !New.Slots++ && !New.Ways;
    } else if (Bucket & ~Known.Counts) {
      IsFirst = !New.Counts++ && !New.Slots && !New.Ways;
    }
    if (IsFirst) {
      New.Mark = Visited.Slot;
      New.Progress = Progress;
    }
    Known.Counts |= Bucket;
    Known.Reach = std::clamp<size_t>(Path.Visits.size() - Progress, Known.Reach,
                                     UINT16_MAX);
  }
  WayCount += New.Ways;
  return New;
}

//===- Coverage.h - What the runs have reached ------------------*- C++ -*-===//

#ifndef REFUTE_LIB_EXPLORE_COVERAGE_H
#define REFUTE_LIB_EXPLORE_COVERAGE_H

#include "refute/Machine/Trail.h"
#include "llvm/ADT/BitVector.h"

namespace refute::explore {

/// What a run has reached that none before it had.
struct Novelty {
  /// Ways in the user's code; ways in a context; and counts of a way, which are
  /// told apart by their powers of two.
  unsigned Ways = 0, Slots = 0, Counts = 0;
  /// The slot of the first of the best kind, and how many visits came before
  /// it.
  uint32_t Mark = 0, Progress = 0;

  bool any() const { return Ways || Slots || Counts; }
};

class Coverage {
public:
  explicit Coverage(const machine::Trail &Path)
      : Path(Path), Ways(8 * Path.slots()), Slots(Path.slots()) {}

  /// Adds the run that the trail holds.
  Novelty add();

  bool hasWay(machine::PlaceId Way) const { return Ways[indexOf(Way)]; }
  bool hasSlot(uint32_t Slot) const { return Slots[Slot].Counts; }
  /// Whether much code lies behind the way that \p Made has not taken, nor any
  /// other run.
  bool isBlocked(const machine::Visit &Made) const {
    constexpr unsigned LeastBehind = 80;
    return Made.Behind >= LeastBehind && !hasWay(Made.Other);
  }
  /// The most visits that any run has made after this one.
  unsigned reach(uint32_t Slot) const { return Slots[Slot].Reach; }
  size_t ways() const { return WayCount; }

private:
  struct Record {
    uint16_t Counts = 0, Reach = 0;
  };

  size_t indexOf(machine::PlaceId Way) const {
    return Way >> 1 & (Ways.size() - 1);
  }

  const machine::Trail &Path;
  llvm::BitVector Ways;
  std::vector<Record> Slots;
  size_t WayCount = 0;
};

} // namespace refute::explore

#endif // REFUTE_LIB_EXPLORE_COVERAGE_H

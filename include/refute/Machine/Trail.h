//===- Trail.h - The way that a run took ------------------------*- C++ -*-===//

#ifndef REFUTE_MACHINE_TRAIL_H
#define REFUTE_MACHINE_TRAIL_H

#include "refute/Machine/Tape.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace refute::machine {

/// Names a place in the code, or one way on from it. It is a hash, which is the
/// same in every program that holds the function, until that is edited.
using PlaceId = uint32_t;

/// The lowest bit of a place tells that it is not in the user's own code.
inline bool isLibraryPlace(PlaceId Place) { return Place & 1; }

inline uint32_t mix(uint64_t A, uint64_t B) {
  uint64_t Product = (A * 0x9e3779b97f4a7c15 ^ B) * 0xd6e8feb86659fd93;
  return (Product ^ Product >> 29) * 0x9e3779b97f4a7c15 >> 32;
}

/// The way number \p Way on from \p Place.
inline PlaceId wayFrom(PlaceId Place, uint64_t Way) {
  return (mix(Place, Way) & ~1U) | (Place & 1);
}

/// The way along edge \p Number of the function at \p Place. These are close
/// together, so that a run touches few cache lines of the tables that count it.
inline PlaceId wayAlong(PlaceId Place, uint32_t Number) {
  return Place + 2 * Number;
}

/// Stands for the branch with these two ways, in either order.
inline PlaceId forkOf(PlaceId A, PlaceId B) { return A + B; }

/// The ways on from a `switch`.
struct SwitchWays {
  /// By value.
  std::vector<std::pair<uint64_t, PlaceId>> Cases;
  PlaceId Default = 0;
};

/// A point at which another input could have made the run differ.
struct Choice {
  enum KindType : uint8_t {
    /// The truth value Subject picked the way Place, and not Other.
    Branch,
    /// The number Subject picked the way Place among Cases.
    Switch,
    /// The run fails unless the truth value Subject holds.
    Check,
    /// Subject, a position or an address, led to the byte of the file at
    /// Offset.
    Position,
    /// Subject is the address of one pointer in the table of Size bytes at
    /// Offset.
    Entry,
    /// Subject is the size of a new block.
    Allocation,
    /// Subject is the number of bytes that are read, written or copied.
    Count,
    /// Subject is the last character of a text that is measured or copied, but
    /// for a line's end; or the zero of an empty one.
    Text
  };
  KindType Kind;
  NodeId Subject = 0;
  /// A truth value that keeps its value on this path, or zero.
  NodeId Constraint = 0;
  PlaceId Place = 0, Other = 0;
  /// Stands for the last calls on the way.
  uint32_t Context = 0;
  /// How often the run has been here before, in this context.
  uint32_t Occurrence = 0;
  /// How many ways the run had taken for the first time.
  uint32_t Progress = 0;
  const SwitchWays *Cases = nullptr;
  /// Whether it is a Branch on two texts being equal, or on a numeral.
  bool IsMatch = false;
  /// For the Check of an access: its offset, and the size of the object.
  Word Offset = {}, Size = {};

  /// Stands for a Branch, whichever way it went.
  PlaceId fork() const { return forkOf(Place, Other); }
  /// The same for a Branch or a Switch, in its context.
  uint32_t site() const { return (Cases ? Cases->Default : fork()) ^ Context; }
};

/// The first time that a run took a way in some context.
struct Visit {
  PlaceId Way;
  uint32_t Slot;
  /// Of a branch: the other way, and about how many steps of code only that
  /// leads to.
  PlaceId Other = 0;
  uint32_t Behind = 0;
};

/// Counts the ways that a run takes, and lists its choices.
class Trail {
public:
  /// There are 2 ^ \p Bits slots, of which each way in its context has one.
  explicit Trail(unsigned Bits)
      : Hits(size_t(1) << Bits), Mask(Hits.size() - 1) {}

  void reset();

  size_t slots() const { return Hits.size(); }
  uint32_t slotOf(PlaceId Way, uint32_t Context) const {
    return (Way ^ Context) >> 1 & Mask;
  }
  unsigned hits(uint32_t Slot) const { return Hits[Slot]; }

  /// Returns whether it is the first time.
  bool take(PlaceId Way, uint32_t Context) {
    LastWay = Way;
    uint32_t Slot = slotOf(Way, Context);
    uint16_t Count = Hits[Slot];
    Hits[Slot] = Count + (Count != UINT16_MAX);
    if (LLVM_LIKELY(Count))
      return false;
    addVisit(Way, Slot);
    return true;
  }

  /// Counts one more occurrence of a choice, and returns its number. None if
  /// the run has recorded enough of them: all of the first \p Dense, and then
  /// ever fewer.
  std::optional<uint32_t> admit(PlaceId Place, uint32_t Context,
                                unsigned Dense);
  void add(Choice Made, const Tape &Values);

  struct Saved {
    std::vector<std::pair<Visit, uint16_t>> Visits;
    std::vector<Choice> Choices;
    llvm::DenseMap<uint64_t, uint32_t> Occurrences;
  };
  Saved save() const;
  /// Follows a reset.
  void restore(const Saved &State);

  std::vector<Visit> Visits;
  PlaceId LastWay = 0;
  std::vector<Choice> Choices;
  /// The end of the bytes of the file that a branch has depended on.
  uint64_t Examined = 0;

private:
  void addVisit(PlaceId Way, uint32_t Slot);

  std::vector<uint16_t> Hits;
  uint32_t Mask;
  llvm::DenseMap<uint64_t, uint32_t> Occurrences;
};

} // namespace refute::machine

#endif // REFUTE_MACHINE_TRAIL_H

//===- Effects.h - What a call can do ---------------------------*- C++ -*-===//
//
// Effects are plain data, so a module that calls into another reads them from
// the summary store and never loads the callees' callees.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_SYMBOLIC_EFFECTS_H
#define REFUTE_SYMBOLIC_EFFECTS_H

#include "refute/Census/Program.h"

#include <array>
#include <memory>

namespace refute {

/// A set of IR arguments. The last bit stands for every argument from there on.
class ArgumentSet {
public:
  ArgumentSet() = default;
  explicit ArgumentSet(uint64_t Bits) : Bits(Bits) {}
  static ArgumentSet all() { return ArgumentSet(~uint64_t(0)); }
  /// \p ArgNo and every argument after it.
  static ArgumentSet from(unsigned ArgNo) { return ArgumentSet(-bit(ArgNo)); }

  bool contains(unsigned ArgNo) const { return Bits & bit(ArgNo); }
  void insert(unsigned ArgNo) { Bits |= bit(ArgNo); }
  void insert(ArgumentSet Other) { Bits |= Other.Bits; }
  bool empty() const { return Bits == 0; }
  uint64_t bits() const { return Bits; }
  bool operator==(const ArgumentSet &) const = default;

private:
  static uint64_t bit(unsigned ArgNo) {
    return uint64_t(1) << std::min(ArgNo, 63U);
  }

  uint64_t Bits = 0;
};

/// All that a function and its callees may do, whatever the path.
struct Effects {
  /// Pointers into whose object it may write.
  ArgumentSet Writes;
  /// Pointers through which it may read.
  ArgumentSet Loads;
  /// Pointers whose object it may release.
  ArgumentSet Releases;
  /// Pointers that it may store, return or give to unknown code.
  ArgumentSet Captures;
  /// Arguments from which, or from whose target, it computes the operand of an
  /// obligation that is not trivial, or a condition that leads to an assert.
  /// Obligations of checks that are off by default do not count.
  ArgumentSet Feeds;
  /// Arguments from which it computes what it stores, where, or whether.
  ArgumentSet Spills;
  /// Pointers that it may use at a distance that is not constant, or that
  /// Extents can't express.
  ArgumentSet Indexes;
  /// For each of the first pointers that is not in Indexes, how many bytes from
  /// there on it may access.
  std::array<uint16_t, 8> Extents = {};
  /// Bit N tells that it has an obligation of check N that is not trivial, or
  /// makes a value that may fail one: null, dangling or unset. Accesses through
  /// pointers that it was given or has loaded do not count.
  uint32_t Checks = 0;
  /// Its instructions if every call were inlined; at most MaxCost, which is
  /// also the cost of anything that reaches a recursion.
  uint32_t Cost = 0;
  /// Whether it may write memory other than its locals and the targets of
  /// Writes.
  bool WritesElsewhere = false;
  /// Whether it may release other memory than the targets of Releases.
  bool ReleasesElsewhere = false;
  /// Whether it may block or write a file, while any shared memory may change.
  bool Waits = false;
  /// Whether the user's code in it may allocate memory.
  bool Allocates = false;
  /// Whether it may read memory other than its locals and constants.
  bool Reads = false;
  /// Whether what Feeds speaks of may be computed from memory.
  bool IsFedByMemory = false;
  /// Whether it may take data from outside the program.
  bool ReadsOutside = false;
  /// Whether it may call a function that has neither body nor model.
  bool CallsUnknown = false;
  /// Whether it may end otherwise than by returning: by a throw, an exit, a
  /// jump or a failed assert. Calls of unknown functions that can return do not
  /// count.
  bool Leaves = false;
  /// Whether it may reach a loop or a recursion.
  bool HasLoops = false;
  /// Whether it may take the address of a function with a body, and
  /// whether it may call through a pointer. Both together may fail any check.
  bool NamesFunction = false, CallsIndirectly = false;
  /// Whether it may store or return the address of an array, and whether it may
  /// index a pointer that was loaded or returned. Both together may overrun it.
  bool HandsOnArray = false, IndexesElsewhere = false;

  /// Callees that cost no more than this are entered rather than summarised.
  static constexpr uint32_t SmallCost = 48;
  static constexpr uint32_t MaxCost = 1U << 24;

  bool has(Check C) const { return Checks >> static_cast<unsigned>(C) & 1; }
  /// Whether it reaches a recursion, but no unknown code. Its Cost then says
  /// nothing of its size.
  bool isClosedRecursion() const { return Cost == MaxCost && !CallsUnknown; }
  /// Whether it is worth entering on a mere suspicion.
  bool isCheap() const { return Cost <= 300 || isClosedRecursion(); }
  /// How many bytes it may access from argument \p ArgNo on, but for Indexes.
  uint64_t extent(unsigned ArgNo) const {
    return ArgNo < Extents.size() ? Extents[ArgNo] : 0;
  }
  bool accesses(unsigned ArgNo) const {
    return Indexes.contains(ArgNo) || extent(ArgNo);
  }
  bool operator==(const Effects &) const = default;
};

/// What a call of \p F, which has no body, is taken to do: what its model or
/// its attributes say, or else anything.
Effects assumedEffects(Program &P, const llvm::Function &F);

/// The effects of unseen code that keeps to \p Memory.
Effects opaqueEffects(llvm::MemoryEffects Memory, bool IsUnknown);

/// Whether \p Call does no more than its callee's effects say: it is direct,
/// and fits the callee's model if there is one.
bool hasEffectsOfCallee(Program &P, const llvm::CallBase &Call);

} // namespace refute

#endif // REFUTE_SYMBOLIC_EFFECTS_H

//===- FunctionPlan.h - The order in which blocks are run -------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_FUNCTIONPLAN_H
#define REFUTE_SYMBOLIC_FUNCTIONPLAN_H

#include "refute/Symbolic/Effects.h"
#include "refute/Symbolic/Memory.h"
#include "llvm/ADT/SetVector.h"

namespace refute {

class Callees;

/// The bytes that a write may touch.
struct WrittenRange {
  const llvm::Value *Anchor;
  ByteRange Range;
};

/// Where a write of \p Size bytes through \p Pointer stays, if its subscripts
/// are valid.
WrittenRange writtenRange(const llvm::Value &Pointer, uint64_t Size,
                          const llvm::DataLayout &Layout);

/// What any number of iterations of a loop may do, in terms of the values that
/// exist before it.
struct LoopEffects {
  llvm::SmallVector<WrittenRange> Writes;
  /// Values whose addresses may end up where the run does not follow them.
  llvm::SetVector<const llvm::Value *> Captured;
  /// Pointers whose objects may be released.
  llvm::SetVector<const llvm::Value *> Released;
  /// What is given to the C library.
  llvm::SetVector<const llvm::Value *> Streams;
  /// The pointer phis of the header that never leave the object they start in.
  llvm::SmallPtrSet<const llvm::Value *, 4> Cursors;
  /// Whether the same goes for addresses that are in memory.
  bool CapturesStored = false;
  bool WritesElsewhere = false;
  /// Whether it may release an object that it comes upon by itself.
  bool ReleasesOthers = false;
  /// Whether the life of a variable ends in it.
  bool EndsScopes = false;
  /// Whether it may give a variable the value null.
  bool AssignsNull = false;
  /// Whether it may do more to memory than store plain values.
  bool MayChangeContainers = false;
  bool CallsUnknown = false;
  bool CallsLibrary = false;
};

/// A cycle of blocks. They are adjacent in the order, and the first is the
/// header: without the edges to it, only the inner cycles remain.
struct LoopPlan {
  unsigned Begin, End;
  /// Whether the header is the only way in.
  bool IsReducible;
  std::optional<LoopEffects> Effects = std::nullopt;
  std::optional<std::vector<const llvm::Value *>> LiveOut = std::nullopt;
};

/// The reachable blocks of a function, each after its predecessors but for the
/// edges that close a cycle.
class FunctionPlan {
public:
  explicit FunctionPlan(const llvm::Function &F);

  llvm::ArrayRef<const llvm::BasicBlock *> order() const { return Order; }
  /// Past the end for a block that can't be reached.
  unsigned position(const llvm::BasicBlock &Block) const {
    return Positions[Block.getNumber()];
  }
  /// The loop whose header is at \p Position, or null.
  LoopPlan *loopAt(unsigned Position) const { return Headers.lookup(Position); }
  unsigned instructionCount() const { return Instructions; }

  /// Whether \p V is an instruction in \p Loop.
  bool contains(const LoopPlan &Loop, const llvm::Value &V) const;
  /// Whether successor number \p Successor of \p Branch lies outside a loop
  /// that \p Branch is in.
  bool leavesLoop(const llvm::Instruction &Branch, unsigned Successor) const;
  /// The values of \p Loop that are used after it.
  llvm::ArrayRef<const llvm::Value *> liveOut(LoopPlan &Loop) const;
  const LoopEffects &effects(LoopPlan &Loop, Program &P, Callees &Called) const;

private:
  void gatherCycles(const llvm::Function &F);
  void number();

  std::vector<const llvm::BasicBlock *> Order;
  std::vector<unsigned> Positions;
  std::vector<std::unique_ptr<LoopPlan>> Loops;
  llvm::DenseMap<unsigned, LoopPlan *> Headers;
  unsigned Instructions;
};

/// LLVM's own count is much slower, as it filters out debug intrinsics.
unsigned countInstructions(const llvm::Function &F);

} // namespace refute

#endif // REFUTE_SYMBOLIC_FUNCTIONPLAN_H

//===- BranchOperands.h - The operands that branches test -------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_BRANCHOPERANDS_H
#define REFUTE_LIB_CLANG_BRANCHOPERANDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace llvm {
class BasicBlock;
class BranchInst;
class DILocation;
class Function;
class Value;
} // namespace llvm

namespace refute {

/// A branch has the location of its statement; only the instructions that
/// compute its value tell which operand it tests. They are noted before any
/// pass runs, since promoting a variable deletes the load that names it.
class BranchOperands {
public:
  /// One instruction on the way from a branch to the value that it tests.
  struct Step {
    enum KindType : uint8_t {
      /// The value at Location.
      Operand,
      /// Joins the outcomes of a `&&` or `||`; the right operand follows.
      Join,
      /// Likewise, but the right operand is constant and the left one follows.
      JoinOfLeft
    };

    KindType Kind;
    /// Whether the branch goes to its second successor when this is true.
    bool Inverted;
    const llvm::DILocation *Location;
  };

  void record(const llvm::Function &F);

  /// The steps from \p Branch on. None if a pass has changed it.
  llvm::ArrayRef<Step> of(const llvm::BranchInst &Branch) const;

private:
  struct Chain {
    const llvm::Value *Condition;
    const llvm::BasicBlock *WhenTrue;
    unsigned First, Count;
  };

  void follow(const llvm::Value *Condition);

  std::vector<Step> Steps;
  llvm::DenseMap<const llvm::BranchInst *, Chain> Chains;
};

/// Whether \p Block starts by joining the outcomes of a `&&` or `||`.
bool isLogicalJoin(const llvm::BasicBlock &Block);

} // namespace refute

#endif // REFUTE_LIB_CLANG_BRANCHOPERANDS_H

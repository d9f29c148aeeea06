//===- PlacedCode.h - Where control crosses a scope -------------*- C++ -*-===//

#ifndef REFUTE_LIB_CLANG_PLACEDCODE_H
#define REFUTE_LIB_CLANG_PLACEDCODE_H

#include "BodyIndex.h"
#include "Spans.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/IR/Function.h"

namespace refute {

/// A stretch of source, as debug locations give it.
struct Stretch {
  Stretch(const clang::SourceManager &SM, clang::SourceRange Range)
      : Begin(SM, SM.getExpansionLoc(Range.getBegin())),
        End(SM, SM.getExpansionRange(Range.getEnd()).getEnd()) {}

  bool contains(SourcePoint Point) const {
    return Begin.Point <= Point && Point <= End.Point;
  }
  bool contains(const Place &Where) const {
    return contains(Where.Point) && Where.File == Begin.File;
  }

  Place Begin, End;
};

/// The instructions before which control enters and leaves a scope.
struct Crossings {
  llvm::SmallVector<llvm::Instruction *> Starts, Ends;
  /// Whether there is one way in, and it has one place.
  bool IsExact = true;
};

/// The code of a function's own body, with its places. That leaves out default
/// arguments, for example.
class PlacedCode {
public:
  PlacedCode(llvm::Function &F, const Stretch &Body);

  /// Exceptions and backward jumps only count if \p ByAnyWay.
  Crossings findCrossings(const Stretch &Scope, bool ByAnyWay) const;

private:
  struct Block {
    unsigned Number;
    /// Where its parts of `Code` and `Predecessors` end.
    unsigned CodeEnd, PredecessorsEnd;
    /// The least and the greatest of its places.
    SourcePoint Least, Most;
    bool IsLandingPad;
  };

  llvm::StringRef File;
  unsigned Numbers;
  /// In reverse post-order.
  std::vector<Block> Blocks;
  std::vector<std::pair<SourcePoint, llvm::Instruction *>> Code;
  std::vector<llvm::BasicBlock *> Predecessors;
};

} // namespace refute

#endif // REFUTE_LIB_CLANG_PLACEDCODE_H

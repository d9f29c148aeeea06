//===- Invariant.h - What holds of cells between calls ----------*- C++ -*-===//

#ifndef REFUTE_STATE_INVARIANT_H
#define REFUTE_STATE_INVARIANT_H

#include "refute/Logic/TermArena.h"
#include "refute/State/Cells.h"

namespace refute {

/// A comparison of cells that holds whenever code outside the module runs.
struct Invariant {
  /// `Subject + Added TEST Other`, or `TEST Limit` without an Other.
  const Cell *Subject = nullptr;
  llvm::CmpInst::Predicate Test = llvm::CmpInst::ICMP_NE;
  int64_t Limit = 0;
  const Cell *Other = nullptr, *Added = nullptr;
  /// Whether Added is taken away instead, modulo the width of both, as counters
  /// that run freely are.
  bool IsDifference = false;

  /// The comparison only holds while a cell has a value, or has another.
  struct Condition {
    const Cell *Flag = nullptr;
    int64_t Value = 0;
    bool IsEqual = false;
  };
  Condition While = {};
  /// The promises to the compiler that the writers are taken to keep.
  llvm::SmallVector<const llvm::Instruction *, 0> Promises = {};

  llvm::SmallVector<const Cell *, 3> cells() const;
  Term encode(TermArena &Arena,
              llvm::function_ref<Term(const Cell &)> ValueOf) const;
  /// As C would write it.
  std::string text() const;
};

} // namespace refute

#endif

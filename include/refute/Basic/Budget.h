//===- Budget.h - An allowance of work --------------------------*- C++ -*-===//

#ifndef REFUTE_BASIC_BUDGET_H
#define REFUTE_BASIC_BUDGET_H

#include <algorithm>
#include <cstdint>

namespace refute {

/// Counts work, never time, so that every run stops at the same place. A unit
/// is about the cost of visiting one term or one instruction.
class Budget {
public:
  explicit Budget(uint64_t Units) : Left(Units) {}
  /// A share of \p Parent: what is spent here is spent there too.
  Budget(uint64_t Units, Budget &Parent)
      : Left(std::min(Units, Parent.Left)), Parent(&Parent) {}
  Budget(const Budget &) = delete;
  Budget &operator=(const Budget &) = delete;

  /// Returns whether any work is left afterwards.
  bool spend(uint64_t Units = 1) {
    for (Budget *B = this; B; B = B->Parent)
      B->Left -= std::min(Units, B->Left);
    return Left != 0;
  }

  /// Starts afresh with \p Units. Only for a budget that is no share.
  void renew(uint64_t Units) { Left = Units; }

  uint64_t left() const { return Left; }
  bool isExhausted() const { return Left == 0; }

private:
  uint64_t Left;
  Budget *Parent = nullptr;
};

} // namespace refute

#endif

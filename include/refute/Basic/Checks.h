//===- Checks.h - What refute looks for -------------------------*- C++ -*-===//

#ifndef REFUTE_BASIC_CHECKS_H
#define REFUTE_BASIC_CHECKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace refute {

enum class Check : uint8_t {
#define REFUTE_CHECK(Id, ...) Id,
#include "refute/Basic/Checks.inc"
};

struct CheckInfo {
  Check Id;
  llvm::StringLiteral Name;
  bool Enabled;
  llvm::StringLiteral Summary;
  /// The Clang warning group that the check obeys, without `-W`.
  llvm::StringLiteral Follows;
  llvm::StringLiteral Explanation, Example, Fix;
};

llvm::ArrayRef<CheckInfo> allChecks();

inline const CheckInfo &info(Check C) {
  return allChecks()[static_cast<unsigned>(C)];
}

/// The checks that are on; at first, those that are on by default.
class CheckSet {
public:
  CheckSet();

  bool contains(Check C) const { return Bits & bit(C); }
  void set(Check C, bool On) { Bits = On ? Bits | bit(C) : Bits & ~bit(C); }
  bool operator==(const CheckSet &) const = default;

private:
  static uint32_t bit(Check C) { return 1U << static_cast<unsigned>(C); }

  uint32_t Bits = 0;
};

} // namespace refute

#endif

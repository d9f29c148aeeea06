//===- Rules.h - The named rules of td/Rules.td -----------------*- C++ -*-===//

#ifndef REFUTE_POLICY_RULES_H
#define REFUTE_POLICY_RULES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace refute {

/// A reason to give no warning for a failure or a dead branch.
enum class Rule : uint8_t {
#define REFUTE_RULE(Id, ...) Id,
#include "refute/Basic/Rules.inc"
};

struct RuleInfo {
  llvm::StringLiteral Name, Summary;
};

/// In the order of Rule.
inline constexpr RuleInfo AllRules[] = {
#define REFUTE_RULE(Id, ...) {__VA_ARGS__},
#include "refute/Basic/Rules.inc"
};

inline const RuleInfo &info(Rule R) {
  return AllRules[static_cast<unsigned>(R)];
}

} // namespace refute

#endif // REFUTE_POLICY_RULES_H

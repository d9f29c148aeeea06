//===- Limits.h - The budgets and limits of td/Limits.td --------*- C++ -*-===//

#ifndef REFUTE_BASIC_LIMITS_H
#define REFUTE_BASIC_LIMITS_H

#include <cstdint>

namespace refute::limit {

#define REFUTE_BUDGET(Id, Value) inline constexpr uint64_t Id = Value;
#define REFUTE_LIMIT(Id, Value) inline constexpr uint64_t Id = Value;
#include "refute/Basic/Limits.inc"

} // namespace refute::limit

#endif

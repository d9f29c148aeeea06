//===- Diagnostics.h - The wording of messages ------------------*- C++ -*-===//

#ifndef REFUTE_BASIC_DIAGNOSTICS_H
#define REFUTE_BASIC_DIAGNOSTICS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include <string>

namespace refute {

namespace diag {
#define REFUTE_DIAGNOSTIC(Id, Format) inline constexpr const char *Id = Format;
#include "refute/Basic/Diagnostics.inc"
} // namespace diag

/// Fills in one of the formats of `diag`.
template <typename... Ts>
std::string message(const char *Format, const Ts &...Arguments) {
  return llvm::formatv(Format, Arguments...).str();
}

template <typename... Ts>
llvm::Error makeError(const char *Format, const Ts &...Arguments) {
  return llvm::createStringError(message(Format, Arguments...));
}

} // namespace refute

#endif

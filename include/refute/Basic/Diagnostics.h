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

/// `1 byte` or `2 bytes`.
inline std::string counted(uint64_t Count, llvm::StringRef Noun) {
  return message("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

template <typename... Ts>
llvm::Error makeError(const char *Format, const Ts &...Arguments) {
  return llvm::createStringError(message(Format, Arguments...));
}

} // namespace refute

#endif

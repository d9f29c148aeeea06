//===- ModelOptions.h - The models that the user asks for -------*- C++ -*-===//

#ifndef REFUTE_BASIC_MODELOPTIONS_H
#define REFUTE_BASIC_MODELOPTIONS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace refute {

/// What the option `model` says of one function.
struct ModelOption {
  /// The symbol of td/Models.td that it behaves like.
  std::string Like;
  /// The range of a source; both or neither are set.
  std::optional<int64_t> Min = std::nullopt, Max = std::nullopt;
};

/// By symbol, or by qualified name.
using ModelOptions = llvm::StringMap<ModelOption>;

/// Adds one `NAME:KIND` to \p Into.
llvm::Error parseModelOption(llvm::StringRef Item, ModelOptions &Into);

} // namespace refute

#endif // REFUTE_BASIC_MODELOPTIONS_H

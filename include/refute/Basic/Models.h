//===- Models.h - What library functions do ---------------------*- C++ -*-===//

#ifndef REFUTE_BASIC_MODELS_H
#define REFUTE_BASIC_MODELS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace refute {

enum class ModelKind : uint8_t {
#define REFUTE_MODEL_KIND(Id) Id,
#include "refute/Basic/Models.inc"
};

/// Stands in for a function's body. td/Models.td explains the fields.
struct LibraryModel {
  ModelKind Kind;
  std::optional<int64_t> Min = std::nullopt, Max = std::nullopt;
  int8_t Buffer = -1, Size = -1, Count = -1;
  bool ResultCounts = false;
  int8_t Text = -1;
  bool NonNull = false;
  bool ReadsLine = false, Releases = false, Measures = false, ScansText = false,
       MayTruncate = false, TestsRead = false, Destroys = false,
       MakesArray = false, Rewinds = false, Presets = false, Redirects = false,
       UsesStream = false, Chains = false;
};

/// Marks a call that stands in for code that the front end does not model, and
/// whose result is therefore not free: no witness may rely on it.
inline constexpr llvm::StringLiteral GuessAttribute = "refute-guess";

/// The models of td/Models.td, and those that the user adds.
class ModelTable {
public:
  void add(llvm::StringRef Name, const LibraryModel &Model) {
    Added.insert_or_assign(Name, Model);
  }

  /// Whether the user has added none.
  bool empty() const { return Added.empty(); }
  const llvm::StringMap<LibraryModel> &allAdded() const { return Added; }
  /// The user's model of \p Name, or null.
  const LibraryModel *added(llvm::StringRef Name) const;
  /// The built-in model of the symbol \p Name, or null.
  static const LibraryModel *builtin(llvm::StringRef Name);

private:
  llvm::StringMap<LibraryModel> Added;
};

} // namespace refute

#endif

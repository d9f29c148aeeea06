//===- LibraryModel.h - What a library function does ------------*- C++ -*-===//
//
// td/Models/Primitives.td says what each primitive means.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_MODELS_LIBRARYMODEL_H
#define REFUTE_MODELS_LIBRARYMODEL_H

#include "refute/Models/Format.h"
#include "llvm/ADT/ArrayRef.h"
#include <bitset>
#include <deque>

namespace refute {

enum class Primitive : uint8_t {
#define REFUTE_PRIMITIVE(Id) Id,
#include "refute/Basic/Models.inc"
};

/// A primitive with its operands. Equal steps of one model are the same object.
struct ModelStep {
  Primitive Op;
  /// Of a Number, or the number of an Argument.
  int64_t Value = 0;
  llvm::SmallVector<const ModelStep *, 2> Operands = {};

  const ModelStep &operator[](unsigned I) const { return *Operands[I]; }
  bool operator==(const ModelStep &) const = default;

  /// What this pointer, or these Bytes, are at some distance from.
  const ModelStep &start() const;
  /// Whether \p Wanted is its primitive, or that of any step below it.
  bool contains(Primitive Wanted) const;
};

/// Marks a call that stands in for code that the front end does not model, and
/// whose result is therefore not free: no witness may rely on it.
inline constexpr llvm::StringLiteral GuessAttribute = "refute-guess";

/// Which functions allocate some memory, and release it.
enum class BlockFamily : uint8_t { Malloc, New, NewArray, Stream };

/// Stands in for a function's body, on one target.
class LibraryModel {
public:
  explicit LibraryModel(llvm::StringRef Signature) : Signature(Signature) {}
  LibraryModel(const LibraryModel &) = delete;

  /// The step that does it all.
  const ModelStep &body() const { return Steps.back(); }
  /// Each step, after its operands.
  const std::deque<ModelStep> &steps() const { return Steps; }
  bool has(Primitive Op) const { return Used[static_cast<unsigned>(Op)]; }
  /// The first step with \p Op, or null.
  const ModelStep *find(Primitive Op) const;

  /// Whether it gives data from outside, as its result or in memory.
  bool readsOutside() const {
    return has(Primitive::Outside) || has(Primitive::Input) ||
           has(Primitive::InputText);
  }
  /// That of what it allocates or releases.
  BlockFamily family() const {
    const ModelStep *Mark = find(Primitive::Family);
    return static_cast<BlockFamily>(Mark ? (*Mark)[0].Value : 0);
  }
  /// Whether it never returns.
  bool leaves() const {
    return has(Primitive::FailAssert) || has(Primitive::Abort) ||
           has(Primitive::Exit) || has(Primitive::Throw) ||
           has(Primitive::Rethrow);
  }

  /// Whether \p Call has the result and the arguments of the signature.
  bool fits(const llvm::CallBase &Call) const;
  llvm::StringRef signature() const { return Signature; }
  bool isSigned(unsigned ArgNo) const {
    return Signature.substr(ArgNo + 2).starts_with('i');
  }

  /// The step with these parts, which is added if there is none yet.
  const ModelStep *make(Primitive Op,
                        llvm::ArrayRef<const ModelStep *> Operands = {},
                        int64_t Value = 0);
  const ModelStep *number(int64_t Value) {
    return make(Primitive::Number, {}, Value);
  }

  /// The format of the call that the model was made for, if that is known.
  std::optional<Format> CallFormat;

private:
  llvm::StringRef Signature;
  std::deque<ModelStep> Steps;
  std::bitset<128> Used;
};

} // namespace refute

#endif // REFUTE_MODELS_LIBRARYMODEL_H

//===- Format.h - The formats of printf and scanf ---------------*- C++ -*-===//

#ifndef REFUTE_MODELS_FORMAT_H
#define REFUTE_MODELS_FORMAT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm {
class CallBase;
} // namespace llvm

namespace refute {

/// Some plain text, and the conversion that follows it.
struct Directive {
  /// With `%%` as `%`.
  std::string Literal;
  /// The letter of the conversion, or `[`; zero after the last one.
  char Conversion = 0;
  /// The flags of `printf`; or the `[set]` of `scanf`, with its brackets.
  llvm::StringRef Flags, Set;
  /// Negative if there is none.
  int Width = -1, Precision = -1;
  /// The arguments of the call that hold a `*` and the value; negative if
  /// there is none.
  int WidthArgNo = -1, PrecisionArgNo = -1, ArgNo = -1;
  /// The width of the number that is converted.
  unsigned Bits = 0;

  bool isInteger() const {
    return Conversion && llvm::StringRef("diouxX").contains(Conversion);
  }
  bool isSigned() const { return Conversion == 'd' || Conversion == 'i'; }
  bool isFloat() const {
    return Conversion && llvm::StringRef("aefgAEFG").contains(Conversion);
  }
  bool isText() const { return Conversion == 's' || Conversion == '['; }
  unsigned base() const {
    return Conversion == 'o'                        ? 8
           : Conversion == 'x' || Conversion == 'X' ? 16
                                                    : 10;
  }
};

using Format = llvm::SmallVector<Directive, 0>;

/// The format in argument \p ArgNo of \p Call, for the arguments after it. None
/// if it is no constant, does not match them, or has a conversion that is not
/// modelled.
std::optional<Format> parsePrintFormat(const llvm::CallBase &Call,
                                       unsigned ArgNo);
std::optional<Format> parseScanFormat(const llvm::CallBase &Call,
                                      unsigned ArgNo);

/// Whether the `printf` format in argument \p ArgNo may have `%n`, which writes
/// through a later argument.
bool mayStoreCount(const llvm::CallBase &Call, unsigned ArgNo);

} // namespace refute

#endif // REFUTE_MODELS_FORMAT_H

//===- Source.h - Places, types and functions in source ---------*- C++ -*-===//

#ifndef REFUTE_BASIC_SOURCE_H
#define REFUTE_BASIC_SOURCE_H

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace refute {

/// Lines and columns (in bytes) count from 1; 0 means unknown.
struct SourcePoint {
  unsigned Line = 0, Column = 0;
  auto operator<=>(const SourcePoint &) const = default;
};

/// A place that a diagnostic points at, and the text that it underlines.
struct SourceSpan {
  /// As the host's own diagnostics would name it. Empty if unknown.
  std::string File;
  SourcePoint Caret;
  /// The underlined text, End excluded. Unknown if there is none.
  SourcePoint Begin, End;
  /// The same three places in the host's own encoding, or zero. They mean
  /// nothing to another host, or in another process.
  uint64_t HostCaret = 0, HostBegin = 0, HostEnd = 0;
};

/// A line that the user names as `FILE:LINE`.
struct NamedLine {
  llvm::StringRef File;
  unsigned Line = 0;

  /// None if \p Text, which must outlive the result, has another form.
  static std::optional<NamedLine> parse(llvm::StringRef Text) {
    auto [File, Number] = Text.rsplit(':');
    unsigned Line = 0;
    if (File.empty() || Number.getAsInteger(10, Line) || !Line)
      return std::nullopt;
    return NamedLine{File, Line};
  }
};

/// A type as the user wrote it. The host owns it.
struct SourceType {
  enum KindType : uint8_t {
    Opaque,
    Bool,
    Integer,
    Enum,
    Float,
    Pointer,
    Reference,
    Record,
    Array
  };

  struct Field {
    /// Empty for a base class or an anonymous member.
    std::string Name;
    uint64_t BitOffset = 0;
    /// The width of a bit-field, else zero.
    unsigned BitWidth = 0;
    const SourceType *Type = nullptr;
  };

  struct Enumerator {
    std::string Name;
    llvm::APSInt Value;
    /// Whether the code declares an array of this many elements by naming it.
    /// Only set in the type of a parameter.
    bool SizesArray = false;
  };

  KindType Kind = Opaque;
  /// How to spell the type in the user's language.
  std::string Name;
  /// The size of the storage; zero if the type is incomplete.
  uint64_t Bits = 0;
  bool IsSigned = false;
  /// What a pointer or reference refers to, or an array holds; may be null.
  const SourceType *Element = nullptr;
  std::vector<Field> Fields;
  std::vector<Enumerator> Enumerators;
  /// Whether it is a container, a span or a string of the C++ library. Its
  /// fields are then named as its interface gives them, such as `size()`.
  bool IsContainer = false;
  /// Whether it is `std::istream` or `std::ifstream`, whose fields nobody
  /// knows.
  bool IsInputStream = false;
};

/// A parameter, and how the ABI passes it.
struct SourceParameter {
  /// An IR argument that carries the parameter's bytes from Offset on.
  struct Piece {
    unsigned ArgNo = 0;
    uint64_t Offset = 0;
  };

  /// `this` for the object of a member function. Never empty: an unnamed
  /// parameter is named by position.
  std::string Name;
  /// Never null. The type of `this` is a pointer.
  const SourceType *Type = nullptr;
  llvm::SmallVector<Piece, 1> Pieces;
  /// Whether the only piece is the address of the value, not the value.
  bool IsIndirect = false;

  /// The piece that IR argument \p ArgNo is, or null.
  const Piece *piece(unsigned ArgNo) const {
    for (const Piece &Part : Pieces)
      if (Part.ArgNo == ArgNo)
        return &Part;
    return nullptr;
  }
};

/// An i1 argument that the source does not spell, and that is false in an
/// ordinary call. As with a null pointer, a witness that needs it to be true
/// counts as `state`, while proofs and dead branches cover both values.
struct HiddenFlag {
  unsigned ArgNo = 0;
  /// What it says when it is true: `n is unset`.
  std::string Meaning;
  /// The parameter that then has no value, if any.
  std::string Voids = {};
};

struct SourceFunction {
  /// For messages: qualified by classes and namespaces, without parameters.
  std::string Name;
  /// The name in the definition, or else in a declaration.
  SourceSpan Span;
  std::vector<SourceParameter> Parameters;
  /// Null if the function returns nothing, or the type is unknown.
  const SourceType *Result = nullptr;
  /// Just after the brace that opens the body, where a precondition can go.
  SourceSpan BodyStart;
  std::vector<HiddenFlag> Flags;
  /// Whether it stands in an included file.
  bool IsInHeader = false;
  /// What the source or the build says of its use from other programs.
  enum VisibilityType : uint8_t { Unmarked, Hidden, Exported };
  VisibilityType Visibility = Unmarked;
  /// The included files that declare it, by their canonical paths.
  std::vector<std::string> Headers;
  /// Whether Headers is complete. Debug information, for one, does not tell.
  bool KnowsHeaders = false;

  /// The parameter that IR argument \p ArgNo carries, whole or in part. Null
  /// for an argument that the source does not spell.
  const SourceParameter *parameter(unsigned ArgNo) const {
    for (const SourceParameter &Parameter : Parameters)
      if (Parameter.piece(ArgNo))
        return &Parameter;
    return nullptr;
  }

  /// The flag that IR argument \p ArgNo is, or null.
  const HiddenFlag *flag(unsigned ArgNo) const {
    for (const HiddenFlag &Flag : Flags)
      if (Flag.ArgNo == ArgNo)
        return &Flag;
    return nullptr;
  }
};

struct SourceVariable {
  std::string Name;
  /// May be null.
  const SourceType *Type = nullptr;
};

/// The identifiers in the source text \p Text, but for the names of members.
llvm::SmallVector<llvm::StringRef> identifiersIn(llvm::StringRef Text);

} // namespace refute

#endif

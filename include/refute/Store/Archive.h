//===- Archive.h - The encoding of stored data ------------------*- C++ -*-===//
//
// Numbers are LEB128, a sequence follows its length, and a structure is its
// fields in order. A string that was written before is a number.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_STORE_ARCHIVE_H
#define REFUTE_STORE_ARCHIVE_H

#include "refute/Basic/Source.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

/// Makes \p Type storable. The names stand for all of its fields, so a type
/// that gains one no longer compiles until it is listed here.
#define REFUTE_STORED_FIELDS(Type, ...)                                        \
  inline auto fields(Type &Value) {                                            \
    auto &[__VA_ARGS__] = Value;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }

namespace refute {

class ArgumentSet;

/// A hash that stands for some contents.
using Digest = uint64_t;

inline Digest digestOf(llvm::StringRef Bytes) {
  return llvm::xxh3_64bits(Bytes);
}

template <typename T>
concept StoredNumber = std::is_integral_v<T> || std::is_enum_v<T>;

/// A vector or a SmallVector.
template <typename T>
concept StoredSequence = requires(T &Items) { Items.emplace_back(); };

/// What the writers of one module's source facts share.
struct SourceContext {
  explicit SourceContext(llvm::StringRef Directory) : Directory(Directory) {}

  /// Relative file names start here.
  std::string Directory;
  /// A type is written as its position here, counted from 1.
  std::vector<const SourceType *> Types;
  llvm::DenseMap<const SourceType *, unsigned> TypeNumbers;
};

class Writer {
public:
  explicit Writer(SourceContext *Context = nullptr) : Context(Context) {}

  template <typename... Ts> Writer &operator()(const Ts &...Values) {
    (write(Values), ...);
    return *this;
  }

  Digest digest() const { return digestOf(Bytes); }
  std::string take() { return std::move(Bytes); }

private:
  void number(uint64_t Value);
  void write(llvm::StringRef Value);
  void write(const std::string &Value);
  void write(const llvm::APSInt &Value);
  void write(const ArgumentSet &Value);
  void write(const SourceSpan &Value);
  void write(const SourceType *Value);

  template <typename T> void write(const std::optional<T> &Value) {
    number(Value.has_value());
    if (Value)
      write(*Value);
  }

  template <typename T> void write(const T &Value) {
    if constexpr (StoredNumber<T>) {
      number(static_cast<uint64_t>(Value));
    } else if constexpr (requires { Value.size(); }) {
      number(Value.size());
      for (const auto &Item : Value)
        write(Item);
    } else if constexpr (requires { Value.second; }) {
      (*this)(Value.first, Value.second);
    } else {
      std::apply(*this, fields(const_cast<T &>(Value)));
    }
  }

  SourceContext *Context;
  std::string Bytes;
  llvm::StringMap<unsigned> Strings;
};

/// Takes any bytes. Once they make no sense, the rest is read as zeros.
class Reader {
public:
  /// A StringRef that is read points into \p Bytes, and a type into \p Types.
  explicit Reader(llvm::StringRef Bytes, llvm::ArrayRef<SourceType> Types = {})
      : Bytes(Bytes), Types(Types) {}

  template <typename... Ts> Reader &operator()(Ts &...Values) {
    (read(Values), ...);
    return *this;
  }

  /// The length of a sequence, which the remaining bytes can hold.
  size_t length();
  /// Whether all the bytes were read, and made sense.
  bool succeeded() const { return !Failed && Bytes.empty(); }

private:
  uint64_t number();
  uint64_t numberUpTo(uint64_t Max);
  void read(llvm::StringRef &Value);
  void read(std::string &Value);
  void read(llvm::APSInt &Value);
  void read(ArgumentSet &Value);
  void read(SourceSpan &Value);
  void read(const SourceType *&Value);

  template <typename T> void read(std::optional<T> &Value) {
    if (numberUpTo(1))
      read(Value.emplace());
  }

  template <typename T, size_t N> void read(std::array<T, N> &Items) {
    Failed |= number() != N;
    for (T &Item : Items)
      read(Item);
  }

  template <typename K, typename V> void read(std::map<K, V> &Items) {
    for (size_t Left = length(); Left && !Failed; --Left) {
      K Key;
      read(Key);
      read(Items[Key]);
    }
  }

  template <typename T> void read(T &Value) {
    if constexpr (StoredNumber<T>) {
      Value = static_cast<T>(number());
    } else if constexpr (StoredSequence<T>) {
      for (size_t Left = length(); Left && !Failed; --Left)
        read(Value.emplace_back());
    } else {
      std::apply(*this, fields(Value));
    }
  }

  llvm::StringRef Bytes;
  llvm::ArrayRef<SourceType> Types;
  std::vector<llvm::StringRef> Strings;
  bool Failed = false;
};

template <typename T>
std::string encode(const T &Value, SourceContext *Context = nullptr) {
  return Writer(Context)(Value).take();
}

template <typename T>
std::optional<T> decode(llvm::StringRef Bytes,
                        llvm::ArrayRef<SourceType> Types = {}) {
  T Value{};
  if (!Reader(Bytes, Types)(Value).succeeded())
    return std::nullopt;
  return Value;
}

} // namespace refute

#endif // REFUTE_STORE_ARCHIVE_H

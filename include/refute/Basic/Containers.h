//===- Containers.h - What the IR says of containers ------------*- C++ -*-===//

#ifndef REFUTE_BASIC_CONTAINERS_H
#define REFUTE_BASIC_CONTAINERS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace llvm {
class Function;
class Instruction;
class LoadInst;
class Value;
} // namespace llvm

namespace refute {

/// Marks a pointer parameter that is a standard container, whose size is then
/// as much an input as a number is. With the value "scalars", so are its
/// elements. On the count of a span or a string_view it has no value.
inline constexpr llvm::StringLiteral ContainerAttribute = "refute-container";

/// Marks a function of a model whose accesses need no check.
inline constexpr llvm::StringLiteral TrustedAttribute = "refute-trusted";

/// Marks a member of a modelled class that has no model. Nobody can choose what
/// it returns or stores.
inline constexpr llvm::StringLiteral UnmodelledAttribute = "refute-unmodelled";

/// On a call, names the member of the library that it is a part of. A load that
/// only tests a pointer has it as metadata.
inline constexpr llvm::StringLiteral MemberAttribute = "refute-member";

/// The value of that attribute; empty if \p I has none.
llvm::StringRef memberOf(const llvm::Instruction &I);

/// Records that \p Address is that of an element of \p Bytes bytes, whose index
/// has a check of its own.
void markElement(llvm::Instruction &Address, uint64_t Bytes);

/// Whether the \p Bytes at \p Pointer plainly lie in such an element.
bool isInElement(const llvm::Value &Pointer, uint64_t Bytes);

/// Whether argument \p ArgNo of \p F has the ContainerAttribute, and whether
/// its value makes the elements inputs too.
bool isContainerArgument(const llvm::Function &F, unsigned ArgNo,
                         bool WithElements = false);

/// Records that \p Store sets a field of a container. Only such a store, or a
/// copy of bytes, changes one; and it changes nothing else.
void markFieldStore(llvm::Instruction &Store);
bool isFieldStore(const llvm::Instruction &I);

/// What a load reads of a container. A container is three words: the address of
/// its first element or node, its size, and a third. The front end gives every
/// library's containers this layout.
struct ContainerField {
  enum RoleType : uint8_t {
    Data,
    Size,
    /// Of a vector or a string: the capacity, less the size.
    Spare,
    /// In a node: the address of a neighbour, or null.
    Link
  };
  enum KindType : uint8_t {
    Vector,
    /// A zero follows its characters.
    String,
    /// A list, a deque, a map or a set. Each node is two links and an element.
    Chain
  };

  RoleType Role;
  KindType Kind;
  /// The size of an element; zero if its type is incomplete.
  uint64_t Unit;
  /// How C++ spells the type of a chain; empty if it can't.
  llvm::StringRef Type;

  /// None for any other load.
  static std::optional<ContainerField> of(const llvm::LoadInst &Load);
  void attachTo(llvm::LoadInst &Load) const;

  /// The largest size that a witness may give to a container.
  uint64_t mostInWitness() const;
  /// The least capacity of a string in a witness. Both libraries can give one
  /// just that, and keep it on the heap.
  static constexpr uint64_t LeastCapacity = 31;
};

/// No container has more bytes, where a pointer has \p PointerBits bits.
inline uint64_t mostContainerBytes(unsigned PointerBits) {
  return (uint64_t(1) << (PointerBits > 32 ? 56 : PointerBits - 1)) - 1;
}

} // namespace refute

#endif // REFUTE_BASIC_CONTAINERS_H

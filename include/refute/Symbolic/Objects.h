//===- Objects.h - The objects of a symbolic run ----------------*- C++ -*-===//

#ifndef REFUTE_SYMBOLIC_OBJECTS_H
#define REFUTE_SYMBOLIC_OBJECTS_H

#include "refute/Census/Buffers.h"
#include "refute/Models/LibraryModel.h"
#include "refute/Symbolic/Symbols.h"

namespace refute {

struct MemoryNode;

/// A variable, a function, an allocated block or a buffer argument.
struct MemoryObject {
  enum KindType : uint8_t {
    Global,
    Local,
    Heap,
    /// The caller's. Unlike the others, it may overlap any other memory.
    Buffer
  };
  KindType Kind;
  /// In bytes; null if it is not known. All ones is no limit at all.
  Term Size;
  /// Whether it is made to be indexed: it is neither a literal nor a variable
  /// of another type than an array.
  bool IsArray;
  /// Of a block on the heap.
  BlockFamily Family = {};
  /// Whether its address has been stored in an object that had not escaped.
  bool IsStored = false;
  /// Of a callee's variable: when that callee returned.
  unsigned Returned = ~0U;
  /// Since when code that the run does not follow may know it.
  unsigned Escaped = ~0U;
  /// The latest node that names it, on any path; may be null.
  const MemoryNode *LastChange = nullptr;
  /// If it has not escaped: the objects whose addresses it may hold.
  llvm::SmallVector<Term, 0> Holds = {};

  std::optional<uint64_t> fixedSize() const {
    return Size && Size->isConstant()
               ? std::optional(Size->value().getLimitedValue())
               : std::nullopt;
  }
};

/// Whether the \p Length bytes at \p Offset leave an object of \p Size bytes.
Term overruns(TermArena &Arena, Term Size, Term Offset, Term Length);

/// The unsigned product, or all ones if it does not fit.
Term saturatingProduct(TermArena &Arena, Term A, Term B);

/// The size in bytes of \p Buffer, in a function that is given \p Arguments.
Term sizeOf(TermArena &Arena, const BufferArgument &Buffer,
            llvm::ArrayRef<Term> Arguments);

/// An offset as `Index * Stride + Start`, where Start is less than Stride.
struct Strided {
  Term Index;
  uint64_t Stride, Start;
};

Strided asStrided(TermArena &Arena, Term Offset);

} // namespace refute

#endif // REFUTE_SYMBOLIC_OBJECTS_H

//===- AddressPath.h - The subscripts that an address is made of -*- C++
//-*-===//

#ifndef REFUTE_CENSUS_ADDRESSPATH_H
#define REFUTE_CENSUS_ADDRESSPATH_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Operator.h"

namespace refute {

/// Reads a chain of typed GEPs as the source wrote it: a variable or pointer,
/// followed by members and subscripts.
class AddressPath {
public:
  /// An index into an array whose length the type gives.
  struct Subscript {
    const llvm::GEPOperator *Site;
    /// Which operand of Site the index is.
    const llvm::Use *Index;
    /// The index of the element that pointer arithmetic started from, or null.
    const llvm::Value *Start;
    uint64_t Length;
    /// Whether the array ends a struct that may have been allocated larger.
    bool MayBeLonger;
    /// Whether it is `array + index` rather than `array[index]`.
    bool IsArithmetic;
  };

  AddressPath(const llvm::Value &Pointer, const llvm::DataLayout &Layout);

  const llvm::Value &root() const { return *Root; }

  /// The subscripts whose elements the address lies in, outermost first.
  llvm::ArrayRef<Subscript> subscripts() const { return Subscripts; }

  /// The last instruction that indexes an array or a pointer, or null.
  const llvm::Instruction *lastIndexing() const { return LastIndexing; }

  /// Whether \p Size bytes from the address lie in the root's declared type,
  /// provided that each subscript is below its length.
  bool staysInVariable(uint64_t Size) const;

  /// The size of the member array that the address is the start of. Zero if it
  /// is none, or one that may have been allocated longer.
  uint64_t memberArraySize() const;

private:
  void follow(const llvm::GEPOperator &GEP);
  void view(llvm::Type *As);
  void advance(const llvm::GEPOperator &GEP);
  void enterField(llvm::StructType *Record, unsigned Field);
  void enterElement(const llvm::GEPOperator &GEP, const llvm::Use &Index);
  void restart(llvm::Type *As);
  uint64_t sizeOf(llvm::Type *T) const;

  const llvm::DataLayout &Layout;
  const llvm::Value *Pointer, *Root;
  llvm::SmallVector<Subscript, 2> Subscripts;
  const llvm::Instruction *LastIndexing = nullptr;

  /// The type of the subobject reached so far; null if there is none.
  llvm::Type *Current = nullptr;
  /// Whether that subobject is a part of the root variable.
  bool InVariable = false;
  /// Whether nothing is known to follow it.
  bool IsOpenEnded = true;
  /// Whether it is a part of what the root is first taken to point to.
  bool IsDeclared = false;
  /// Whether it is a member of a struct.
  bool IsMember = false;
  /// Whether it is an element of an array, and of one that is no row of
  /// another.
  bool IsElement = false, IsFlatElement = false;
};

/// Where a pointer comes from, by arithmetic alone, if that may bound it more
/// narrowly than its object does.
struct PointerSource {
  /// The start of a member array, or else a parameter; null if it is neither.
  const llvm::Value *Start = nullptr;
  /// Of the member array, in bytes.
  uint64_t Size = 0;
};

PointerSource sourceOf(const llvm::Value &Pointer,
                       const llvm::DataLayout &Layout);

} // namespace refute

#endif // REFUTE_CENSUS_ADDRESSPATH_H

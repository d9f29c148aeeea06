//===- TermTable.h - Keeps one copy of each term ----------------*- C++ -*-===//

#ifndef REFUTE_LIB_LOGIC_TERMTABLE_H
#define REFUTE_LIB_LOGIC_TERMTABLE_H

#include "refute/Logic/Term.h"
#include "llvm/Support/Allocator.h"
#include <memory>
#include <vector>

namespace refute {

/// Allocates and interns terms exactly as they are given.
class TermTable {
public:
  TermTable();
  ~TermTable();

  Term constant(const llvm::APInt &Value);
  Term truth(bool Value) const { return Truths[Value]; }
  Term variable(const llvm::ConstantRange &Domain, uint16_t Traits,
                unsigned Birth);
  Term operation(Op O, unsigned Width, llvm::ArrayRef<Term> Operands,
                 unsigned LowBit = 0, const LookupTable *Table = nullptr);

  unsigned size() const { return NumTerms; }
  static unsigned lowZeros(Term T) { return T->LowZeros; }

private:
  /// The slot of the term that \p Matches accepts, or a new one that is null.
  template <typename Predicate> Term &find(uint64_t Hash, Predicate Matches);
  TermNode *allocate(Op O, unsigned Width);
  void grow();

  llvm::BumpPtrAllocator Memory;
  /// Open addressing, at most half full. The size is a power of two.
  std::unique_ptr<Term[]> Slots;
  /// Of each slot: its term's hash, or zero if it is empty. A search thus reads
  /// no term but the one that it finds.
  std::vector<uint32_t> Hashes;
  /// Constants and variables whose values own memory.
  std::vector<Term> Wide;
  unsigned NumTerms = 0, NumVariables = 0;
  Term Truths[2];
};

} // namespace refute

#endif

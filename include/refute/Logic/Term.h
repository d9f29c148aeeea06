//===- Term.h - Interned, immutable terms -----------------------*- C++ -*-===//
//
// Every term is a bit-vector. A truth value has width 1, and a floating value
// is its bit pattern. Operations are total and mean what they do in SMT-LIB,
// so x / 0 is all ones and an oversized shift gives zero or the sign.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_LOGIC_TERM_H
#define REFUTE_LOGIC_TERM_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/ConstantRange.h"
#include <cstdint>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace refute {

enum class Op : uint8_t {
  Constant,
  Variable,
  // Operands and result have one width.
  Not,
  Popcount,
  LeadingZeros,
  TrailingZeros,
  And,
  Or,
  Xor,
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  Shl,
  LShr,
  AShr,
  /// An address plus a distance. It means Add, but keeps the two apart: the
  /// first operand is never an Offset itself.
  Offset,
  // The result is a truth value.
  Eq,
  Ult,
  Slt,
  // Whether the signed operation overflows.
  AddOverflows,
  SubOverflows,
  MulOverflows,
  Ite,
  ZExt,
  SExt,
  /// The bits of the operand from lowBit() up.
  Extract,
  /// The first operand holds the high bits.
  Concat,
  /// The entry of table() that the operand numbers; zero past its end.
  Lookup,
  // Floating operations round to nearest. Widths 16, 32, 64 and 128 are IEEE
  // formats, and 80 is x87's.
  FAdd,
  FSub,
  FMul,
  FDiv,
  /// Ordered comparisons: false if either operand is a NaN.
  FEq,
  FLt,
  FConvert,
  SIToFP,
  UIToFP,
  /// Round toward zero. Out of range, the result is zero.
  FPToSI,
  FPToUI
};

/// The entries of a constant array, all of one width.
struct LookupTable {
  std::vector<llvm::APInt> Entries;
  /// Holds every entry.
  llvm::ConstantRange Range;
};

class TermNode;
/// Terms of one arena are equal exactly if their pointers are.
using Term = const TermNode *;

class TermNode {
public:
  Op op() const { return Opcode; }
  unsigned width() const { return Width; }
  llvm::ArrayRef<Term> operands() const { return {Operands, NumOperands}; }
  Term operand(unsigned I) const { return Operands[I]; }

  /// Counts the arena's terms from zero. An operand's is less than its user's.
  unsigned id() const { return Id; }

  bool isConstant() const { return Opcode == Op::Constant; }
  bool isVariable() const { return Opcode == Op::Variable; }
  bool isZero() const { return isConstant() && Value->isZero(); }
  bool isFalse() const { return isZero(); }
  bool isTrue() const { return isConstant() && Value->isAllOnes(); }

  /// Of a constant.
  const llvm::APInt &value() const { return *Value; }
  /// Of a variable: counts the arena's variables from zero.
  unsigned index() const { return Index; }
  /// Of a variable: the values it can take. Solvers respect this.
  const llvm::ConstantRange &domain() const { return *Domain; }
  /// Of an Extract.
  unsigned lowBit() const { return Index; }
  /// Of a Lookup.
  const LookupTable &table() const { return *Table; }

  /// The union of the traits of the term's variables. Their meaning is the
  /// client's.
  uint16_t traits() const { return Traits; }
  /// The latest birth among the term's variables, on the client's clock.
  unsigned birth() const { return Birth; }
  /// Bit `index() % 64` of each variable. Terms with disjoint masks share none.
  uint64_t variableMask() const { return VariableMask; }

private:
  friend class TermArena;
  friend class TermTable;

  Op Opcode = Op::Constant;
  uint8_t NumOperands = 0;
  uint16_t Traits = 0;
  unsigned Width = 0, Id = 0, Birth = 0;
  uint64_t VariableMask = 0;
  Term Operands[3] = {};
  unsigned Index = 0, LowZeros = 0;
  union {
    const llvm::APInt *Value = nullptr;
    const llvm::ConstantRange *Domain;
    const LookupTable *Table;
  };
};

/// \p Address before an offset was added.
inline Term baseOf(Term Address) {
  return Address->op() == Op::Offset ? Address->operand(0) : Address;
}

/// Prints \p T in infix form, cut short if it is long. \p Name prints a
/// variable; by default it is `v` and its index.
void printTerm(llvm::raw_ostream &OS, Term T,
               llvm::function_ref<void(Term)> Name = nullptr);

} // namespace refute

#endif

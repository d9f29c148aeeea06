//===- Arithmetic.h - What the machine computes -----------------*- C++ -*-===//

#ifndef REFUTE_MACHINE_ARITHMETIC_H
#define REFUTE_MACHINE_ARITHMETIC_H

#include "llvm/ADT/bit.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>
#include <cstdint>

namespace refute::machine {

/// A value has at most 64 bits, and those above its width are zero. So an
/// extension with zeros needs no operation. `Width` is that of the result, and
/// `From` that of the operands.
enum class Opcode : uint8_t {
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
  And,
  Or,
  Xor,
  Eq,
  Ne,
  Ult,
  Ule,
  Slt,
  Sle,
  AddOverflows,
  SubOverflows,
  MulOverflows,
  /// The second operand has the `From` low bits.
  Concat,
  FAdd,
  FSub,
  FMul,
  FDiv,
  FEq,
  FLt,

  // These have one operand.
  SExt,
  /// The bits from number `From` up.
  Extract,
  Popcount,
  LeadingZeros,
  TrailingZeros,
  FConvert,
  SIToFP,
  UIToFP,
  FPToSI,
  FPToUI,

  Select,

  // Only on the tape: see Node.
  Constant,
  Variable,
  Numeral,
  Lookup,
  Stored,

  // Only in code: see Step.
  Move,
  Index,
  Load,
  Store,
  Allocate,
  BeginLife,
  EndLife,
  Require,
  Jump,
  Branch,
  Switch,
  Call,
  Return,
  Resume,
  StartList,
  Unsupported
};

inline uint64_t lowBits(uint64_t Bits, unsigned Width) {
  return Bits & (~uint64_t(0) >> (64 - Width));
}

/// \p Width is 32 or 64.
inline double toDouble(uint64_t Bits, unsigned Width) {
  return Width == 32 ? llvm::bit_cast<float>(static_cast<uint32_t>(Bits))
                     : llvm::bit_cast<double>(Bits);
}

template <typename Number> uint64_t toFloating(Number Value, unsigned Width) {
  return Width == 32 ? llvm::bit_cast<uint32_t>(static_cast<float>(Value))
                     : llvm::bit_cast<uint64_t>(static_cast<double>(Value));
}

/// Whether the operation has a result on every target.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool
hasResult(Opcode Op, unsigned Width, unsigned From, uint64_t A, uint64_t B) {
  switch (Op) {
  case Opcode::UDiv:
  case Opcode::URem:
    return B != 0;
  case Opcode::SDiv:
  case Opcode::SRem:
    return B != 0 &&
           (B != lowBits(-1, Width) || A != uint64_t(1) << (Width - 1));
  case Opcode::Shl:
  case Opcode::LShr:
  case Opcode::AShr:
    return B < Width;
  case Opcode::FPToSI: {
    double Whole = std::trunc(toDouble(A, From));
    auto End = static_cast<double>(uint64_t(1) << (Width - 1));
    return Whole >= -End && Whole < End;
  }
  case Opcode::FPToUI:
    return toDouble(A, From) > -1 &&
           toDouble(A, From) <
               2 * static_cast<double>(uint64_t(1) << (Width - 1));
  default:
    return true;
  }
}

/// The result of an operation that has one, before it is cut to its width.
LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t compute(Opcode Op, unsigned Width,
                                              unsigned From, uint64_t A,
                                              uint64_t B) {
  auto Signed = [&](uint64_t Bits) { return llvm::SignExtend64(Bits, From); };
  auto Real = [&](uint64_t Bits) { return toDouble(Bits, From); };
  int64_t Exact = 0;
  switch (Op) {
  case Opcode::Add:
    return A + B;
  case Opcode::Sub:
    return A - B;
  case Opcode::Mul:
    return A * B;
  case Opcode::UDiv:
    return A / B;
  case Opcode::SDiv:
    return Signed(A) / Signed(B);
  case Opcode::URem:
    return A % B;
  case Opcode::SRem:
    return Signed(A) % Signed(B);
  case Opcode::Shl:
    return A << B;
  case Opcode::LShr:
    return A >> B;
  case Opcode::AShr:
    return Signed(A) >> B;
  case Opcode::And:
    return A & B;
  case Opcode::Or:
    return A | B;
  case Opcode::Xor:
    return A ^ B;
  case Opcode::Eq:
    return A == B;
  case Opcode::Ne:
    return A != B;
  case Opcode::Ult:
    return A < B;
  case Opcode::Ule:
    return A <= B;
  case Opcode::Slt:
    return Signed(A) < Signed(B);
  case Opcode::Sle:
    return Signed(A) <= Signed(B);
  case Opcode::AddOverflows:
    return llvm::AddOverflow(Signed(A), Signed(B), Exact) ||
           !llvm::isIntN(From, Exact);
  case Opcode::SubOverflows:
    return llvm::SubOverflow(Signed(A), Signed(B), Exact) ||
           !llvm::isIntN(From, Exact);
  case Opcode::MulOverflows:
    return llvm::MulOverflow(Signed(A), Signed(B), Exact) ||
           !llvm::isIntN(From, Exact);
  case Opcode::Concat:
    return A << From | B;
  // A double is wide enough that rounding to a float again changes nothing.
  case Opcode::FAdd:
    return toFloating(Real(A) + Real(B), Width);
  case Opcode::FSub:
    return toFloating(Real(A) - Real(B), Width);
  case Opcode::FMul:
    return toFloating(Real(A) * Real(B), Width);
  case Opcode::FDiv:
    return toFloating(Real(A) / Real(B), Width);
  case Opcode::FEq:
    return Real(A) == Real(B);
  case Opcode::FLt:
    return Real(A) < Real(B);
  case Opcode::SExt:
    return Signed(A);
  case Opcode::Extract:
    return A >> From;
  case Opcode::Popcount:
    return llvm::popcount(A);
  case Opcode::LeadingZeros:
    return llvm::countl_zero(A) - (64 - From);
  case Opcode::TrailingZeros:
    return A ? llvm::countr_zero(A) : From;
  case Opcode::FConvert:
    return toFloating(Real(A), Width);
  case Opcode::SIToFP:
    return toFloating(Signed(A), Width);
  case Opcode::UIToFP:
    return toFloating(A, Width);
  case Opcode::FPToSI:
    return static_cast<int64_t>(Real(A));
  case Opcode::FPToUI:
    return static_cast<uint64_t>(Real(A));
  default:
    llvm_unreachable("not an operation on one or two values");
  }
}

inline bool hasTwoOperands(Opcode Op) { return Op <= Opcode::FLt; }
inline bool givesTruth(Opcode Op) {
  return (Op >= Opcode::Eq && Op <= Opcode::MulOverflows) ||
         Op == Opcode::FEq || Op == Opcode::FLt;
}

} // namespace refute::machine

#endif // REFUTE_MACHINE_ARITHMETIC_H

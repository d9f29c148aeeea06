//===- ValueEncoder.h - Values of the IR as terms ---------------*- C++ -*-===//
//
// Every value is one term. A vector or an aggregate is laid out as if it had
// been stored and loaded again as an integer, so a bit cast does nothing.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_SYMBOLIC_VALUEENCODER_H
#define REFUTE_SYMBOLIC_VALUEENCODER_H

#include "refute/Symbolic/Trace.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace refute {

/// Encodes constants, and operations that have no effects.
class ValueEncoder {
public:
  explicit ValueEncoder(Trace &Run);

  /// The width of the terms of \p T. Those of a type that is not modelled, for
  /// it has no fixed size or a vast one, are placeholders.
  unsigned widthOf(llvm::Type *T) const;
  bool isModelled(llvm::Type *T) const;

  Term constant(const llvm::Constant &C, unsigned Depth = 0);
  /// The address of a new object for the variable or function \p Source.
  Term object(const llvm::Value &Source);
  /// Anything that \p V may be. Lets the addresses in \p Operands escape.
  Term opaque(const llvm::Value &V, llvm::ArrayRef<Term> Operands = {});

  Term operation(const llvm::Operator &I, llvm::ArrayRef<Term> Operands);
  /// Null if \p Call is not modelled.
  Term intrinsic(const llvm::IntrinsicInst &Call,
                 llvm::ArrayRef<Term> Operands);

  /// Whether \p Conversion to an integer is undefined for the scalar \p Number.
  Term isOutOfRange(const llvm::Operator &Conversion, Term Number);
  Term isNullPointer(Term Pointer) {
    return comparePointers(llvm::CmpInst::ICMP_EQ, Pointer,
                           Arena.constant(Pointer->width(), 0));
  }
  /// The absolute value of the signed \p A.
  Term magnitude(Term A);

  /// One for a scalar type.
  static unsigned lanesOf(llvm::Type *T);
  /// Lane \p Index of \p Value, or \p Value if \p T is a scalar type.
  Term lane(Term Value, llvm::Type *T, unsigned Index);
  /// \p A with its groups of \p Bits in the opposite order.
  Term reversed(Term A, unsigned Bits);

private:
  Term global(const llvm::GlobalValue &G);
  Term aggregate(const llvm::Constant &C, unsigned Depth);
  Term byLanes(const llvm::User &I, llvm::ArrayRef<Term> Operands,
               llvm::function_ref<Term(llvm::ArrayRef<Term>)> Scalar);
  Term joinLanes(llvm::ArrayRef<Term> Lanes);
  Term scalar(const llvm::Operator &I, llvm::ArrayRef<Term> Operands);
  Term scalarIntrinsic(const llvm::IntrinsicInst &Call,
                       llvm::ArrayRef<Term> Operands);
  Term checkedArithmetic(const llvm::BinaryOpIntrinsic &Call, Term A, Term B);
  Term address(const llvm::GEPOperator &GEP, llvm::ArrayRef<Term> Operands);
  bool isInBuffer(Term Pointer);
  Term subtractPointers(Term A, Term B);
  Term comparePointers(llvm::CmpInst::Predicate P, Term A, Term B);
  Term compareTargets(llvm::CmpInst::Predicate P, const PointerTarget &A,
                      const PointerTarget &B);
  Term vectorOperation(const llvm::Instruction &I,
                       llvm::ArrayRef<Term> Operands);
  unsigned lowBitOf(llvm::Type *Whole, llvm::ArrayRef<unsigned> Indices) const;
  Term insert(Term Whole, Term Part, unsigned LowBit);

  Trace &Run;
  TermArena &Arena;
  Program &P;
  const llvm::DataLayout &Layout;
};

} // namespace refute

#endif // REFUTE_SYMBOLIC_VALUEENCODER_H

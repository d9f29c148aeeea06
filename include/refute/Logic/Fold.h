//===- Fold.h - What operations mean ----------------------------*- C++ -*-===//

#ifndef REFUTE_LOGIC_FOLD_H
#define REFUTE_LOGIC_FOLD_H

#include "refute/Logic/Term.h"
#include "llvm/ADT/APFloat.h"

namespace refute {

/// Any operation on two operands.
llvm::APInt foldBinary(Op O, const llvm::APInt &A, const llvm::APInt &B);

/// Any operation on one operand but Extract and Lookup. \p Width is the
/// result's.
llvm::APInt foldUnary(Op O, const llvm::APInt &A, unsigned Width);

llvm::APInt foldLookup(const LookupTable &Table, const llvm::APInt &Index);

/// The value of \p T, which is no variable, if its operands have the values
/// \p A, \p B and \p C. Those that it lacks are ignored.
llvm::APInt fold(Term T, const llvm::APInt &A, const llvm::APInt &B,
                 const llvm::APInt &C);

/// The format of floating values of \p Width bits.
const llvm::fltSemantics &floatSemantics(unsigned Width);

inline llvm::APFloat asFloat(const llvm::APInt &Bits) {
  return {floatSemantics(Bits.getBitWidth()), Bits};
}

/// Whether the operands of \p O are floating values.
inline bool readsFloats(Op O) {
  return O >= Op::FAdd && O != Op::SIToFP && O != Op::UIToFP;
}

} // namespace refute

#endif

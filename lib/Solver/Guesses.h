//===- Guesses.h - Operands that may give a result --------------*- C++ -*-===//

#ifndef REFUTE_LIB_SOLVER_GUESSES_H
#define REFUTE_LIB_SOLVER_GUESSES_H

#include "refute/Logic/Term.h"
#include "llvm/ADT/SmallVector.h"

namespace refute {

/// Values for operand \p Side of \p T, the likeliest first, that may make its
/// result \p Goal while the other operand stays \p Other. The operand is now
/// \p Own. This serves where the right values form no range or pattern.
llvm::SmallVector<llvm::APInt, 16> guessOperand(Term T, unsigned Side,
                                                const llvm::APInt &Goal,
                                                const llvm::APInt &Own,
                                                const llvm::APInt &Other);

} // namespace refute

#endif // REFUTE_LIB_SOLVER_GUESSES_H

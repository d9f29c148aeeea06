//===- Locals.h - Readies locals for promotion ------------------*- C++ -*-===//

#ifndef REFUTE_CENSUS_LOCALS_H
#define REFUTE_CENSUS_LOCALS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace refute {

/// Records what promoting the locals of \p F to registers would lose: which
/// values the source keeps in a variable, and which variables a `longjmp`
/// leaves indeterminate. For a front end's private module, before any other
/// pass.
void markLocals(llvm::Function &F);

/// Gives each variable of \p F that may be read before it is set a first value
/// that stands for none. Without that, mem2reg takes it to have whichever value
/// it gets on another path.
void markUnsetLocals(llvm::Function &F);

/// Whether \p V is such a first value, or is `undef`.
bool isUnsetValue(const llvm::Value &V);

/// The name of a variable in memory, or of the first value of one; may be
/// empty.
llvm::StringRef localName(const llvm::Instruction &Local);

/// For each variable, mem2reg walks all the blocks that follow it. If \p F is
/// so large that this matters, promotes its little-used variables locally
/// first.
void promoteShortLivedLocals(llvm::Function &F);

/// Whether the source keeps \p I in a variable, and it is more than a copy.
bool isComputedLocal(const llvm::Instruction &I);

} // namespace refute

#endif // REFUTE_CENSUS_LOCALS_H

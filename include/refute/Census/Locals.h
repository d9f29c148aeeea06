//===- Locals.h - Readies locals for promotion ------------------*- C++ -*-===//

#ifndef REFUTE_CENSUS_LOCALS_H
#define REFUTE_CENSUS_LOCALS_H

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace refute {

/// Records what promoting the locals of \p F to registers would lose: which
/// values the source keeps in a variable, and which variables a `longjmp`
/// leaves indeterminate. For a front end's private module, before any other
/// pass.
void markLocals(llvm::Function &F);

/// For each variable, mem2reg walks all the blocks that follow it. If \p F is
/// so large that this matters, promotes its little-used variables locally
/// first.
void promoteShortLivedLocals(llvm::Function &F);

/// Whether the source keeps \p I in a variable, and it is more than a copy.
bool isComputedLocal(const llvm::Instruction &I);

} // namespace refute

#endif // REFUTE_CENSUS_LOCALS_H

//===- Counterexample.h - A run that failed ---------------------*- C++ -*-===//

#ifndef REFUTE_REPLAY_COUNTEREXAMPLE_H
#define REFUTE_REPLAY_COUNTEREXAMPLE_H

#include "refute/Replay/Replay.h"

namespace refute {

/// A run that failed, with the flags of its inputs cut down to what the failure
/// needs.
struct Counterexample {
  const llvm::Function *Entry = nullptr;
  ReplayResult Failing;
  /// The obligation's check, or Require if it is a precondition.
  Check Kind = {};
  /// Calls without a body, which the failure needs to leave memory as it was.
  llvm::SmallVector<const llvm::CallBase *, 0> AssumedHarmless;
  /// Whether it may need that of other calls too.
  bool HasHiddenNeeds = false;
  /// If it takes several calls, of which the last is that of Entry; else empty.
  CallSequence Sequence = {};
};

/// Whether \p I is in code that the user did not write.
bool inLibrary(Program &P, const llvm::Instruction &I);

/// Whether \p O is an access by an entry point through one of its parameters.
/// How large that memory is, is up to the callers.
bool accessesGivenMemory(Program &P, const Obligation &O);

/// How many of \p Calls lead to the instruction that `reportedAt` gives.
size_t reportedDepth(Program &P, const Obligation &O, Check Kind,
                     llvm::ArrayRef<const llvm::CallBase *> Calls);

/// Where a failure of \p O, reached through \p Calls, is reported: at its site,
/// or for a precondition at the call that breaks it; and from inside a library
/// function or a thin wrapper of one, at the user's call.
const llvm::Instruction &
reportedAt(Program &P, const Obligation &O, Check Kind,
           llvm::ArrayRef<const llvm::CallBase *> Calls);

/// The source type of input number \p Index of a run of \p F, as far as it can
/// be told: the scalar that starts at its first byte. May be null.
const SourceType *sourceTypeOf(Program &P, const llvm::Function &F,
                               llvm::ArrayRef<Input> Inputs, unsigned Index);

} // namespace refute

#endif

//===- Counterexample.h - Puts a failing run into words ---------*- C++ -*-===//

#ifndef REFUTE_ENGINE_COUNTEREXAMPLE_H
#define REFUTE_ENGINE_COUNTEREXAMPLE_H

#include "refute/Basic/Verdict.h"
#include "refute/Engine/Replay.h"

namespace refute {

/// A run that failed, with the flags of its inputs cut down to what the failure
/// needs.
struct Counterexample {
  const llvm::Function *Entry = nullptr;
  Run Failing;
  /// The obligation's check, or Require if it is a precondition.
  Check Kind = {};
  /// Calls without a body, which the failure needs to leave memory as it was.
  llvm::SmallVector<const llvm::CallBase *, 0> AssumedHarmless;
  /// Whether it may need that of other calls too.
  bool HasHiddenNeeds = false;
};

/// Whether \p C needs the C++ library to do a certain thing to an object that
/// the run itself made, such as that a string stream which was written stays
/// empty.
bool presumesOnLibrary(const Counterexample &C);

/// Where a failure of \p O, reached through \p Calls, is reported: at its site,
/// or for a precondition at the call that breaks it; and from inside a library
/// function, at the user's call.
const llvm::Instruction &
reportedAt(Program &P, const Obligation &O, Check Kind,
           llvm::ArrayRef<const llvm::CallBase *> Calls);

/// The warning and its notes, with a fix if there is one, and with a reproducer
/// if the options ask for it.
Finding explain(Program &P, const Counterexample &C);

/// The source type of input number \p Index of a run of \p F, as far as it can
/// be told: the scalar that starts at its first byte. May be null.
const SourceType *sourceTypeOf(Program &P, const llvm::Function &F,
                               llvm::ArrayRef<Input> Inputs, unsigned Index);

} // namespace refute

#endif

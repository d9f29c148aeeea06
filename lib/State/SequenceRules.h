//===- SequenceRules.h - Which sequences are worth a warning ----*- C++ -*-===//

#ifndef REFUTE_LIB_STATE_SEQUENCERULES_H
#define REFUTE_LIB_STATE_SEQUENCERULES_H

#include "StateMachine.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// The numbers among the slots that \p Cause, a term of \p Op, is computed
/// from.
llvm::SmallVector<Slot> causesOf(Operation &Op, Term Cause);

/// Whether one of \p Writers adds a constant to \p S.
bool isCounter(const Slot &S, llvm::ArrayRef<Operation *> Writers);

/// Whether the calls that \p Machine has found test the failing value of \p S
/// against a limit on the side where it fails, and yet let it through.
bool passesLimit(const StateMachine &Machine,
                 const StateMachine::Found &Sequence, Operation &Last,
                 const Site &S, const ReplayResult &Run);

/// Whether \p Run needs nothing but its calls: no other memory, and no result
/// of unknown code but those that only steer, and that it is not asked about.
bool standsAlone(const ReplayResult &Run);

} // namespace refute

#endif

//===- SequenceRules.h - Which sequences are worth a warning ----*- C++ -*-===//

#ifndef REFUTE_LIB_STATE_SEQUENCERULES_H
#define REFUTE_LIB_STATE_SEQUENCERULES_H

#include "StateMachine.h"
#include "refute/Policy/Rules.h"
#include "refute/Replay/Counterexample.h"

namespace refute {

/// The last tests before \p S that compare an argument in \p Cause with memory.
llvm::SmallVector<Term> testsOfArguments(Trace &Run, const Site &S, Term Cause);

/// Whether \p Run needs nothing but its calls: no other memory, and no result
/// of unknown code but those that only steer, and that it is not asked about.
bool standsAlone(const ReplayResult &Run);

/// The rules on the sequences that end at one site of one operation. Any state
/// can be reached by misuse, so they ask for signs that the calls were fair.
class SequenceRules {
public:
  SequenceRules(Operation &Last, const Site &S,
                StateMachine::Writers WritersOf);

  /// The slots that the failing value is computed from; or if it is an
  /// argument, those that it is compared with.
  llvm::ArrayRef<Slot> causes() const { return Causes; }
  /// Whether the site is an assert that says in which order calls must come.
  bool isProtocol() const;

  /// When the site fails, and when it does so only for want of a set-up call.
  Term fails();
  Term lacksSetUp();
  /// When it fails in a way that is worth a warning. \p NeedsSetUp tells
  /// whether the first call can lack that.
  Term goal(bool NeedsSetUp);
  /// When a call of \p Op may come before the last.
  Term allows(Operation &Op);

  /// Whether \p Query only tells callers about the state that makes the site
  /// fail.
  bool isAnsweredBy(Operation &Query);
  /// Whether the calls that \p Machine has found need no test of a limit, or
  /// have one on the side where the value fails, and yet let it through.
  bool passesLimit(const StateMachine &Machine,
                   const StateMachine::Found &Sequence,
                   const ReplayResult &Run);

private:
  using SubjectSet = llvm::SmallPtrSet<Term, 8>;

  bool isAssert() const { return S.Obligation->Shape == Obligation::Assertion; }
  bool isNullUse() const {
    return S.Obligation->Shape == Obligation::Dereference;
  }
  bool needsNonZero() const {
    return S.Obligation->Shape == Obligation::Divisor || isNullUse();
  }
  bool checksBalance() const;
  bool isCounter(const Slot &Of);
  bool hasSetter(const Slot &Of);
  Term hasLimits();
  SubjectSet subjectsIn(Operation &Op);
  Term reachesHandler(Operation &Op, const Site *Until);
  Term reportsFailure(Operation &Op);
  Term hasHistory(const Slot &Of, Slot::HistoryType Least);

  Operation &Last;
  const Site &S;
  StateMachine::Writers WritersOf;
  TermArena &Arena;
  Term Cause;
  llvm::SmallVector<Slot> Causes;
  /// Whether the way to the site leads through a test of the state.
  bool IsGuarded;
};

} // namespace refute

#endif

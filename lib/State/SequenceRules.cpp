//===- SequenceRules.cpp - Which sequences are worth a warning ------------===//

#include "SequenceRules.h"
#include "refute/Logic/Ranges.h"

using namespace llvm;
using namespace refute;

/// The subterms that \p Root takes its value from. A test only chooses.
static SmallVector<Term> valuesIn(Term Root) {
  SmallSetVector<Term, 16> Parts;
  Parts.insert(Root);
  for (unsigned I = 0; I != Parts.size(); ++I)
    Parts.insert_range(
        Parts[I]->operands().drop_front(Parts[I]->op() == Op::Ite));
  return to_vector(Parts);
}

SmallVector<Slot> refute::causesOf(Operation &Op, Term Cause) {
  SmallVector<Slot> Causes;
  for (Term Part : valuesIn(Cause))
    if (std::optional<Slot> S =
            Part->isVariable() ? Op.slotOf(Part) : std::nullopt;
        S && S->Kind == Slot::Number)
      Causes.push_back(*S);
  return Causes;
}

bool refute::isCounter(const Slot &S, ArrayRef<Operation *> Writers) {
  return any_of(Writers, [&](Operation *Writer) {
    return any_of(valuesIn(Writer->after(S)), [&](Term Part) {
      return Part->op() == Op::Add && Part->operand(1)->isConstant() &&
             withoutExtension(Part->operand(0)) == Writer->before(S);
    });
  });
}

namespace {
/// Looks through one operation for a limit on some slots.
struct LimitSeeker {
  bool limits(Term Value, Term Bound, bool IsOrder) const;
  bool isLimit(Term Test) const;

  /// The slots with their values at the failure, and the arguments that go into
  /// them, with none.
  SmallDenseMap<Term, std::optional<APInt>> Subjects;
  /// Whether the failing value is too small.
  bool IsBelow = false;
};
} // namespace

bool LimitSeeker::limits(Term Value, Term Bound, bool IsOrder) const {
  return any_of(valuesIn(Value), [&](Term Part) {
    auto Subject = Subjects.find(Part);
    if (Subject == Subjects.end() || (!Subject->second && !IsOrder))
      return false;
    // An argument that is only held below a limit can be negative.
    if (!Bound->isConstant())
      return (!IsBelow || !Subject->second) &&
             (IsOrder || Bound->traits() == trait::State);
    const APInt &Number = Bound->value();
    if (Number.abs().ule(1))
      return IsBelow;
    if (!Subject->second)
      return true;
    return !IsBelow && Number.getLimitedValue(INT64_MAX) + 2 >=
                           Subject->second->getLimitedValue();
  });
}

bool LimitSeeker::isLimit(Term Test) const {
  bool Wraps = is_contained({Op::URem, Op::SRem}, Test->op()) ||
               (Test->op() == Op::And && Test->width() > 1 &&
                Test->operand(1)->isConstant());
  if (!Wraps && !isComparison(Test))
    return false;
  Term Left = Test->operand(0), Right = Test->operand(1);
  bool IsOrder = Test->op() != Op::Eq;
  return limits(Left, Right, IsOrder) ||
         (!Wraps && limits(Right, Left, IsOrder));
}

bool refute::passesLimit(const StateMachine &Machine,
                         const StateMachine::Found &Sequence, Operation &Last,
                         const Site &S, const ReplayResult &Run) {
  bool IsAssert = S.Obligation->Shape == Obligation::Assertion;
  Term Cause = Last.settle(Last.examination().Origins.operand(S));
  // The failing value of an access or an assert is itself a comparison.
  SmallVector<Slot> Causes = causesOf(Last, Cause);
  auto ValueOf = [&](const Slot &Of) {
    return APInt(Of.Bits, Machine.valueOf(Of, Sequence.Last));
  };
  bool IsBelow =
      (!IsAssert && Run.Operand.isNegative()) ||
      any_of(Causes, [&](const Slot &Of) { return ValueOf(Of).isAllOnes(); });

  return any_of(Sequence.Used, [&](Operation *Op) {
    LimitSeeker Seeker;
    Seeker.IsBelow = IsBelow;
    SmallVector<Term> Code;
    auto AddArguments = [&](Term Value) {
      for (Term Part : valuesIn(Value))
        if (Part->isVariable() && Part->traits() == trait::Argument)
          Seeker.Subjects[Part] = std::nullopt;
    };
    for (const Slot &Of : Causes) {
      Seeker.Subjects[Op->before(Of)] = ValueOf(Of);
      AddArguments(Code.emplace_back(Op->after(Of)));
    }
    if (Op == &Last)
      AddArguments(Cause);
    if (Op == &Last && S.Subject)
      Code.push_back(Last.settle(S.Subject));
    Trace &Steps = Op->examination().Run;
    for (const PathNode &Test : Steps.Paths.nodes())
      if (Test.Branch && !inLibrary(Steps.program(), *Test.Branch))
        Code.push_back(Op->settle(Test.Literal));

    // An assert is no evidence against itself.
    DenseSet<Term> Seen;
    if (IsAssert && Op == &Last)
      Seen.insert(Cause->op() == Op::Not ? Cause->operand(0) : Cause);
    bool HasLimit = false;
    for (Term Root : Code)
      visitPostOrder(Root, Seen,
                     [&](Term T) { HasLimit |= Seeker.isLimit(T); });
    return HasLimit;
  });
}

bool refute::standsAlone(const ReplayResult &Run) {
  return none_of(Run.Inputs, [](const Input &In) {
    if (In.IsOutside || (!In.Steers && !In.Causes))
      return false;
    if (In.Kind == Input::Memory)
      return !In.IsPointer;
    return In.Causes ? !In.IsPointer
                     : In.Call && !In.IsPointer &&
                           !all_of(In.Call->args(), IsaPred<Constant>);
  });
}

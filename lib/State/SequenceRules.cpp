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

static void addSlots(Operation &Op, Term Value, SmallVectorImpl<Slot> &Into) {
  for (Term Part : valuesIn(Value))
    if (std::optional<Slot> S =
            Part->isVariable() ? Op.slotOf(Part) : std::nullopt;
        S && S->Kind <= Slot::Pointer && !is_contained(Into, *S))
      Into.push_back(*S);
}

static bool checksOrder(Term Condition) {
  return any_of(valuesIn(Condition), [](Term Part) {
    return Part->op() == Op::Ult || Part->op() == Op::Slt;
  });
}

static bool mentions(Term T, const SmallPtrSetImpl<Term> &Subjects) {
  return any_of(valuesIn(T),
                [&](Term Part) { return Subjects.contains(Part); });
}

SmallVector<Term> refute::testsOfArguments(Trace &Run, const Site &S,
                                           Term Cause) {
  constexpr unsigned MaxTests = 4;
  SmallVector<Term> Tests;
  if (!(Cause->traits() & trait::Argument) ||
      S.Obligation->Shape == Obligation::Assertion)
    return Tests;
  for (Path P = S.Reached; P->Parent && P->Depth + MaxTests > S.Reached->Depth;
       P = P->Parent)
    if (P->Literal->traits() & ~trait::Argument &&
        Run.Variables.overlap(P->Literal, Cause) && checksOrder(P->Literal))
      Tests.push_back(P->Literal);
  return Tests;
}

SequenceRules::SequenceRules(Operation &Last, const Site &S,
                             StateMachine::Writers WritersOf)
    : Last(Last), S(S), WritersOf(WritersOf), Arena(Last.arena()) {
  Examination &E = Last.examination();
  Term Operand = isNullUse() ? S.Operand : E.Origins.operand(S);
  Cause = Last.settle(Operand);
  addSlots(Last, Cause, Causes);
  if (Causes.empty())
    for (Term Test : testsOfArguments(E.Run, S, Operand))
      addSlots(Last, Last.settle(Test), Causes);
  IsGuarded = any_of(variablesOf(Last.settle(S.Reached->Condition)),
                     [&](Term V) { return Last.slotOf(V); });
}

/// No caller is expected to ensure that a sum of slots has a certain value.
bool SequenceRules::checksBalance() const {
  auto IsSum = [&](Term Part) {
    SmallVector<Slot> Terms;
    if (Part->op() == Op::Add || Part->op() == Op::Sub)
      addSlots(Last, Part, Terms);
    return Terms.size() > 1 && !(Part->traits() & trait::Argument);
  };
  return isAssert() && any_of(valuesIn(Cause), [&](Term Test) {
           return Test->op() == Op::Eq && any_of(valuesIn(Test), IsSum);
         });
}

bool SequenceRules::isProtocol() const {
  return isAssert() && !checksOrder(Cause) && !checksBalance();
}

bool SequenceRules::isCounter(const Slot &Of) {
  return any_of(WritersOf(Of), [&](Operation *Writer) {
    return any_of(valuesIn(Writer->after(Of)), [&](Term Part) {
      // A position may move by any amount, but a divisor that does is a sum.
      return Part->op() == Op::Add &&
             (!needsNonZero() || Part->operand(1)->isConstant()) &&
             is_contained(valuesIn(Part), Writer->before(Of));
    });
  });
}

/// Whether some call gives \p Of a value that is not zero, whatever it held.
bool SequenceRules::hasSetter(const Slot &Of) {
  return any_of(WritersOf(Of), [&](Operation *Writer) {
    SmallSetVector<Term, 8> Values;
    Values.insert(Writer->after(Of));
    for (unsigned I = 0; I != Values.size(); ++I)
      if (Values[I]->op() == Op::Ite)
        Values.insert_range(Values[I]->operands().drop_front());
    return any_of(Values, [](Term Value) {
      return Value->op() != Op::Ite && !Value->isZero() &&
             !(Value->traits() & ~trait::Argument);
    });
  });
}

/// The causes as they are before a call of \p Op, and its arguments that go
/// into them.
SequenceRules::SubjectSet SequenceRules::subjectsIn(Operation &Op) {
  SubjectSet Subjects;
  auto AddArguments = [&](Term Value) {
    for (Term Part : valuesIn(Value))
      if (Part->isVariable() && Part->traits() == trait::Argument)
        Subjects.insert(Part);
  };
  for (const Slot &Of : Causes) {
    Subjects.insert(Op.before(Of));
    AddArguments(Op.after(Of));
  }
  if (&Op == &Last)
    AddArguments(Cause);
  return Subjects;
}

/// Whether \p Op runs unknown code that may well be there to reject or to mend
/// the state: it is given a subject, or is all that a test of one leads to.
Term SequenceRules::reachesHandler(Operation &Op, const Site *Until) {
  Term Any = Op.arena().truth(false);
  SubjectSet Subjects = subjectsIn(Op);
  // All that bears on what the call leaves behind, or on whether the site runs.
  TermSet Decisive;
  for (const Slot &Of : Causes)
    visitPostOrder(Op.after(Of), Decisive, [](Term) {});
  if (Until)
    visitPostOrder(Op.settle(Until->Reached->Condition), Decisive, [](Term) {});

  for (const CallRecord &Call : Op.examination().Run.Calls) {
    // Another thread may mend it meanwhile. To print is not to wait for that.
    bool Waits = Call.Model && Call.Model->has(Primitive::Waits) &&
                 !Call.Model->has(Primitive::UsesStream);
    if ((Until && Call.Time > Until->Time) ||
        !(Call.isUnknown() || Waits ||
          (Call.Known && Call.Known->CallsUnknown)))
      continue;
    bool IsHandler = any_of(Call.Arguments, [&](Term Given) {
      return mentions(Op.settle(Given), Subjects);
    });
    bool IsHeeded = Call.Chosen && Decisive.contains(Call.Chosen);
    for (Term Test : valuesIn(Op.settle(Call.Reached->Condition)))
      IsHandler |= isComparison(Test) && mentions(Test, Subjects) &&
                   (IsHeeded || Waits || !Decisive.contains(Test));
    if (IsHandler)
      Any = Op.arena().makeOr(Any, Op.settle(Call.Reached->Condition));
  }
  return Any;
}

/// Whether \p Op returns `false` or a negative number, where it may not.
Term SequenceRules::reportsFailure(Operation &Op) {
  Term Result = Op.examination().Run.root().Result;
  const SourceType *Type =
      Result
          ? Op.examination().Run.program().host().function(Op.function()).Result
          : nullptr;
  if (!Type || Result->isConstant() ||
      !(Type->Kind == SourceType::Bool ||
        (Type->Kind == SourceType::Integer && Type->IsSigned)))
    return Op.arena().truth(false);
  Result = Op.settle(Result);
  Term Zero = Op.arena().constant(Result->width(), 0);
  return Op.arena().binary(Type->Kind == SourceType::Bool ? Op::Eq : Op::Slt,
                           Result, Zero);
}

/// Whether the variables that the last call tests the causes against are set.
Term SequenceRules::hasLimits() {
  SubjectSet Subjects = subjectsIn(Last);
  SmallVector<Slot> Limits;
  for (const PathNode &Test : Last.examination().Run.Paths.nodes())
    if (Term Literal = Last.settle(Test.Literal);
        Test.Branch && mentions(Literal, Subjects))
      addSlots(Last, Literal, Limits);
  Term All = Arena.truth(true);
  for (const Slot &Limit : Limits)
    if (!is_contained(Causes, Limit) &&
        Last.after(Limit) == Last.before(Limit) && hasSetter(Limit))
      All = Arena.makeAnd(All, Arena.makeNot(Arena.isZero(Last.before(Limit))));
  return All;
}

Term SequenceRules::allows(Operation &Op) {
  Term Unfair = reachesHandler(Op, nullptr);
  // Where the last call tests nothing, it is for its caller to heed the others.
  if (!IsGuarded && &Op != &Last)
    Unfair = Op.arena().makeOr(Unfair, reportsFailure(Op));
  // To hand the pointer over, as `release()` does, ends the object's use.
  if (Term Result = Op.examination().Run.root().Result;
      isNullUse() && Result && &Op != &Last &&
      Op.function().getReturnType()->isPointerTy() &&
      mentions(Op.settle(Result), subjectsIn(Op)))
    return Op.arena().truth(false);
  Term Fair = Op.arena().makeNot(Unfair);
  return &Op == &Last && !needsNonZero() ? Arena.makeAnd(Fair, hasLimits())
                                         : Fair;
}

Term SequenceRules::fails() {
  Term Fails = Last.settle(Arena.makeAnd(S.Reached->Condition, S.Fails));
  return Arena.makeAnd(Arena.makeAnd(Fails, Last.isSafeUntil(S.Time)),
                       Arena.makeNot(reachesHandler(Last, &S)));
}

Term SequenceRules::hasHistory(const Slot &Of, Slot::HistoryType Least) {
  if (Of.Kind == Slot::Number && isCounter(Of))
    return Arena.truth(true);
  return Arena.compare(CmpInst::ICMP_UGE, Last.before(Of.as(Slot::History)),
                       Arena.constant(APInt(2, Least)));
}

Term SequenceRules::lacksSetUp() {
  Term Any = Arena.truth(false);
  for (const Slot &Of : Causes)
    Any = Arena.makeOr(
        Any, Arena.makeAnd(Arena.isZero(Last.before(Of)),
                           Arena.makeNot(hasHistory(Of, Slot::Computed))));
  return Any;
}

Term SequenceRules::goal(bool NeedsSetUp) {
  // A null pointer has to get past a test that keeps a fresh one out.
  if (isNullUse() && (NeedsSetUp || !IsGuarded))
    return Arena.truth(false);
  Term Goal = fails();
  if (NeedsSetUp)
    Goal = Arena.makeAnd(Goal, Arena.makeNot(lacksSetUp()));
  // A call must have brought the zero about. A constant zero ends the object's
  // use, unless a test of the state is there to tell that.
  if (needsNonZero()) {
    Term Any = Arena.truth(false);
    for (const Slot &Of : Causes)
      Any = Arena.makeOr(Any, hasHistory(Of, IsGuarded && !NeedsSetUp
                                                 ? Slot::Constant
                                                 : Slot::Computed));
    return Arena.makeAnd(Goal, Any);
  }
  // An argument that nothing tests is up to the callers, and may only be small.
  SmallVector<Term> Tested = variablesOf(S.Reached->Condition);
  for (Term Part : valuesIn(Cause))
    if (Part->isVariable() && Part->traits() == trait::Argument &&
        Part->width() > 1 && !is_contained(Tested, Part))
      Goal = Arena.makeAnd(
          Goal, Arena.binary(Op::Ult, Part, Arena.constant(Part->width(), 2)));
  // Nor is it fair to ask for no room at all.
  for (Term V : variablesOf(Last.settle(S.Fails)))
    if (std::optional<Slot> Size = Last.slotOf(V);
        Size && Size->Kind == Slot::Extent)
      Goal = Arena.makeAnd(Goal, Arena.makeNot(Arena.isZero(V)));
  return Arena.makeAnd(Goal, hasLimits());
}

bool SequenceRules::isAnsweredBy(Operation &Query) {
  auto Keeps = [&](Operation &Op) {
    return all_of(
        Causes, [&](const Slot &Of) { return Op.after(Of) == Op.before(Of); });
  };
  Term Result = Query.examination().Run.root().Result;
  if (IsGuarded || &Query == &Last || !Result ||
      Query.arena().range(Result).getUnsignedMax().ugt(1) || !Keeps(Last) ||
      !Keeps(Query))
    return false;
  SmallVector<Slot> Read;
  addSlots(Query, Query.settle(Result), Read);
  return !Read.empty() &&
         all_of(Read, [&](const Slot &Of) { return is_contained(Causes, Of); });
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
  /// Whether the operation changes the slots. If not, to test for one value
  /// sets no limit.
  bool Writes = false;
};
} // namespace

bool LimitSeeker::limits(Term Value, Term Bound, bool IsOrder) const {
  return any_of(valuesIn(Value), [&](Term Part) {
    auto Subject = Subjects.find(Part);
    if (Subject == Subjects.end())
      return false;
    bool IsSmall = Bound->isConstant() && Bound->value().abs().ule(1);
    // An argument that is only held below a limit can be negative.
    const std::optional<APInt> &Held = Subject->second;
    if (!Held)
      return IsOrder && (IsBelow || !IsSmall);
    // So can what a call moves either way.
    if (IsBelow || IsSmall)
      return IsBelow && (IsSmall || (Writes && IsOrder));
    if (!Bound->isConstant())
      return !(Bound->traits() & trait::Argument);
    // An address is compared as it is, or as a distance.
    return Lo_32(Bound->value().getLimitedValue()) + uint64_t(2) >=
           Lo_32(Held->getZExtValue());
  });
}

bool LimitSeeker::isLimit(Term Test) const {
  bool Wraps = is_contained({Op::URem, Op::SRem}, Test->op()) ||
               (Test->op() == Op::And && Test->width() > 1 &&
                Test->operand(1)->isConstant());
  if (!Wraps && !isComparison(Test))
    return false;
  Term Left = Test->operand(0), Right = Test->operand(1);
  // What wraps around has a limit on either side.
  if (Wraps && IsBelow)
    return !(Right->traits() & trait::Argument) &&
           any_of(valuesIn(Left),
                  [&](Term Part) { return Subjects.contains(Part); });
  bool IsOrder = Test->op() != Op::Eq;
  if (!IsOrder && !Writes)
    return false;
  return limits(Left, Right, IsOrder) ||
         (!Wraps && limits(Right, Left, IsOrder));
}

bool SequenceRules::passesLimit(const StateMachine &Machine,
                                const StateMachine::Found &Sequence,
                                const ReplayResult &Run) {
  if (needsNonZero() || checksBalance())
    return true;
  auto ValueOf = [&](const Slot &Of) {
    return APInt(Of.Bits, Machine.valueOf(Of, Sequence.Last));
  };
  bool IsBelow =
      (!isAssert() && Run.Operand.isNegative()) ||
      any_of(Causes, [&](const Slot &Of) { return ValueOf(Of).isAllOnes(); });

  return any_of(Sequence.Used, [&](Operation *Op) {
    LimitSeeker Seeker;
    Seeker.IsBelow = IsBelow;
    // Where the state only limits an argument, the state has to be too large.
    if (Op != &Last || IsBelow || Cause->traits() != trait::Argument)
      for (Term Subject : subjectsIn(*Op))
        Seeker.Subjects[Subject] = std::nullopt;
    SmallVector<Term> Code;
    for (const Slot &Of : Causes) {
      Seeker.Subjects[Op->before(Of)] = ValueOf(Of);
      Seeker.Writes |= Code.emplace_back(Op->after(Of)) != Op->before(Of);
    }
    if (Op == &Last && S.Subject)
      Code.push_back(Last.settle(S.Subject));
    Trace &Steps = Op->examination().Run;
    for (const PathNode &Test : Steps.Paths.nodes())
      if (Test.Branch && !inLibrary(Steps.program(), *Test.Branch))
        Code.push_back(Op->settle(Test.Literal));

    // An assert is no evidence against itself.
    TermSet Seen;
    if (isAssert() && Op == &Last)
      for (Term Part : valuesIn(Cause))
        if (isComparison(Part))
          Seen.insert(Part);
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

//===- Levels.cpp - Which failures are worth a warning --------------------===//

#include "WitnessFinder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace refute;

static bool isNullTest(Symbols &Variables, Term Literal) {
  Term Test = Literal->op() == Op::Not ? Literal->operand(0) : Literal;
  return Test->op() == Op::Eq && Test->operand(0)->isVariable() &&
         Variables[Test->operand(0)].IsPointer;
}

/// The tests of the assert at \p S. If constants settle them, the tests that
/// lead to the assert take their place.
Term WitnessFinder::assertedCondition(const Site &S) {
  if (Summaries.of(*S.In->Function).MustNotBeCalled)
    return S.Reached->Literal;
  const auto &Handler = cast<CallBase>(*S.Duty->At);
  AssertFacts Facts = P.host(Handler).assertion(Handler);
  Term Own = Arena.truth(true), Leading = Own;
  for (Path T = S.Reached; T->Depth > S.In->Entry->Depth; T = T->Parent) {
    Path Test = lastTest(T);
    if (Test->In != S.In)
      continue;
    if (is_contained(Facts.Tests, Test->Branch))
      Own = Arena.makeAnd(Own, T->Literal);
    else if (T == S.Reached || !isNullTest(Run.Variables, T->Literal))
      Leading = Arena.makeAnd(Leading, T->Literal);
  }
  return Own->isConstant() ? Leading : Own;
}

/// Whether a member function in a header indexes a member with an argument that
/// it does not look at. As with `operator[]`, the index is then up to the
/// callers, each of which is compiled along with it.
bool WitnessFinder::isPlainAccessor(const Site &S) {
  const auto *Element = dyn_cast<GetElementPtrInst>(S.Duty->Site);
  if (S.Duty->Shape != Obligation::Subscript || !Element ||
      isa<GlobalValue, AllocaInst>(getUnderlyingObject(Element)))
    return false;
  Term Index = withoutExtension(S.Operand);
  if (!Run.Variables.is(Index, Origin::Argument) ||
      Run.Variables.overlap(S.Reached->Condition, Index))
    return false;
  const Function &F = *Run.root().Function;
  const SourceFunction &Source = P.host(F).function(F);
  return Source.IsInHeader && !Source.Parameters.empty() &&
         Source.Parameters.front().Name == "this";
}

/// Whether the precondition \p S is that of a call in one of the function's own
/// asserts, which then says already that the function must not get there so.
bool WitnessFinder::isInOwnAssert(const Site &S) {
  const Function &F = *Run.root().Function;
  if (!S.In->Caller || !Summaries.isPrecondition(*S.Duty))
    return false;
  SourcePoint Call =
      P.host(F).site(*callsTo(*S.In).front(), Check::Require).Span.Caret;
  return any_of(P.census(F).all(), [&](const Obligation &Own) {
    if (Own.Shape != Obligation::Assertion)
      return false;
    SourceSpan Span = P.host(F).assertion(cast<CallBase>(*Own.At)).Span;
    return Span.Begin < Call && Call < Span.End;
  });
}

/// Whether the function's tests keep the index of \p S from going more than one
/// past the end. They then show that the array is as long as it is declared.
bool WitnessFinder::isOffByOne(const Site &S) {
  Term Index = S.Operand;
  return !S.Duty->Extra && !Index->isConstant() &&
         isIntN(Index->width(), S.Duty->Limit) &&
         E.Proofs.excludes(
             S,
             Arena.binary(Op::Slt,
                          Arena.constant(Index->width(), S.Duty->Limit), Index),
             Depth::Quick);
}

std::optional<Suspect> WitnessFinder::suspect(const Site &S) {
  Provenance &Origins = E.Origins;
  bool IsAssert = S.Duty->Shape == Obligation::Assertion;
  Suspect Result = {&S, Origins.operand(S), nullptr, false};
  Result.Restriction = Origins.restriction(Result.Cause, Allowed);
  if (!IsAssert)
    Result.IsForced = Origins.isForced(S, Origins.userFrame(*S.In), S.Fails);
  else if (Summaries.isPrecondition(*S.Duty))
    Result.IsForced = Origins.isForced({S.In->Caller, S.In->Entry},
                                       Origins.userFrame(*S.In->Caller),
                                       Run.Paths.since(S.In->Entry, S.Reached));
  if ((!Result.IsForced && Result.Restriction->isFalse()) ||
      E.Proofs.proves(S, Depth::Quick) || isInOwnAssert(S) ||
      (S.Duty->MayBeLonger && !isOffByOne(S)) ||
      (!(Allowed & trait::State) && isPlainAccessor(S)))
    return std::nullopt;

  if (IsAssert)
    Result.Cause = assertedCondition(S);
  Result.Restriction = Result.IsForced
                           ? Arena.truth(true)
                           : Origins.restriction(Result.Cause, Allowed);
  if (Result.Restriction->isFalse())
    return std::nullopt;
  return Result;
}

/// The enumerators of \p Type, less a last one that only counts the others.
static ArrayRef<SourceType::Enumerator>
realEnumerators(const SourceType &Type) {
  ArrayRef<SourceType::Enumerator> All = Type.Enumerators;
  StringRef Last = All.back().Name;
  std::string Name =
      convertToSnakeFromCamelCase(Last.substr(Last.rfind(':') + 1));
  bool Counts = any_of(split(Name, '_'), [](StringRef Word) {
    return is_contained({"count", "number", "num", "n", "total", "size", "max",
                         "last", "end", "sentinel"},
                        Word);
  });
  return All.drop_back(Counts && All.size() > 2);
}

/// An enum argument that is none of its enumerators counts as state.
void WitnessFinder::requireEnumerators(Question &Q) {
  if (Allowed & trait::State)
    return;
  const Function &F = *Run.root().Function;
  for (const SourceParameter &Parameter : P.host(F).function(F).Parameters) {
    if (Parameter.Type->Enumerators.empty() || Parameter.Pieces.size() != 1 ||
        Parameter.IsIndirect)
      continue;
    Term Value = Run.root().Arguments[Parameter.Pieces[0].ArgNo];
    Term IsNamed = Arena.truth(false);
    for (const SourceType::Enumerator &Named : realEnumerators(*Parameter.Type))
      IsNamed = Arena.makeOr(
          IsNamed,
          Arena.equal(Value,
                      Arena.constant(Named.Value.extOrTrunc(Value->width()))));
    require(Q, IsNamed);
    Q.IsRestricted = true;
  }
}

/// So does a hidden flag that is true, unless the function tests for that.
void WitnessFinder::requireFlagsOff(Question &Q) {
  if (Allowed & trait::State ||
      all_of(Q.Suspects, [](const Suspect &S) { return S.IsForced; }))
    return;
  const Function &F = *Run.root().Function;
  for (const HiddenFlag &Flag : P.host(F).function(F).Flags) {
    require(Q, Arena.makeNot(Run.root().Arguments[Flag.ArgNo]));
    Q.IsRestricted = true;
  }
}

/// Demands that \p Condition come out otherwise than under the model.
void WitnessFinder::forbid(Question &Q, Term Condition, Evaluator &ValueOf) {
  bool Holds = ValueOf.holds(Stage(Condition));
  require(Q, Holds ? Arena.makeNot(Condition) : Condition);
  Q.IsRestricted = true;
}

/// Fields are state, even where the ABI passes their struct in registers.
static bool isFieldOfArgument(Program &P, const Origin &From) {
  if (From.Kind != Origin::Argument)
    return false;
  const auto &Given = cast<Argument>(*From.Source);
  const Function &F = *Given.getParent();
  return any_of(
      P.host(F).function(F).Parameters, [&](const SourceParameter &Whole) {
        return Whole.Type->Kind == SourceType::Record &&
               any_of(Whole.Pieces, [&](const SourceParameter::Piece &Part) {
                 return Part.ArgNo == Given.getArgNo();
               });
      });
}

/// State and unknown calls may steer the path, but only by tests that have
/// nothing to do with the failing value.
bool WitnessFinder::objectToMixing(Question &Q, const Reliance &Needs,
                                   Evaluator &ValueOf) {
  uint16_t Foreign =
      (trait::Argument | trait::State | trait::Unknown) & ~Allowed;
  if (Foreign & trait::State && any_of(Needs.Causes, [&](Term V) {
        return isFieldOfArgument(P, Run.Variables[V]);
      })) {
    require(Q, Arena.truth(false));
    return Q.IsRestricted = true;
  }
  SmallPtrSet<Term, 8> Involved;
  auto Involve = [&](ArrayRef<Term> Variables) {
    for (Term V : Variables)
      if (!(V->traits() & (Foreign | trait::Address)) &&
          !Run.Variables[V].IsPointer)
        Involved.insert(V);
  };
  Involve(Needs.Causes.getArrayRef());
  for (size_t Before = 0;
       std::exchange(Before, Involved.size()) != Involved.size();) {
    for (const auto &[Condition, Variables] : Needs.Tests) {
      if (none_of(Variables, [&](Term V) { return Involved.contains(V); }))
        continue;
      if (none_of(Variables, [&](Term V) { return V->traits() & Foreign; })) {
        Involve(Variables);
        continue;
      }
      for (Term V : Variables)
        if (V->traits() == trait::Skipped)
          Q.Outcome.Obstacles.push_back(Run.Variables[V].Call);
      forbid(Q, Condition, ValueOf);
      return true;
    }
  }
  return false;
}

/// Whether \p Variable comes from a guess, or from memory behind one.
static bool isGuess(Symbols &Variables, Term Variable) {
  const Origin *From = &Variables[Variable];
  while (From->Kind == Origin::Memory && From->Where.Base->isVariable())
    From = &Variables[From->Where.Base];
  return From->Call && From->Call->Call->hasFnAttr(GuessAttribute);
}

bool WitnessFinder::objectToGuesses(Question &Q, const Reliance &Needs,
                                    Evaluator &ValueOf) {
  for (const auto &[Condition, Variables] : Needs.Tests) {
    if (any_of(Variables, [&](Term V) { return isGuess(Run.Variables, V); })) {
      forbid(Q, Condition, ValueOf);
      return true;
    }
  }
  return false;
}

bool WitnessFinder::isHandedTo(const CallRecord &Call, Term Variable) {
  const Origin &From = Run.Variables[Variable];
  auto Contains = [&](Term T) {
    return Run.Variables.overlap(T, Variable) ||
           (T->traits() & (trait::Looped | trait::Aliased | trait::Skipped) &&
            is_contained(E.Origins.sources(T), Variable));
  };
  // A number that is parsed later has been seen as text.
  const LibraryModel *Parser = From.Call ? From.Call->Model : nullptr;
  if (Parser && Parser->Kind == ModelKind::Parse &&
      Call.Time < From.Call->Time &&
      From.Call->Arguments[Parser->Text]->traits() & trait::State &&
      is_contained(Call.Arguments, From.Call->Arguments[Parser->Text]))
    return true;
  return any_of(zip(Call.Arguments, Call.Call->args()), [&](auto Pair) {
    auto [Given, Operand] = Pair;
    if (Contains(Given))
      return true;
    if (!Operand->getType()->isPointerTy())
      return false;
    return any_of(Run.Heap.targets(Given), [&](const PointerTarget &T) {
      return (From.Where.Base == T.Base && Variable->birth() < Call.Time) ||
             any_of(Run.Heap.storesTo(T.Base), [&](const MemoryNode *Store) {
               return Store->Time < Call.Time && Contains(Store->Value);
             });
    });
  });
}

/// Whether \p Call looks like the error handler of a test of \p Variable, which
/// need not return.
static bool mayReject(Trace &Run, const CallRecord &Call, const Site &S,
                      Term Variable) {
  return Call.Reached->Parent && Call.Call->use_empty() &&
         Run.Variables.overlap(Call.Reached->Literal, Variable) &&
         !extends(S.Reached, Call.Reached);
}

/// Whether \p Call, like `feof`, may tell how the read that gave \p Value went.
static bool testsRead(const CallRecord &Call, const Origin &Value) {
  return Call.Model && Call.Model->TestsRead && !Call.Call->use_empty() &&
         Value.Kind == Origin::Result && Value.Call->Time < Call.Time &&
         Value.Call->Model && Value.Call->Model->Kind == ModelKind::Source;
}

static bool isRead(const CallRecord *Call) {
  return Call && Call->Model &&
         is_contained({ModelKind::Source, ModelKind::Scan}, Call->Model->Kind);
}

/// Whether \p Call may make the read that gives \p Value repeat an earlier one.
static bool repeatsRead(Trace &Run, const CallRecord &Call,
                        const Origin &Value) {
  if (!Call.Model || !isRead(Value.Call) || Value.Call->Time <= Call.Time)
    return false;
  // A flag may be MSG_PEEK.
  if (Call.Model->MayTruncate)
    return !Call.Arguments.back()->isZero();
  return Call.Model->Rewinds && any_of(Run.Calls, [&](const CallRecord &Other) {
           return Other.Time < Call.Time && isRead(&Other);
         });
}

/// A value that was handed to unknown code may have been validated there.
bool WitnessFinder::objectToValidation(Question &Q, const Site &S,
                                       const Reliance &Needs,
                                       Evaluator &ValueOf) {
  SmallVector<Term> Inputs;
  copy_if(Needs.Causes, std::back_inserter(Inputs),
          [&](Term V) { return V->traits() & Allowed; });
  for (const CallRecord &Call : Run.Calls) {
    if (Call.Time > S.Time || Inputs.empty())
      break;
    bool IsUnknown = Call.Known ? Call.Known->CallsUnknown : !Call.Model;
    auto MayValidate = [&](Term V) {
      return IsUnknown ? isHandedTo(Call, V) || mayReject(Run, Call, S, V)
                       : testsRead(Call, Run.Variables[V]) ||
                             repeatsRead(Run, Call, Run.Variables[V]);
    };
    if (none_of(Inputs, MayValidate) ||
        !ValueOf.holds(Stage(Call.Reached->Condition)))
      continue;
    if (Call.Known)
      Q.Outcome.Obstacles.push_back(&Call);
    require(Q, Arena.makeNot(Call.Reached->Condition));
    return Q.IsRestricted = true;
  }
  return false;
}

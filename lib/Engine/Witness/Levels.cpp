//===- Levels.cpp - Which failures are worth a warning --------------------===//

#include "WitnessFinder.h"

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
  const auto &Handler = cast<CallBase>(*S.Obligation->At);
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

std::optional<Suspect> WitnessFinder::suspect(const Site &S) {
  Provenance &Origins = E.Origins;
  bool IsAssert = S.Obligation->Shape == Obligation::Assertion;
  Suspect Result = {&S, Origins.operand(S), nullptr, false};
  Result.Restriction = Origins.restriction(Result.Cause, Allowed);
  if (!IsAssert)
    Result.IsForced = Origins.isForced(S, Origins.userFrame(*S.In), S.Fails);
  else if (Summaries.isPrecondition(*S.Obligation))
    Result.IsForced = Origins.isForced({S.In->Caller, S.In->Entry},
                                       Origins.userFrame(*S.In->Caller),
                                       Run.Paths.since(S.In->Entry, S.Reached));
  if ((!Result.IsForced && Result.Restriction->isFalse()) ||
      E.Proofs.proves(S, Depth::Quick) || isExcused(Result))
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

/// A hidden flag that is true counts as state, unless the function tests for
/// it.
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
  bool Holds = ValueOf.holds(World(Condition));
  require(Q, Holds ? Arena.makeNot(Condition) : Condition);
  Q.IsRestricted = true;
}

/// State and unknown calls may steer the path, but only by tests that have
/// nothing to do with the failing value.
bool WitnessFinder::objectToMixing(Question &Q, const Reliance &Needs,
                                   Evaluator &ValueOf) {
  uint16_t Foreign =
      (trait::Argument | trait::State | trait::Unknown) & ~Allowed;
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

//===- WitnessRules.cpp - The order in which the rules apply --------------===//

#include "refute/Policy/WitnessRules.h"
#include "LibraryRules.h"

using namespace llvm;
using namespace refute;

static bool isNullTest(Symbols &Variables, Term Literal) {
  Term Test = Literal->op() == Op::Not ? Literal->operand(0) : Literal;
  return Test->op() == Op::Eq && Test->operand(0)->isVariable() &&
         Variables[Test->operand(0)].IsPointer;
}

/// The tests of the assert at \p S. If constants settle them, the tests that
/// lead to the assert take their place.
Term WitnessRules::assertedCondition(const Site &S) {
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

Screening WitnessRules::screen(const Site &S) {
  if (S.Obligation->isAboutValidity())
    return screenValidity(S);
  Provenance &Origins = E.Origins;
  bool IsAssert = S.Obligation->Shape == Obligation::Assertion;
  Suspect Result = {&S, Origins.operand(S), nullptr, false};
  Result.Restriction = Origins.restriction(Result.Cause, Free.Allowed);
  if (!IsAssert)
    Result.IsForced = Origins.isForced(S, Origins.userFrame(*S.In), S.Fails) ||
                      Origins.allowsSize(S);
  else if (Summaries.isPrecondition(*S.Obligation))
    Result.IsForced = Origins.isForced({S.In->Caller, S.In->Entry},
                                       Origins.userFrame(*S.In->Caller),
                                       Run.Paths.since(S.In->Entry, S.Reached));
  if (!Result.IsForced && Result.Restriction->isFalse())
    return {.Excuse = Free.ruleAgainst(Result.Cause),
            .Obstacles = modelsInTheWay(S, Result.Cause)};
  if (E.Proofs.proves(S, Depth::Quick))
    return {};
  if (S.Obligation->MayBeLonger && !isOffByOne(S))
    return {.Excuse = Rule::OpenEndedArray};

  bool HeedsConventions = !Result.IsForced && !(Free.Allowed & trait::State);
  if (HeedsConventions && S.Reached->Literal->traits() & trait::Argument &&
      isInAssert(S))
    return {.Excuse = Rule::CallInAssert, .IsUpToCallers = true};

  if (HeedsConventions && isUntestedSize(S))
    return {.Excuse = Rule::UntestedSize, .IsUpToCallers = true};
  if (IsAssert)
    Result.Cause = assertedCondition(S);
  bool IsUpToCallers = HeedsConventions && isUntestedInInternal(Result);
  uint16_t Allowed = Free.Allowed & ~(IsUpToCallers ? trait::Argument : 0);
  Result.Restriction = Result.IsForced
                           ? Arena.truth(true)
                           : Origins.restriction(Result.Cause, Allowed);
  if (!Result.Restriction->isTrue())
    Result.RestrictedBy =
        IsUpToCallers ? Rule::InternalFunction : Free.ruleAgainst(Result.Cause);
  if (Result.Restriction->isFalse())
    return {.Excuse = Result.RestrictedBy, .IsUpToCallers = IsUpToCallers};
  return {Result};
}

Objection WitnessRules::forbid(Rule By, const Candidate &C, Term Condition) {
  return {By, holds(C, Condition) ? Arena.makeNot(Condition) : Condition};
}

std::optional<Objection> WitnessRules::object(const Suspect &S,
                                              const Reliance &Needs,
                                              Evaluator &ValueOf) {
  Candidate C = {*S.Where, Needs, ValueOf};
  for (auto Apply :
       {&WitnessRules::objectToEnums, &WitnessRules::objectToWrappedSize,
        &WitnessRules::objectToGuesses, &WitnessRules::objectToLaterAsserts})
    if (std::optional<Objection> Found = (this->*Apply)(C))
      return Found;
  if (S.Where->Obligation->isAboutValidity()) {
    std::optional<Objection> Found = objectToUnwrittenPath(S, C);
    if (!Found)
      Found = objectToHandlers(C);
    if (!Found)
      Found = objectToUnheldObject(C);
    return Found ? Found : objectToValidation(C);
  }
  // The function's own tests are evidence enough.
  if (S.IsForced)
    return std::nullopt;
  for (auto Apply :
       {&WitnessRules::objectToFields, &WitnessRules::objectToMixing,
        &WitnessRules::objectToValidation})
    if (std::optional<Objection> Found = (this->*Apply)(C))
      return Found;
  return std::nullopt;
}

std::optional<Rule> WitnessRules::excuse(const Counterexample &Example) {
  if (presumesOnLibraryObject(Example))
    return Rule::LibraryObject;
  return std::nullopt;
}

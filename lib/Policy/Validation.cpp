//===- Validation.cpp - Inputs that are not as free as they seem ----------===//

#include "LibraryRules.h"
#include "refute/Basic/Diagnostics.h"
#include "refute/Policy/WitnessRules.h"

using namespace llvm;
using namespace refute;

/// Whether \p Call is given \p Variable, or memory that holds it.
static bool isHandedTo(Examination &E, const CallRecord &Call, Term Variable) {
  Trace &Run = E.Run;
  const Origin &From = Run.Variables[Variable];
  auto Contains = [&](Term T) {
    return Run.Variables.overlap(T, Variable) ||
           (T->traits() & (trait::Looped | trait::Aliased | trait::Skipped) &&
            is_contained(E.Origins.sources(T), Variable));
  };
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

/// Whether \p Call stands for an assert, which may follow the shift that it
/// guards as a precondition may.
static bool mayExcuse(const CallRecord &Call, const Site &S) {
  return S.Obligation->Shape == Obligation::ShiftCount && Call.In == S.In &&
         Call.Callee && Call.Callee->hasFnAttribute(UncheckedAssertAttribute);
}

/// The rule, if any, by which \p Call may keep \p Variable from failing at \p
/// S.
static std::optional<Rule> validates(Examination &E, const CallRecord &Call,
                                     const Site &S, Term Variable) {
  const Origin &From = E.Run.Variables[Variable];
  if (Call.Known ? !Call.Known->CallsUnknown : !Call.isUnknown())
    return constrainsRead(E.Run, Call, From);
  if (suppliesOwnData(E.Run, Call, From))
    return Rule::RepeatedRead;
  if (isGivenSourceOf(E.Run, Call, From) || isHandedTo(E, Call, Variable))
    return Rule::HandedToUnknown;
  if (mayReject(E.Run, Call, S, Variable))
    return Rule::ErrorHandler;
  return std::nullopt;
}

/// A value that was handed to unknown code may have been validated there.
std::optional<Objection> WitnessRules::objectToValidation(const Candidate &C) {
  if (parsesInspectedString(Run, C.Needs))
    return Objection{Rule::InspectedString, Arena.truth(false)};
  for (const CallRecord &Call : Run.Calls) {
    if (Call.Time > C.Where.Time && !mayExcuse(Call, C.Where))
      continue;
    std::optional<Rule> By;
    for (Term V : C.Needs.Causes)
      if (!By && V->traits() & Free.Allowed)
        By = validates(E, Call, C.Where, V);
    if (!By || !holds(C, Call.Reached->Condition))
      continue;
    Objection Result = {*By, Arena.makeNot(Call.Reached->Condition)};
    if (Call.Known)
      Result.Obstacles.push_back(&Call);
    return Result;
  }
  return std::nullopt;
}

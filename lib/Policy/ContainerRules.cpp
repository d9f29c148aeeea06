//===- ContainerRules.cpp - Containers among the arguments ----------------===//

#include "refute/Policy/WitnessRules.h"

using namespace llvm;
using namespace refute;

bool WitnessRules::isGivenSize(Term Variable) {
  const Origin &From = Run.Variables[Variable];
  Term Container = From.Kind == Origin::Memory ? From.Where.Base : Variable;
  return Variable->traits() == trait::Argument &&
         Run.Variables.is(Container, Origin::Argument) &&
         isContainerArgument(
             *Run.root().Function,
             cast<Argument>(Run.Variables[Container].Source)->getArgNo());
}

/// Whether \p Iterator comes from a search for a key, which may find nothing.
static bool isLookedUp(const Value &Iterator) {
  constexpr unsigned MaxValues = 12;
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(&Iterator);
  for (unsigned I = 0; I != Sources.size() && I != MaxValues; ++I) {
    const auto *Source = dyn_cast<Instruction>(Sources[I]);
    if (Source && memberOf(*Source).ends_with("::find"))
      return true;
    if (isa_and_present<BinaryOperator, CastInst, CmpInst, SelectInst, PHINode>(
            Source))
      Sources.insert_range(Source->operand_values());
  }
  return false;
}

/// What a larger container would change, so that \p S holds; null if nothing.
static Term roomAt(const Site &S) {
  const Obligation &O = *S.Obligation;
  if (O.Shape == Obligation::Precondition)
    return O.condition().ends_with("has_value()") || isLookedUp(*O.Operand)
               ? nullptr
               : S.Operand;
  return S.Object ? S.Object->Size : S.Limit;
}

/// Whether a loop adds more than one to \p Variable. Its callers may know to
/// give whole records.
static bool takesStrides(Trace &Run, Term Variable) {
  if (!Run.Variables.is(Variable, Origin::Iteration))
    return false;
  Term Next = Run.recurrence(Variable).second;
  Term Step = Next ? Run.Arena.sub(Next, Variable) : nullptr;
  const Value *Phi = Run.Variables[Variable].Source;
  return Step && !(Phi && Phi->getType()->isPointerTy()) &&
         !(Step->isConstant() && Step->value().abs().ule(1));
}

/// Whether the function of \p S asserts there that a search finds its key.
static bool assertsLookup(const Site &S) {
  const auto *Test =
      S.Reached->Parent
          ? dyn_cast_if_present<BranchInst>(lastTest(S.Reached)->Branch)
          : nullptr;
  return Test && Test->isConditional() && isLookedUp(*Test->getCondition());
}

/// Whether the only inputs of \p Condition are the sizes, at entry, of
/// containers that the function fills.
bool WitnessRules::isOnOutputs(Term Condition) {
  const Effects *Does = Summaries.effectsOf(*Run.root().Function);
  SmallVector<Term> Inputs = E.Origins.sources(Condition);
  erase_if(Inputs, [](Term V) {
    return !(V->traits() & (trait::Argument | trait::Outside));
  });
  return Does && !Inputs.empty() && all_of(Inputs, [&](Term V) {
           Term Container = Run.Variables[V].Where.Base;
           return Container && isGivenSize(V) &&
                  Does->Writes.contains(
                      cast<Argument>(Run.Variables[Container].Source)
                          ->getArgNo());
         });
}

/// Whether \p S fails for want of elements in a container that the function is
/// given, and the function makes no attempt to see that there are enough.
bool WitnessRules::isUntestedSize(const Site &S) {
  Provenance &Origins = E.Origins;
  bool IsAssert = S.Obligation->Shape == Obligation::Assertion;
  if (IsAssert && !Summaries.isPrecondition(*S.Obligation) && !assertsLookup(S))
    return isOnOutputs(assertedCondition(S));
  Term Room = IsAssert ? assertedCondition(S) : roomAt(S);
  if (!Room)
    return false;
  SmallVector<Term> Sizes = Origins.sources(Room);
  erase_if(Sizes, [&](Term V) { return !isGivenSize(V); });
  if (Sizes.empty())
    return false;
  auto IsSize = [&](Term V) { return is_contained(Sizes, V); };
  if (IsAssert) {
    for (Path T = S.In->Entry; T->Parent; T = T->Parent)
      if (any_of(Origins.usualVariables(T->Literal), IsSize))
        return false;
    return true;
  }
  SmallVector<Term> Place =
      Origins.usualVariables(S.Limit ? S.Subject : S.Operand);
  erase_if(Place,
           [&](Term V) { return IsSize(V) || Run.Variables[V].IsPointer; });
  if (any_of(Place, [&](Term V) { return takesStrides(Run, V); }))
    return true;

  // No container is long enough for a loop that never ends.
  if (any_of(Place, [&](Term V) {
        const LoopRecord *Loop = Run.Variables[V].Loop;
        return Loop && Loop->Back == Loop->Reached;
      }))
    return false;

  SmallVector<Term> Tests;
  for (Path T = S.Reached; T->Parent; T = T->Parent) {
    SmallVector<Term> Read = Origins.usualVariables(T->Literal);
    if (none_of(Read, IsSize) || inLibrary(P, *lastTest(T)->Branch))
      continue;
    if (S.Obligation->Shape != Obligation::Precondition ||
        !(Room->traits() & trait::Looped))
      if (any_of(Read, [&](Term V) { return is_contained(Place, V); }))
        return false;
    Tests.push_back(World(T->Literal));
  }
  if (!Place.empty() || Tests.empty())
    return true;
  for (Term Size : Sizes)
    if (const ContainerField *Field = Run.Variables[Size].Where.Field;
        !Field || Field->Role == ContainerField::Size)
      Tests.push_back(
          Arena.binary(Op::Ult, Size, Arena.constant(Size->width(), 2)));
  return !E.Proofs.check(Tests, Effort::Search).isUnsatisfiable();
}

/// If \p Cause is an element that a container of the run's own has given, the
/// calls of models which may tell its value.
SmallVector<const CallRecord *, 0> WitnessRules::modelsInTheWay(const Site &S,
                                                                Term Cause) {
  constexpr unsigned MaxCalls = 12;
  auto IsModel = [](const CallRecord *Call) {
    return Call && Call->Known &&
           Call->Callee->hasFnAttribute(TrustedAttribute);
  };
  auto IsOwnElement = [&](Term V) {
    Term Base = Run.Variables.is(V, Origin::Memory)
                    ? Run.Variables[V].Where.Base
                    : nullptr;
    // A pair of an iterator and a flag is one result.
    if (Base && Base->op() == Op::Extract)
      Base = Base->operand(0);
    const CallRecord *Call =
        Base && Base->isVariable() ? Run.Variables[Base].Call : nullptr;
    return IsModel(Call) && !Call->Arguments.empty() &&
           !(Call->Arguments.front()->traits() &
             (trait::State | trait::Unknown));
  };
  SmallVector<const CallRecord *, 0> Calls;
  if (Run.Heap.hasContainers() &&
      Cause->traits() & (trait::Skipped | trait::Aliased) &&
      any_of(E.Origins.usualVariables(Cause), IsOwnElement))
    for (const CallRecord &Call : Run.Calls)
      if (Call.Time < S.Time && IsModel(&Call))
        Calls.push_back(&Call);
  return Calls.size() <= MaxCalls ? Calls
                                  : SmallVector<const CallRecord *, 0>();
}

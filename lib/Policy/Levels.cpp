//===- Levels.cpp - Inputs that are above the level -----------------------===//

#include "refute/Policy/WitnessRules.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace refute;

/// A hidden flag that is true counts as state, unless the function tests for
/// it.
std::optional<Objection>
WitnessRules::objectInAdvance(ArrayRef<Suspect> Suspects) {
  if (Free.Allowed & trait::State ||
      all_of(Suspects, std::mem_fn(&Suspect::IsForced)))
    return std::nullopt;
  const Function &F = *Run.root().Function;
  Term AllOff = Arena.truth(true);
  for (const HiddenFlag &Flag : P.host(F).function(F).Flags)
    AllOff =
        Arena.makeAnd(AllOff, Arena.makeNot(Run.root().Arguments[Flag.ArgNo]));
  if (AllOff->isTrue())
    return std::nullopt;
  return Objection{Rule::UnsetArgument, AllOff};
}

/// One comparison for each stretch of consecutive values.
static Term isAmong(TermArena &Arena, Term Value,
                    ArrayRef<SourceType::Enumerator> Named) {
  Term Any = Arena.truth(false);
  auto Next = [&] { return Named.front().Value.extOrTrunc(Value->width()); };
  while (!Named.empty()) {
    APInt First = Next(), Last = First;
    for (Named = Named.drop_front();
         !Named.empty() && APInt(Next()) == Last + 1;
         Named = Named.drop_front())
      ++Last;
    Term Distance = Arena.sub(Value, Arena.constant(First));
    Any = Arena.makeOr(Any, Arena.compare(CmpInst::ICMP_ULE, Distance,
                                          Arena.constant(Last - First)));
  }
  return Any;
}

/// An enum argument that is none of its enumerators counts as state. So does
/// one that counts the others, where a range is checked.
std::optional<Objection> WitnessRules::objectToEnums(const Candidate &C) {
  if (Free.Allowed & trait::State)
    return std::nullopt;
  const Function &F = *Run.root().Function;
  bool IsRangeCheck =
      is_contained({Check::Bounds, Check::Assert}, C.Where.Obligation->Kind);
  for (const SourceParameter &Parameter : P.host(F).function(F).Parameters) {
    ArrayRef<SourceType::Enumerator> All = Parameter.Type->Enumerators;
    if (All.empty() || Parameter.Pieces.size() != 1 || Parameter.IsIndirect)
      continue;
    Term Value = Run.root().Arguments[Parameter.Pieces[0].ArgNo];
    auto IsGiven = [&](const SourceType::Enumerator &One) {
      return C.ValueOf(Value) == APInt(One.Value.extOrTrunc(Value->width()));
    };
    auto Real =
        filter_to_vector<0>(All, [&](const SourceType::Enumerator &One) {
          return !IsRangeCheck || !One.SizesArray;
        });
    if (any_of(Real, IsGiven))
      continue;
    // Two steps, so that `why` names the rule that had the last word.
    if (none_of(All, IsGiven))
      return Objection{Rule::EnumRange, isAmong(Arena, Value, All)};
    return Objection{Rule::CountEnumerator, isAmong(Arena, Value, Real)};
  }
  return std::nullopt;
}

/// The parameter of which \p From is a piece, or null.
static const SourceParameter *parameterOf(Program &P, const Origin &From) {
  if (From.Kind != Origin::Argument || From.IsPointer)
    return nullptr;
  const auto &Given = cast<Argument>(*From.Source);
  const Function &F = *Given.getParent();
  return P.host(F).function(F).parameter(Given.getArgNo());
}

/// Fields are state, even where the ABI passes their struct in registers.
bool WitnessRules::isField(Term Variable) {
  const SourceParameter *Parameter = parameterOf(P, Run.Variables[Variable]);
  return !(Free.Allowed & trait::State) && Parameter &&
         Parameter->Type->Kind == SourceType::Record &&
         !Parameter->Type->IsContainer;
}

std::optional<Objection> WitnessRules::objectToFields(const Candidate &C) {
  if (none_of(C.Needs.Causes, [&](Term V) { return isField(V); }))
    return std::nullopt;
  return Objection{Rule::StructArgument, Arena.truth(false)};
}

/// Whether \p T, a sum or a product, wraps around as an unsigned number. Null
/// if it is neither.
static Term wrapsAround(TermArena &Arena, Term T) {
  if (T->op() == Op::Mul)
    return Arena.equal(saturatingProduct(Arena, T->operand(0), T->operand(1)),
                       Arena.constant(T->width(), -1));
  bool Subtracts = T->op() == Op::Add && T->operand(1)->isConstant() &&
                   T->operand(1)->value().isNegative();
  return T->op() == Op::Add && !Subtracts
             ? Arena.binary(Op::Ult, T, T->operand(0))
             : nullptr;
}

/// Nearly every `malloc(n + 1)` is too small for some absurd argument.
std::optional<Objection> WitnessRules::objectToWrappedSize(const Candidate &C) {
  constexpr unsigned MaxTerms = 64, SmallBits = 16;
  const MemoryObject *Object = C.Where.Object;
  if (!Object || Object->Kind == MemoryObject::Buffer ||
      Free.Allowed & trait::State)
    return std::nullopt;
  Term Wraps = Arena.truth(false);
  TermSet Seen;
  // What the code confines to a few bits, as by a mask, is meant to wrap.
  auto IsLarge = [&](Term T) {
    return !Arena.range(T).getUnsignedMax().isIntN(SmallBits);
  };
  visitPostOrder(
      Object->Size, Seen,
      [&](Term T) {
        if (Term Own =
                T->traits() & trait::Outside ? nullptr : wrapsAround(Arena, T))
          Wraps = Arena.makeOr(Wraps, Own);
      },
      [&](Term T) { return IsLarge(T) && Seen.size() < MaxTerms; });
  if (!holds(C, Wraps))
    return std::nullopt;
  return Objection{Rule::WrappedSize, Arena.makeNot(Wraps)};
}

/// State and unknown calls may steer the path, but only by tests that have
/// nothing to do with the failing value.
std::optional<Objection> WitnessRules::objectToMixing(const Candidate &C) {
  uint16_t Foreign =
      (trait::Argument | trait::State | trait::Unknown) & ~Free.Allowed;
  SmallPtrSet<Term, 8> Involved;
  auto Involve = [&](ArrayRef<Term> Variables) {
    for (Term V : Variables)
      if (!(V->traits() & (Foreign | trait::Address)) &&
          !Run.Variables[V].IsPointer)
        Involved.insert(V);
  };
  Involve(C.Needs.Causes.getArrayRef());
  for (size_t Before = 0;
       std::exchange(Before, Involved.size()) != Involved.size();) {
    for (const auto &[Condition, Variables] : C.Needs.Tests) {
      if (none_of(Variables, [&](Term V) { return Involved.contains(V); }))
        continue;
      if (none_of(Variables, [&](Term V) { return V->traits() & Foreign; })) {
        Involve(Variables);
        continue;
      }
      Objection Result = forbid(Rule::MixedTest, C, Condition);
      for (Term V : Variables)
        if (V->traits() == trait::Skipped)
          Result.Obstacles.push_back(Run.Variables[V].Call);
      return Result;
    }
  }
  return std::nullopt;
}

/// Whether \p Variable comes from a guess, or from memory behind one.
static bool isGuess(Symbols &Variables, Term Variable) {
  const Origin *From = &Variables[Variable];
  while (From->Kind == Origin::Memory && From->Where.Base->isVariable())
    From = &Variables[From->Where.Base];
  return From->Call && From->Call->Call->hasFnAttr(GuessAttribute);
}

std::optional<Objection> WitnessRules::objectToGuesses(const Candidate &C) {
  for (const auto &[Condition, Variables] : C.Needs.Tests)
    if (any_of(Variables, [&](Term V) { return isGuess(Run.Variables, V); }))
      return forbid(Rule::UnmodelledTest, C, Condition);
  return std::nullopt;
}

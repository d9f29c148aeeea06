//===- Validation.cpp - Inputs that are not as free as they seem ----------===//

#include "WitnessFinder.h"
#include "refute/Basic/Diagnostics.h"

using namespace llvm;
using namespace refute;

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

/// Whether \p Call seeks forward from where the stream is.
static bool skipsAhead(const CallRecord &Call) {
  constexpr unsigned SeekCurrent = 1;
  ArrayRef<Term> Given = Call.Arguments;
  return Given.size() == 3 && Given[1]->isConstant() &&
         Given[2]->isConstant() && Given[1]->value().isNonNegative() &&
         Given[2]->value() == SeekCurrent;
}

/// Whether \p Call may make the read that gives \p Value yield what the run has
/// seen or chosen before.
static bool repeatsRead(Trace &Run, const CallRecord &Call,
                        const Origin &Value) {
  const LibraryModel *Model = Call.Model;
  if (!Model || !isRead(Value.Call) || Value.Call->Time <= Call.Time ||
      Call.Arguments.empty())
    return false;
  // A flag may be MSG_PEEK.
  if (Model->MayTruncate)
    return !Call.Arguments.back()->isZero();
  if (Model->Presets)
    return !(Call.Arguments.front()->traits() & trait::Unknown);
  if (!Model->Rewinds)
    return false;
  if (isRead(&Call))
    return is_contained(Value.Call->Arguments, Call.Arguments.back());
  return !skipsAhead(Call) && any_of(Run.Calls, [&](const CallRecord &Other) {
    return Other.Time < Call.Time && Other.Model &&
           (isRead(&Other) || Other.Model->ResultCounts ||
            (Other.Model->UsesStream && !Other.Model->Rewinds));
  });
}

static bool isGiven(Trace &Run, const CallRecord &Call, Term Base) {
  return any_of(zip(Call.Arguments, Call.Call->args()), [&](auto Pair) {
    auto [Given, Operand] = Pair;
    return Operand->getType()->isPointerTy() &&
           any_of(Run.Heap.targets(Given),
                  [&](const PointerTarget &T) { return T.Base == Base; });
  });
}

/// Whether the unknown \p Call may have looked ahead in, or stopped, the stream
/// from which `>>` then reads \p Value.
static bool touchesStream(Trace &Run, const CallRecord &Call,
                          const Origin &Value) {
  return isRead(Value.Call) && Value.Call->Model->Chains &&
         Call.Time < Value.Call->Time &&
         isGiven(Run, Call, Value.Call->Arguments[0]);
}

/// The text from which \p Number is parsed through a pointer to the parser, as
/// in `std::stoi`; null if that is not how it comes about.
static Term parsedString(const Origin &Number) {
  const CallRecord *Call = Number.Call;
  if (!Call || !Call->Model || Call->Model->Kind != ModelKind::Parse ||
      !Call->Call->isIndirectCall())
    return nullptr;
  return Call->Arguments[Call->Model->Text];
}

/// A replay spells a number without regard to the string that holds the text.
/// So nothing may have looked at that string.
bool WitnessFinder::objectToStrings(Question &Q, const Reliance &Needs) {
  for (Term Number : Needs.Causes) {
    Term Text = parsedString(Run.Variables[Number]);
    if (!Text)
      continue;
    Term String = Run.Variables.is(Text, Origin::Memory)
                      ? Run.Variables[Text].Where.Base
                      : nullptr;
    auto IsPart = [&](Term V) {
      Term Base = Run.Variables[V].Where.Base;
      return V != Text && Base && (Base == String || Base == Text);
    };
    if (String && none_of(Needs.Tests,
                          [&](auto &T) { return any_of(T.Variables, IsPart); }))
      continue;
    require(Q, Arena.truth(false));
    return Q.IsRestricted = true;
  }
  return false;
}

/// Whether \p Call stands for an assert, which may follow the shift that it
/// guards as a precondition may.
static bool mayExcuse(const CallRecord &Call, const Site &S) {
  return S.Obligation->Shape == Obligation::ShiftCount && Call.In == S.In &&
         Call.Callee && Call.Callee->getName() == diag::DisabledAssert;
}

/// A value that was handed to unknown code may have been validated there.
bool WitnessFinder::objectToValidation(Question &Q, const Site &S,
                                       const Reliance &Needs,
                                       Evaluator &ValueOf) {
  SmallVector<Term> Inputs;
  copy_if(Needs.Causes, std::back_inserter(Inputs),
          [&](Term V) { return V->traits() & Allowed; });
  for (const CallRecord &Call : Run.Calls) {
    if (Inputs.empty() || (Call.Time > S.Time && !mayExcuse(Call, S)))
      continue;
    bool IsUnknown = Call.Known ? Call.Known->CallsUnknown : !Call.Model;
    auto MayValidate = [&](Term V) {
      return IsUnknown ? isHandedTo(Call, V) || mayReject(Run, Call, S, V) ||
                             touchesStream(Run, Call, Run.Variables[V])
                       : testsRead(Call, Run.Variables[V]) ||
                             repeatsRead(Run, Call, Run.Variables[V]);
    };
    if (none_of(Inputs, MayValidate) ||
        !ValueOf.holds(World(Call.Reached->Condition)))
      continue;
    if (Call.Known)
      Q.Outcome.Obstacles.push_back(&Call);
    require(Q, Arena.makeNot(Call.Reached->Condition));
    return Q.IsRestricted = true;
  }
  return false;
}

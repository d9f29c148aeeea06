//===- LibraryRules.cpp - Rules that know library functions ---------------===//

#include "LibraryRules.h"
#include "refute/Replay/InputNames.h"

using namespace llvm;
using namespace refute;

static bool has(const CallRecord *Call, Primitive Op) {
  return Call && Call->Model && Call->Model->has(Op);
}

/// Whether \p Call takes data from a stream or a generator, and not from a
/// text.
static bool isRead(const CallRecord *Call) {
  return Call && Call->Model && Call->Model->readsOutside() &&
         !has(Call, Primitive::MayRead);
}

/// Whether \p Call, like `feof`, may tell how the read that gave \p Value went.
static bool testsRead(const CallRecord &Call, const Origin &Value) {
  return has(&Call, Primitive::TestsRead) && !Call.Call->use_empty() &&
         Value.Kind == Origin::Result && Value.Call->Time < Call.Time &&
         isRead(Value.Call);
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
  if (const ModelStep *Peeks = Model->find(Primitive::Peeks))
    return !Call.Arguments[(*Peeks)[0].Value]->isZero();
  if (Model->has(Primitive::Presets))
    return !(Call.Arguments.front()->traits() & trait::Unknown);
  if (!Model->has(Primitive::Rewinds))
    return false;
  if (isRead(&Call))
    return is_contained(Value.Call->Arguments, Call.Arguments.back());
  return !skipsAhead(Call) && any_of(Run.Calls, [&](const CallRecord &Other) {
    return Other.Time < Call.Time && !has(&Other, Primitive::Rewinds) &&
           (isRead(&Other) || has(&Other, Primitive::UsesStream) ||
            (has(&Other, Primitive::Waits) && has(&Other, Primitive::Read)));
  });
}

std::optional<Rule> refute::constrainsRead(Trace &Run, const CallRecord &Call,
                                           const Origin &Value) {
  if (!Run.HasFullReads && testsRead(Call, Value))
    return Rule::TestedRead;
  if (repeatsRead(Run, Call, Value))
    return Rule::RepeatedRead;
  return std::nullopt;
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
  // To open a file reads nothing of it.
  auto Opens = [](const CallBase *Made) {
    return Made->getCalledOperand()->getName().contains("basic_ifstream");
  };
  return isRead(Value.Call) && has(Value.Call, Primitive::FromStream) &&
         !Opens(Call.Call) && none_of(callsTo(*Call.In), Opens) &&
         Call.Time < Value.Call->Time &&
         isGiven(Run, Call, Value.Call->Arguments[0]);
}

/// The text that \p Call parses, or null.
static Term parsedBy(const CallRecord *Call) {
  return has(Call, Primitive::Parse)
             ? Call->Arguments[(*Call->Model->find(Primitive::Parse))[0].Value]
             : nullptr;
}

bool refute::suppliesOwnData(Trace &Run, const CallRecord &Call,
                             const Origin &Value) {
  StringRef Name = Call.Callee ? Call.Callee->getName() : "";
  if (!builtinHas(Name, Primitive::LoopsBack) &&
      !builtinHas(Name, Primitive::Redirects))
    return false;
  // The environment is read through a pointer that a call gives.
  Term Text =
      Value.Kind == Origin::Memory ? Value.Where.Base : parsedBy(Value.Call);
  if (Text && Run.Variables.is(Text, Origin::Result))
    return Call.Time < Run.Variables[Text].Call->Time;
  auto IsMadeByCall = [&](Term Given) {
    if (Run.Variables.is(Given, Origin::Changed))
      Given = Run.Heap.usualValue(Given);
    return Given->isVariable() && Run.Variables[Given].Call == &Call;
  };
  return isRead(Value.Call) && any_of(Value.Call->Arguments, IsMadeByCall);
}

/// Whether \p Call has seen \p Number as text, before it is parsed.
static bool seesText(const CallRecord &Call, const Origin &Number) {
  Term Text = parsedBy(Number.Call);
  return Text && Call.Time < Number.Call->Time &&
         Text->traits() & trait::State && is_contained(Call.Arguments, Text);
}

bool refute::isGivenSourceOf(Trace &Run, const CallRecord &Call,
                             const Origin &Value) {
  return seesText(Call, Value) || touchesStream(Run, Call, Value);
}

/// The text from which \p Number is parsed through a pointer to the parser, as
/// in `std::stoi`; null if that is not how it comes about.
static Term parsedString(const Origin &Number) {
  return Number.Call && Number.Call->Call->isIndirectCall()
             ? parsedBy(Number.Call)
             : nullptr;
}

/// A replay spells a number without regard to the string that holds the text.
/// So nothing may have looked at that string.
bool refute::parsesInspectedString(Trace &Run, const Reliance &Needs) {
  return any_of(Needs.Causes, [&](Term Number) {
    Term Text = parsedString(Run.Variables[Number]);
    if (!Text)
      return false;
    if (!Run.Variables.is(Text, Origin::Memory))
      return true;
    Term String = Run.Variables[Text].Where.Base;
    auto IsPart = [&](Term V) {
      Term Base = Run.Variables[V].Where.Base;
      return V != Text && Base && (Base == String || Base == Text);
    };
    return any_of(Needs.Tests,
                  [&](auto &T) { return any_of(T.Variables, IsPart); });
  });
}

/// Whether \p Run reads on from a stream after some stream has ended.
static bool readsPastEnd(const ReplayResult &Run) {
  bool HasEnded = false;
  for (const ExternalCall &Made : Run.External) {
    if (!Made.Callee ||
        !builtinHas(Made.Callee->getName(), Primitive::FromStream))
      continue;
    std::optional<int64_t> Length = lengthRead(Made, Run.Inputs);
    bool Ends = Length && *Length < 0;
    if (std::exchange(HasEnded, Ends) && !Ends)
      return true;
  }
  return false;
}

bool refute::presumesOnLibraryObject(const Counterexample &C) {
  if (readsPastEnd(C.Failing))
    return true;
  SmallPtrSet<const CallBase *, 8> Settled;
  for (const ExternalCall &Made : C.Failing.External)
    if (Made.IsSettled)
      Settled.insert(Made.Call);
  auto IsSettled = [&](const CallBase *Call) { return Settled.contains(Call); };
  return (C.HasHiddenNeeds && !Settled.empty()) ||
         any_of(C.AssumedHarmless, IsSettled) ||
         any_of(C.Failing.Inputs, [&](const Input &In) {
           return (In.Steers || In.Causes) &&
                  IsSettled(rootOf(In, C.Failing.Inputs).Call);
         });
}

//===- Facts.cpp - What a witness says, in words --------------------------===//

#include "Facts.h"
#include "refute/Basic/Diagnostics.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace refute;

/// More than this in one line is no longer read.
static constexpr size_t MaxItems = 8;

static std::string shortened(ArrayRef<std::string> Items, StringRef Between) {
  std::string Text = join(Items.take_front(MaxItems), Between);
  return Items.size() > MaxItems ? (Text + Between + diag::Unnamed).str()
                                 : Text;
}

std::string refute::enumeration(ArrayRef<std::string> Items) {
  if (Items.size() < 2)
    return join(Items, "");
  return message(diag::Both, shortened(Items.drop_back(), ", "), Items.back());
}

Wording::Wording(Program &P, const Function &Entry, ArrayRef<Input> Inputs)
    : P(P), Entry(Entry), Inputs(Inputs),
      Values(InputNames(P, Entry, Inputs).values()) {}

StringRef Wording::null(const Function &F) {
  return F.getName().starts_with("_Z") ? "nullptr" : "NULL";
}

std::string Wording::spell(const NamedValue &V) const {
  if (V.isValidPointer())
    return diag::ValidPointer;
  bool IsPointer = V.From->IsPointer ||
                   (V.Where.Type && V.Where.Type->Kind == SourceType::Pointer);
  return IsPointer && V.Value.isZero() ? null(Entry).str()
                                       : spellNumber(V.Value, V.Where.Type);
}

std::string Wording::equation(const NamedValue &V) const {
  const Input &In = *V.From;
  if (In.SameObject >= 0)
    return In.Distance ? message(diag::LiesAfter, V.Where.Name, In.Distance,
                                 V.SameObject)
                       : message(diag::Equals, V.Where.Name, V.SameObject);
  if (In.IsLength)
    return V.Where.Name.empty() && In.Call
               ? message(diag::ReadsText, calleeName(P, *In.Call),
                         In.Value.getZExtValue())
               : message(diag::Equals, V.Where.Name, In.Value.getZExtValue());
  if (In.Kind == Input::Output && readsString(*In.Call))
    return message(diag::ReadsCharacter, memberOf(*In.Call), spell(V),
                   In.Offset);
  if (In.Kind == Input::Device)
    return message(diag::Equals, V.Where.Name,
                   toString(V.Value, 10, /*Signed=*/false));
  if (In.Kind == Input::Output && !V.Where.Name.empty())
    return message(diag::Sets, calleeName(P, *In.Call), V.Where.Name, spell(V));
  if (In.Kind == Input::Output)
    return message(diag::Stores, calleeName(P, *In.Call), spell(V), In.Offset,
                   In.ArgNo + 1);
  if (V.isValidPointer())
    return message(diag::Differs, V.Where.Name, null(Entry));
  return message(diag::Equals, V.Where.Name, spell(V));
}

/// What one call returns each time: `'next' returns 1 (3 times), then 0`.
std::string Wording::results(ArrayRef<const NamedValue *> Sequence) const {
  const Input &First = *Sequence.front()->From;
  if (readsString(*First.Call))
    return message(
        diag::ReadsStrings, memberOf(*First.Call),
        shortened(map_to_vector(Sequence,
                                [](const NamedValue *V) {
                                  return V->Value.isNegative()
                                             ? diag::EndOfStream
                                             : counted(V->Value.getZExtValue(),
                                                       diag::Character);
                                }),
                  diag::Then));
  SmallVector<std::string> Runs;
  while (!Sequence.empty()) {
    std::string Spelled = spell(*Sequence.front());
    size_t Count = Sequence
                       .take_while([&](const NamedValue *V) {
                         return spell(*V) == Spelled;
                       })
                       .size();
    Runs.push_back(Count == 1 ? Spelled : message(diag::Times, Spelled, Count));
    Sequence = Sequence.drop_front(Count);
  }
  std::string Callee =
      First.Callee ? message(diag::Quoted,
                             P.host(*First.Callee).function(*First.Callee).Name)
                   : diag::IndirectCall;
  auto LineOf = [&](const Input &In) {
    return P.host(*In.Call).site(*In.Call, Check::Bounds).Span.Caret.Line;
  };
  if (any_of(Inputs, [&](const Input &Other) {
        return Other.Kind == Input::Result && Other.Callee == First.Callee &&
               Other.Call != First.Call && LineOf(Other) != LineOf(First);
      }))
    Callee = message(diag::AtLine, Callee, LineOf(First));
  if (!First.IsPointer && First.Call->getType()->isPointerTy())
    return First.Value.isNegative()
               ? message(diag::FindsNothing, Callee)
               : message(diag::FindsAt, Callee, First.Value.getZExtValue());
  return message(First.Occurrence ? diag::EventuallyReturns : diag::Returns,
                 Callee, shortened(Runs, diag::Then));
}

/// Whether the memory \p In, called \p Name, is a matter between the compiler
/// and the standard library, such as the locale of a stream.
static bool isInsideLibrary(StringRef Name, const Input &In,
                            ArrayRef<Input> Inputs) {
  const Input *Root = &rootOf(In, Inputs);
  const GlobalValue *Owner = Root->Global;
  if (Root->Call)
    Owner = Program::callee(*Root->Call);
  return Owner && Name != "errno" &&
         any_of(std::array{"__", "_ZGV", "_ZTV", "_ZSt", "_ZNS", "_ZNKS"},
                [&](StringRef Prefix) {
                  return Owner->getName().starts_with(Prefix);
                });
}

/// Whether every reader takes \p V for granted, or it is the compiler's own.
static bool goesWithoutSaying(const NamedValue &V, ArrayRef<Input> Inputs) {
  const Input &In = *V.From;
  if (In.Container || (In.Kind == Input::Result &&
                       !memberOf(*In.Call).empty() && !readsString(*In.Call)))
    return true;
  if (In.Kind == Input::Memory)
    return isInsideLibrary(V.Where.Name, In, Inputs) ||
           (V.isValidPointer() && V.Where.Type &&
            V.Where.Type->Kind == SourceType::Reference);
  // That a file opens says all there is to say of its stream.
  if (In.Kind == Input::Output && !In.IsOutside &&
      isInsideLibrary(V.Where.Name, In, Inputs))
    return true;
  const Function *Callee =
      In.Kind == Input::Result ? Program::callee(*In.Call) : nullptr;
  if (Callee && Callee->getName().starts_with("__cxa_"))
    return true;
  if (!V.isValidPointer())
    return false;
  return In.Kind == Input::Argument ||
         (V.Where.Type && V.Where.Type->Kind == SourceType::Reference);
}

const HiddenFlag *Wording::flagOf(const NamedValue &V) const {
  return V.From->Kind == Input::Argument
             ? P.host(Entry).function(Entry).flag(V.From->ArgNo)
             : nullptr;
}

bool Wording::isVoid(const SourceParameter *Parameter) const {
  return Parameter && any_of(Values, [&](const NamedValue &V) {
           const HiddenFlag *Flag = flagOf(V);
           return Flag && Flag->Voids == Parameter->Name && !V.Value.isZero();
         });
}

/// How many of \p Values, from the first on, are adjacent elements of an array
/// that only steer, and that are equal.
static size_t equalElements(ArrayRef<NamedValue> Values) {
  const Input &First = *Values.front().From;
  int64_t Offset = First.Offset;
  return Values
      .take_while([&](const NamedValue &V) {
        const Input &In = *V.From;
        int64_t Next = Offset + V.Value.getBitWidth() / 8;
        return In.Kind == Input::Memory && In.Global == First.Global &&
               In.Parent == First.Parent && V.Steers && !V.Causes &&
               StringRef(V.Where.Name).ends_with("]") &&
               In.Offset == std::exchange(Offset, Next) &&
               APInt::isSameValue(V.Value, Values.front().Value);
      })
      .size();
}

std::vector<Fact> Wording::facts() const {
  constexpr size_t MinStretch = 5;
  std::vector<Fact> Facts;
  using CallAndRole = std::pair<const CallBase *, unsigned>;
  MapVector<CallAndRole, SmallVector<const NamedValue *>> Results;
  for (ArrayRef<NamedValue> Left = Values; !Left.empty();) {
    const NamedValue &V = Left.front();
    size_t Stretch = equalElements(Left);
    if (Stretch >= MinStretch) {
      Facts.push_back({message(diag::AllEqual, V.Where.Name,
                               Left[Stretch - 1].Where.Name, spell(V)),
                       nullptr, false});
      Left = Left.drop_front(Stretch);
      continue;
    }
    Left = Left.drop_front();
    if (V.From->SameObject >= 0) {
      Facts.push_back({equation(V), nullptr, false});
      continue;
    }
    if (!(V.Steers || V.Causes) || goesWithoutSaying(V, Inputs) ||
        isInStream(P, Entry, *V.From, Inputs) || isVoid(V.Parameter))
      continue;
    if (const HiddenFlag *Flag = flagOf(V)) {
      if (!V.Value.isZero())
        Facts.push_back({Flag->Meaning, nullptr, true});
      continue;
    }
    const Input &In = *V.From;
    bool IsArgument = In.Kind == Input::Argument ||
                      (V.Parameter && V.Parameter->IsIndirect) ||
                      (isOfContainerArgument(Entry, In, Inputs) &&
                       !StringRef(V.Where.Name).ends_with("]"));
    if (In.Kind == Input::Result && StringRef(V.Where.Name).ends_with("()"))
      Results[{In.Call, V.Causes}].push_back(&V);
    else
      Facts.push_back({equation(V), In.Named.Call, IsArgument || V.Causes});
  }
  for (const auto &[Key, Sequence] : Results)
    Facts.push_back({results(Sequence), Key.first, Key.second != 0});
  return Facts;
}

std::vector<std::string> Wording::meanings() const {
  std::vector<std::string> Texts(Inputs.size());
  for (const NamedValue &V : Values) {
    std::string &Text = Texts[V.From - Inputs.data()];
    if (V.From->Kind == Input::Memory)
      Text += (Text.empty() ? "" : ", ") + equation(V);
  }
  return Texts;
}

std::string Wording::argument(const SourceParameter &Parameter) const {
  if (isVoid(&Parameter))
    return diag::NoValue;
  SmallVector<std::string> Fields;
  for (const NamedValue &V : Values) {
    bool IsIrrelevant = V.From->IsPointer && !V.Steers && !V.Causes;
    if (V.Parameter != &Parameter || isInStream(P, Entry, *V.From, Inputs) ||
        V.isValidPointer() || IsIrrelevant)
      continue;
    StringRef Field = V.Where.Name;
    if (!Field.consume_front(Parameter.Name))
      continue;
    if (Field.empty())
      return spell(V);
    if (V.Steers || V.Causes || Parameter.Type->Kind != SourceType::Reference)
      Fields.push_back(message(diag::Equals, Field, spell(V)));
  }
  return Fields.empty() ? "_" : "{" + shortened(Fields, ", ") + "}";
}

std::string Wording::call() const {
  const SourceFunction &Source = P.host(Entry).function(Entry);
  SmallVector<std::string> Arguments;
  for (const SourceParameter &Parameter : Source.Parameters)
    if (Parameter.Name != "this")
      Arguments.push_back(
          message(diag::Equals, Parameter.Name, argument(Parameter)));
  return Source.Name + "(" + join(Arguments, ", ") + ")";
}

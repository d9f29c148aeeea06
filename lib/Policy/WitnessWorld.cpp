//===- WitnessWorld.cpp - The world in which a witness runs ---------------===//

#include "refute/Policy/WitnessWorld.h"
#include "refute/Replay/Counterexample.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

/// The traits of the variables of \p Run that are the same in every world.
static uint16_t plainTraits(Trace &Run) {
  // A pointer from outside, as `getenv` gives, has to be placed like any other.
  bool HasPointer = any_of(Run.Calls, [&](const CallRecord &Call) {
    return Call.Chosen && Call.Chosen->traits() & trait::Outside &&
           Run.Variables[Call.Chosen].IsPointer;
  });
  return trait::Argument | trait::Looped | trait::Opaque |
         (HasPointer ? 0 : trait::Outside);
}

WitnessWorld::WitnessWorld(Trace &Run, Program &P, Term Failing)
    : Run(Run), P(P), Failing(Failing),
      Settled(Run.Arena, [this, Plain = plainTraits(Run)](Term T) -> Term {
        if (T->isVariable())
          return settle(T);
        return T->traits() & ~Plain || this->Run.Heap.hasContainers() ? nullptr
                                                                      : T;
      }) {}

/// The upper half of an address numbers the object.
Term WitnessWorld::address(Term Pointer) {
  Placed.push_back(Pointer);
  unsigned Width = Pointer->width();
  return Run.Arena.constant(
      APInt(Width, Placed.size(), false, /*implicitTrunc=*/true) << Width / 2);
}

Term WitnessWorld::settle(Term Variable) {
  const Origin &From = Run.Variables[Variable];
  switch (From.Kind) {
  case Origin::Changed: {
    // One usual value may lead to the next without end.
    constexpr unsigned MaxNesting = 64;
    if (Nesting == MaxNesting)
      return Variable;
    SaveAndRestore Deeper(Nesting, Nesting + 1);
    return Settled(Run.Heap.usualValue(Variable));
  }
  case Origin::Object:
    return address(Variable);
  case Origin::Mishap:
    return Run.Arena.truth(Variable == Failing);
  case Origin::Device:
  case Origin::Iteration:
  case Origin::Opaque:
    return Variable;
  case Origin::Memory:
    if (Term Initial = Run.initialValue(Variable))
      return Settled(Initial);
    // No string has a zero among its characters.
    if (Term Characters = Run.Heap.charactersAt(From.Where))
      return Settled(Characters);
    // The standard streams have not failed.
    if (!From.IsPointer && Run.Variables.is(From.Where.Base, Origin::Object) &&
        isStandardStream(*Run.Variables[From.Where.Base].Source))
      return Run.Arena.constant(Variable->width(), 0);
    [[fallthrough]];
  default:
    if (!From.IsPointer)
      return Variable;
    // A list or a map has one node at most.
    if (From.Where.Field && From.Where.Field->Role == ContainerField::Link)
      return Run.Arena.constant(Variable->width(), 0);
    if (!Variable->domain().isFullSet() || From.Where.Field)
      return address(Variable);
    Term IsNull = Run.Variables.create(1, Variable->traits(), {});
    Pointers[IsNull] = Variable;
    return Run.Arena.ite(IsNull, Run.Arena.constant(Variable->width(), 0),
                         address(Variable));
  }
}

class WitnessWorld::ScriptBuilder {
public:
  ScriptBuilder(WitnessWorld &World, Evaluator &ValueOf)
      : World(World), Run(World.Run), ValueOf(ValueOf) {}

  /// The number of the input for \p Variable, or -1 if none can set it.
  int add(Term Variable, unsigned Depth = 0);

  Script Result;

private:
  APInt valueOf(Term T) { return ValueOf(World(T)); }
  APInt addressOf(const Location &Where) {
    return valueOf(Where.Base) + valueOf(Where.Offset);
  }
  bool locate(const Location &Where, Input &In, unsigned Depth);
  bool identify(const CallRecord &Call, Input &In);
  int append(Input In, Term Variable);

  WitnessWorld &World;
  Trace &Run;
  Evaluator &ValueOf;
  DenseMap<Term, int> Numbers;
};

bool WitnessWorld::ScriptBuilder::locate(const Location &Where, Input &In,
                                         unsigned Depth) {
  APInt Address = addressOf(Where);
  unsigned Half = Address.getBitWidth() / 2;
  In.Offset = Address.trunc(Half).getSExtValue();
  uint64_t Number = (Address - Address.trunc(Half).sext(Address.getBitWidth()))
                        .lshr(Half)
                        .getLimitedValue();
  if (Number - 1 >= World.Placed.size())
    return false;
  Term Base = World.Placed[Number - 1];
  if (Run.Variables.is(Base, Origin::Object))
    return In.Global = dyn_cast<GlobalVariable>(Run.Variables[Base].Source);
  return (In.Parent = add(Base, Depth + 1)) >= 0;
}

/// Whether \p Call takes place, and is up to the inputs.
bool WitnessWorld::ScriptBuilder::identify(const CallRecord &Call, Input &In) {
  auto Happens = [&](const CallRecord &C) {
    return valueOf(C.Reached->Condition).isOne();
  };
  In.Call = Call.Call;
  In.Occurrence = count_if(Run.Calls, [&](const CallRecord &Earlier) {
    return Earlier.Call == Call.Call && Earlier.Time < Call.Time &&
           Happens(Earlier);
  });
  return !Call.Known && Happens(Call);
}

int WitnessWorld::ScriptBuilder::append(Input In, Term Variable) {
  In.IsPointer = Run.Variables[Variable].IsPointer;
  In.IsLength = Run.Variables[Variable].Where.isLength();
  In.Value = valueOf(Variable);
  Result.Inputs.push_back(std::move(In));
  Result.Variables.push_back(Variable);
  return static_cast<int>(Result.Inputs.size()) - 1;
}

int WitnessWorld::ScriptBuilder::add(Term Variable, unsigned Depth) {
  constexpr unsigned MaxDepth = 32;
  if (!Numbers.try_emplace(Variable, -1).second || Depth > MaxDepth)
    return Numbers[Variable];
  const Origin &From = Run.Variables[Variable];
  Input In;
  int Number = -1;
  if (From.Kind == Origin::Argument) {
    In.ArgNo = cast<Argument>(From.Source)->getArgNo();
    for (const BufferArgument &Buffer : Run.Buffers)
      if (Buffer.ArgNo == In.ArgNo)
        In.Buffer = Buffer;
    Number = append(In, Variable);
  } else if (From.Kind == Origin::Memory && locate(From.Where, In, Depth)) {
    In.Kind = Input::Memory;
    Number = append(In, Variable);
  } else if (From.Kind == Origin::Output && identify(*From.Call, In)) {
    In.Kind = Input::Output;
    In.ArgNo = From.ArgNo;
    if (const MemoryNode *Write = From.Node)
      In.Offset =
          (valueOf(From.Where.Offset) - valueOf(Write->Offset)).getSExtValue();
    Number = append(In, Variable);
  } else if (From.Kind == Origin::Mishap && identify(*From.Call, In)) {
    In.Kind = Input::Result;
    Number = append(In, Variable);
    Result.Inputs.back().IsPointer = true;
    Result.Inputs.back().Value = APInt::getZero(From.Call->Block->width());
  } else if (From.Kind == Origin::Device) {
    In.Kind = Input::Device;
    In.Load = cast<LoadInst>(From.Source);
    In.Occurrence = count_if(Run.DeviceReads, [&](const DeviceRead &Earlier) {
      return Run.Variables[Earlier.Value].Source == From.Source &&
             Earlier.Value->birth() < Variable->birth() &&
             valueOf(Earlier.Reached->Condition).isOne();
    });
    Number = append(In, Variable);
  } else if (From.Kind == Origin::Result) {
    In.Kind = Input::Result;
    // Calls of a function without effects share their result.
    for (const CallRecord &Call : reverse(Run.Calls))
      if (Call.Chosen == Variable && identify(Call, In))
        Number = append(In, Variable);
  }
  return Numbers[Variable] = Number;
}

WitnessWorld::Script WitnessWorld::script(ArrayRef<Term> Variables,
                                          Evaluator &ValueOf) {
  ScriptBuilder Inputs(*this, ValueOf);
  for (Term Argument : Run.root().Arguments)
    Inputs.add(Argument);
  for (Term Variable : Variables)
    Inputs.add(original(Variable));
  if (Failing)
    Inputs.add(Failing);
  return std::move(Inputs.Result);
}

static ShrinkTarget::ReadingType readingOf(const SourceType *Type) {
  if (Type && Type->Kind == SourceType::Float)
    return ShrinkTarget::Float;
  return !Type || Type->IsSigned ? ShrinkTarget::Signed
                                 : ShrinkTarget::Unsigned;
}

SmallVector<ShrinkTarget> WitnessWorld::shrinkTargets(ArrayRef<Term> Variables,
                                                      Evaluator &ValueOf) {
  SmallVector<ShrinkTarget> Targets;
  const Function &F = *Run.root().Function;
  for (const HiddenFlag &Flag : P.host(F).function(F).Flags)
    if (Term Value = Run.root().Arguments[Flag.ArgNo];
        is_contained(Variables, Value))
      Targets.push_back({Value, ShrinkTarget::Unsigned});
  for (Term Variable : Variables)
    if (Pointers.contains(Variable))
      Targets.push_back({Variable, ShrinkTarget::Unsigned});

  Script Draft = script(Variables, ValueOf);
  for (auto [Index, Variable] : enumerate(Draft.Variables)) {
    if (!is_contained(Variables, Variable))
      continue;
    if (Draft.Inputs[Index].IsLength) {
      Targets.push_back({Variable, ShrinkTarget::Unsigned});
      continue;
    }
    const SourceType *Type = sourceTypeOf(P, F, Draft.Inputs, Index);
    // A small struct arrives as one word.
    unsigned Width = Variable->width(), Step = Width;
    if (Type && Type->Bits && Width % Type->Bits == 0)
      Step = Type->Bits;
    for (unsigned Low = 0; Low != Width; Low += Step)
      Targets.push_back(
          {Run.Arena.extract(Variable, Low, Step), readingOf(Type)});
  }
  return Targets;
}

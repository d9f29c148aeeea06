//===- Checks.cpp - Choices, and how a run ends ---------------------------===//

#include "Loader.h"
#include "refute/Machine/Machine.h"

using namespace llvm;
using namespace refute;
using namespace refute::machine;

/// How many times in a row a branch, and any other choice, is recorded.
static constexpr unsigned DenseBranches = 200, DenseChoices = 4;

/// An access this close to address zero goes through a null pointer.
static constexpr uint64_t NullPages = 1 << 20;

void Machine::stop(Ending How) {
  if (isRunning())
    End = How;
}

void Machine::abandon(StringRef Why) {
  if (isRunning())
    Obstacle = Why;
  stop(Ending::Abandoned);
}

PlaceId Machine::place() const {
  if (Frames.empty())
    return 1;
  const Frame &Top = Frames.back();
  return wayFrom(Top.Code->Place, uint64_t(Top.At - Top.Code->Steps.data() + 1)
                                      << 32);
}

/// How many frames there are up to the last that is not the runtime's.
size_t Machine::userDepth() const {
  size_t Depth = Frames.size();
  while (Depth && Frames[Depth - 1].Code->InRuntime)
    --Depth;
  return Depth;
}

const Instruction *Machine::userInstruction() const {
  size_t Depth = userDepth();
  if (!Depth)
    return nullptr;
  const Frame &User = Frames[Depth - 1];
  return User.Code->Origins[User.At - User.Code->Steps.data()].At;
}

CallChain Machine::userCalls() const {
  CallChain Calls;
  for (const Frame &F :
       ArrayRef(Frames).take_front(std::max<size_t>(userDepth(), 1) - 1))
    if (!F.Code->InRuntime)
      Calls.push_back(F.Code->Calls[F.At->B].Call);
  return Calls;
}

bool Machine::decide(Word Condition, PlaceId Then, PlaceId Else,
                     uint32_t Context) {
  if (!Condition.Bits)
    std::swap(Then, Else);
  if (Condition.Node && use(Condition))
    if (std::optional<uint32_t> Number =
            Path.admit(forkOf(Then, Else), Context, DenseBranches))
      Path.add({Choice::Branch, Condition.Node, Condition.Node, Then, Else,
                Context, *Number},
               Values);
  if (isRunning())
    take(Then, Context);
  return Condition.Bits;
}

Choice *Machine::choose(Choice::KindType Kind, Word Subject) {
  if (!Values.dependsOnInput(Subject) || !Values.isDefined(Subject))
    return nullptr;
  PlaceId Here = wayFrom(place(), Kind);
  // Seeks, allocations and copies mostly lie deep in wrappers.
  uint32_t Context =
      is_contained({Choice::Position, Choice::Allocation, Choice::Text}, Kind)
          ? wholeContext()
          : context();
  std::optional<uint32_t> Number = Path.admit(
      Here, Context, Kind == Choice::Switch ? DenseBranches : DenseChoices);
  if (!Number)
    return nullptr;
  Path.add({Kind, Subject.Node, 0, Here, 0, Context, *Number}, Values);
  return &Path.Choices.back();
}

/// Ends the run with a fault at the user's instruction, for the caller to fill
/// in. Null if the run has ended otherwise.
Fault *Machine::fail(Obligation::ShapeType Shape, Check Kind) {
  const Instruction *At = userInstruction();
  if (!At)
    abandon("runtime");
  if (!isRunning())
    return nullptr;
  End = Ending::Failed;
  Failure = {};
  Failure.Calls = userCalls();
  Failure.Context = Frames[userDepth() - 1].Context;
  Failure.Unmet = {.Shape = Shape, .Kind = Kind, .At = At, .Site = At};
  for (const Obligation &O :
       program().census(*At->getFunction()).in(*At->getParent()))
    if (O.At == At && O.Shape == Shape && !O.IsOnArgument && !O.IsOnResult)
      Failure.Unmet = O;
  return &Failure;
}

bool Machine::use(Word Value) {
  if (Values.isDefined(Value))
    return true;
  if (Values[Value.Node].IsUnset && userDepth() == Frames.size())
    if (Fault *Found = fail(Obligation::Use, Check::Uninit))
      Found->Misused.Kind = Misuse::NeverSet;
  abandon(Frames.empty() ? "undefined value"
                         : Frames.back().Code->Source->getName());
  return false;
}

void Machine::require(const Step &S, Word Holds, Word Operand) {
  if (!use(Holds))
    return;
  if (Choice *Made = choose(Choice::Check, Holds))
    Made->Constraint = Holds.Node;
  const Routine &Code = *Frames.back().Code;
  const Obligation &O = *Code.Origins[&S - Code.Steps.data()].Checked;
  Fault *Found = Holds.Bits ? nullptr : fail(O.Shape, O.Kind);
  if (!Found)
    return;
  Found->Unmet = O;
  Found->Operand = Operand.Bits;
  Found->Outside.Size = Frames.back().Registers[S.C].Bits;
  Found->Causes = {Holds.Node};
  // An assert fails by the branch that leads to its handler.
  if (O.Shape == Obligation::Assertion && !Path.Choices.empty() &&
      Path.Choices.back().Place == Path.LastWay)
    Found->Causes = {Path.Choices.back().Subject};
}

/// Whether \p O is the program's own, and not the runtime's or the search's.
bool Machine::hasRealSize(const Object &O) const {
  if (isa_and_present<GlobalValue>(O.Maker))
    return O.Size &&
           Symbols->Modules.contains(cast<GlobalValue>(O.Maker)->getParent());
  const auto *Made = dyn_cast_or_null<Instruction>(O.Maker);
  return Made ? Symbols->Modules.contains(Made->getModule())
              : O.Maker != nullptr;
}

/// Ends the run at an access that \p O, which may be null, does not allow.
void Machine::failAccess(const Object *O, Word Address, Word Length) {
  Fault *Found = nullptr;
  if (Address.Bits < NullPages) {
    Found = fail(Obligation::Dereference, Check::Null);
  } else if (!O || !AddressSpace::isSameObject(O->Base, Address.Bits) ||
             !hasRealSize(*O)) {
    const auto *Symbol = O ? dyn_cast_or_null<GlobalValue>(O->Maker) : nullptr;
    abandon(Symbol ? Symbol->getName() : "unknown memory");
  } else if (!O->IsLive) {
    if ((Found = fail(Obligation::Liveness, Check::Lifetime)))
      Found->Misused = {Misuse::Ended, O->Maker, O->EndedAt};
  } else if ((Found = fail(Obligation::Access, Check::Bounds))) {
    Found->Operand = O->offsetOf(Address.Bits);
    Found->Outside = {O->Maker, /*IsMember=*/false, O->Size, Length.Bits};
    Found->Causes = {Length.Node, O->SizeNode};
  }
  if (Found)
    Found->Causes.push_back(Address.Node);
}

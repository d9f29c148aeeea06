//===- Operation.cpp - What one call does to the state --------------------===//

#include "Operation.h"
#include "refute/Basic/Limits.h"
#include "refute/Symbolic/ValueEncoder.h"

using namespace llvm;
using namespace refute;

std::optional<Slot> refute::slotOf(Trace &Run, CellIndex &Index, bool HasObject,
                                   Term Variable) {
  if (!Run.Variables.is(Variable, Origin::Memory))
    return std::nullopt;
  const Location &Where = Run.Variables[Variable].Where;
  if (Where.isLength() || Where.Bits > 64 || !Where.Offset->isConstant())
    return std::nullopt;
  Slot Found = {nullptr, Where.Offset->value().getLimitedValue(), Where.Bits,
                Where.IsPointer ? Slot::IsNull : Slot::Number, Where.Field};
  if (HasObject)
    return Where.Base == Run.root().Arguments.front() ? std::optional(Found)
                                                      : std::nullopt;
  if (Run.Variables.is(Where.Base, Origin::Object))
    Found.Variable = dyn_cast<GlobalVariable>(Run.Variables[Where.Base].Source);
  return Found.Variable && Index.at(*Found.Variable, Found.Offset, Found.Bits)
             ? std::optional(Found)
             : std::nullopt;
}

bool Operation::isCallable(Program &P, const Function &F) {
  auto IsNumber = [](const SourceType &Type) {
    return is_contained({SourceType::Bool, SourceType::Integer,
                         SourceType::Enum, SourceType::Float},
                        Type.Kind) &&
           Type.Bits <= 64;
  };
  MemberMark Mark = memberMark(F);
  if (Mark.Of && Mark.Kind == MemberKind::DefaultConstructor)
    return true;
  ArrayRef<SourceParameter> Parameters = P.host().function(F).Parameters;
  if (F.isVarArg() || Parameters.size() != F.arg_size())
    return false;
  return all_of(Parameters.drop_front(Mark.Of ? 1 : 0),
                [&](const SourceParameter &Parameter) {
                  const SourceType &Type = *Parameter.Type,
                                   *Target = Type.Element;
                  if (Parameter.Pieces.size() != 1 || Parameter.IsIndirect)
                    return false;
                  if (Type.Kind != SourceType::Pointer &&
                      Type.Kind != SourceType::Reference)
                    return IsNumber(Type);
                  return Target ? IsNumber(*Target) ||
                                      StringRef(Target->Name).ends_with("void")
                                : StringRef(Type.Name).ends_with("void *");
                });
}

static Strategy strategy() {
  constexpr unsigned Iterations = 4;
  Strategy How = {.Enters =
                      [](Trace &, const CallRecord &Call) {
                        return Call.Known->Cost <= limit::OperationCost;
                      },
                  .CalleeWork = limit::OperationCost,
                  .KnowsBuffers = false};
  return How.unroll(Iterations);
}

static uint64_t runWork(Budget &Work) {
  return std::min(Work.left(), 20 * limit::OperationCost);
}

Operation::Operation(SummaryCache &Summaries, CellIndex &Index,
                     const Function &F, Budget &Work)
    : Index(Index), HasObject(memberMark(F).Of),
      E(Summaries, F, strategy(), runWork(Work), runWork(Work)),
      World(E.Run, Summaries.program()),
      Usual(E.Run.Arena, [this](Term T) -> Term {
        if (!T->isVariable())
          return nullptr;
        return E.Run.Variables.is(T, Origin::Changed) ? E.Run.Heap.usualValue(T)
                                                      : T;
      }) {
  Work.spend(runWork(Work) - E.Run.Work.left());
  Sites = E.Run.Sites;
  addAccesses();
  findHazards();
}

std::optional<Slot> Operation::slotOf(Term Variable) {
  for (auto &[S, Ghost] : Ghosts)
    if (Ghost == Variable)
      return S;
  return refute::slotOf(E.Run, Index, HasObject, World.original(Variable));
}

Term Operation::read(MemoryState M, const Slot &S) {
  Term Base = S.Variable ? ValueEncoder(E.Run).constant(*S.Variable)
                         : E.Run.root().Arguments.front();
  return E.Run.Heap.read(
      M, {Base, arena().constant(Base->width(), static_cast<int64_t>(S.Offset)),
          S.Bits, S.Kind == Slot::IsNull || S.Kind == Slot::Extent, S.Field});
}

Term Operation::before(const Slot &S) {
  if (S.Kind == Slot::Number || S.Kind == Slot::IsNull) {
    Term Value = World(read(nullptr, S));
    return S.Kind == Slot::Number ? Value : arena().isZero(Value);
  }
  for (auto &[Known, Ghost] : Ghosts)
    if (Known == S)
      return Ghost;
  return Ghosts
      .emplace_back(S,
                    E.Run.Variables.opaque(S.Kind == Slot::Extent ? S.Bits : 1))
      .second;
}

/// All ones if it is not known.
Term Operation::extentOf(Term Pointer) {
  Term Extent = arena().constant(Pointer->width(), -1);
  for (const PointerTarget &T : E.Run.Heap.targets(Usual(Pointer))) {
    const MemoryObject *Object = E.Run.Heap.objectAt(T.Base);
    std::optional<Slot> Held = slotOf(T.Base);
    Term Size = Held     ? before(Held->as(Slot::Extent))
                : Object ? Object->Size
                         : nullptr;
    if (Size && Size->width() == Extent->width() && T.Offset->isZero())
      Extent = arena().ite(T.Guard, Size, Extent);
  }
  return Extent;
}

/// To choose a constant by an argument is to compute it.
Term Operation::isComputed(Term Value, const Slot &S, bool IsChosen,
                           unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  if (Value->op() == Op::Ite && Depth != MaxDepth) {
    Term Test = Value->operand(0);
    Term Same = before(S.as(Slot::Number));
    // A test that only decides whether anything is stored chooses nothing.
    IsChosen |= Test->traits() & trait::Argument &&
                !is_contained(Value->operands(), Same);
    return arena().ite(Test,
                       isComputed(Value->operand(1), S, IsChosen, Depth + 1),
                       isComputed(Value->operand(2), S, IsChosen, Depth + 1));
  }
  if (Value == before(S.as(Slot::Number)))
    return before(S);
  if (Value->isConstant())
    return arena().truth(IsChosen);
  return arena().truth(!(Value->traits() & (trait::Unknown | trait::Opaque)));
}

Term Operation::after(const Slot &S) {
  if (!E.Run.root().Returned)
    return before(S);
  Term Value = read(E.Run.root().Left, S);
  if (S.Kind == Slot::Extent)
    return World(extentOf(Value));
  Value = World(Value);
  if (S.Kind == Slot::IsComputed)
    return isComputed(Value, S, /*IsChosen=*/false, 0);
  return S.Kind == Slot::Number ? Value : arena().isZero(Value);
}

void Operation::addAccesses() {
  TermArena &Arena = arena();
  for (const UnsizedAccess &A : E.Run.UnsizedAccesses) {
    std::optional<Slot> Held = slotOf(Usual(A.Target.Base));
    if (!Held || Held->Kind != Slot::IsNull || Held->Field)
      continue;
    Hazards.emplace(
        A.Time, Arena.makeAnd(
                    World(Arena.makeAnd(A.Reached->Condition, A.Target.Guard)),
                    before(*Held)));
    if (!A.Length || A.Length->width() != Held->Bits)
      continue;
    Term Outside = overruns(Arena, before(Held->as(Slot::Extent)),
                            A.Target.Offset, A.Length);
    Term Cause = A.Length->isConstant() ? A.Target.Offset
                                        : Arena.add(A.Target.Offset, A.Length);
    Sites.push_back({{A.In, A.Reached, A.Time + 1},
                     A.Obligation,
                     Arena.makeAnd(A.Target.Guard, Outside),
                     Cause,
                     nullptr});
  }
}

/// An overflow is left to the replay, or every sum would be a part of the
/// state.
void Operation::findHazards() {
  TermArena &Arena = arena();
  auto Add = [&](const Event &When, Term Fails) {
    Hazards.emplace(When.Time,
                    World(Arena.makeAnd(When.Reached->Condition, Fails)));
  };
  for (const Site &S : Sites)
    if (!S.Obligation->IsSilent &&
        !is_contained({Obligation::Arithmetic, Obligation::Conversion,
                       Obligation::FloatDivisor},
                      S.Obligation->Shape))
      Add(S, S.Fails);
  for (const Allocation &Made : E.Run.Allocations)
    if (Term Size = Made.Object->Size;
        isUIntN(Size->width(), CallSequence::BufferBytes))
      Add(Made,
          Arena.binary(Op::Ult,
                       Arena.constant(Size->width(), CallSequence::BufferBytes),
                       Size));
  // Unknown code that is shown the state may well be there to reject it.
  for (const CallRecord &Call : E.Run.Calls)
    if (Call.isUnknown() && any_of(Call.Arguments, [&](Term Given) {
          return any_of(variablesOf(World(Given)), [&](Term V) {
            std::optional<Slot> Shown = slotOf(V);
            return Shown && Shown->Kind == Slot::Number;
          });
        }))
      Add(Call, Arena.truth(true));
}

Term Operation::returns() {
  Path Returned = E.Run.root().Returned;
  return Returned ? World(Returned->Condition) : arena().truth(false);
}

Term Operation::isSafeUntil(unsigned Time) {
  Term Any = arena().truth(false);
  for (auto &[When, Happens] :
       make_range(Hazards.begin(), Hazards.lower_bound(Time)))
    Any = arena().makeOr(Any, Happens);
  return arena().makeNot(Any);
}

//===- Operation.cpp - What one call does to the state --------------------===//

#include "Operation.h"
#include "refute/Basic/Limits.h"
#include "refute/Symbolic/ConstantTables.h"
#include "refute/Symbolic/ValueEncoder.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace refute;

std::optional<Slot> refute::slotOf(Trace &Run, CellIndex &Index, bool HasObject,
                                   Term Variable) {
  if (!Run.Variables.is(Variable, Origin::Memory))
    return std::nullopt;
  const Location &Where = Run.Variables[Variable].Where;
  if (Where.isLength() || Where.Bits > 64 || !Where.Offset->isConstant() ||
      (Where.IsPointer && Where.Field))
    return std::nullopt;
  Slot Found = {nullptr, Where.Offset->value().getLimitedValue(), Where.Bits,
                Where.IsPointer ? Slot::Pointer : Slot::Number, Where.Field};
  if (HasObject)
    return Where.Base == Run.root().Arguments.front() ? std::optional(Found)
                                                      : std::nullopt;
  if (Run.Variables.is(Where.Base, Origin::Object))
    Found.Variable = dyn_cast<GlobalVariable>(Run.Variables[Where.Base].Source);
  return Found.Variable && !Index.of(*Found.Variable).empty()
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
                     AddressBook &Addresses, const Function &F, Budget &Work)
    : Index(Index), Addresses(Addresses), HasObject(memberMark(F).Of),
      E(Summaries, F, strategy(), runWork(Work), runWork(Work)),
      World(E.Run, Summaries.program()),
      Usual(E.Run.Arena,
            [this](Term T) -> Term {
              if (!T->isVariable())
                return nullptr;
              return E.Run.Variables.is(T, Origin::Changed)
                         ? E.Run.Heap.usualValue(T)
                         : T;
            }),
      Placed(E.Run.Arena,
             [this](Term T) { return T->isVariable() ? place(T) : nullptr; }) {
  Work.spend(runWork(Work) - E.Run.Work.left());
  Sites = E.Run.Sites;
  addAccesses();
  findHazards();
}

Term Operation::place(Term Variable) {
  const Origin &From = E.Run.Variables[Variable];
  auto Address = [&](const Value *Object) {
    return arena().constant(APInt(
        Variable->width(), Addresses.addressOf(Object, Variable->width())));
  };
  if (From.Kind == Origin::Object)
    return Address(From.Source);
  if (HasObject && Variable == E.Run.root().Arguments.front())
    return Address(nullptr);
  // The world of witnesses looks further, but can't give a slot's address.
  if (Term Then = Usual(Variable);
      Then != Variable && E.Run.Variables[Variable].IsPointer && Nesting < 8) {
    SaveAndRestore Deeper(Nesting, Nesting + 1);
    return Placed(Then);
  }
  std::optional<Slot> S = slotOf(Variable);
  return S && S->Kind == Slot::Pointer ? before(*S) : Variable;
}

std::optional<Slot> Operation::slotOf(Term Variable) {
  for (auto &[S, Ghost] : Ghosts)
    if (Ghost == Variable)
      return S;
  return refute::slotOf(E.Run, Index, HasObject, Variable);
}

uint64_t Operation::initialValue(const Slot &S) {
  Program &P = Index.program();
  LLVMContext &Context = function().getContext();
  const Constant *First = nullptr;
  if (S.Variable && S.Kind != Slot::History)
    First =
        constantAt(*S.Variable->getInitializer(), S.Offset,
                   S.Kind == Slot::Number
                       ? IntegerType::get(Context, S.Bits)
                       : static_cast<Type *>(PointerType::getUnqual(Context)),
                   P.layout());
  if (const auto *Number = dyn_cast_or_null<ConstantInt>(First))
    return Number->getZExtValue();
  int64_t Offset = 0;
  const auto *Target =
      First && First->getType()->isPointerTy()
          ? dyn_cast<GlobalValue>(
                GetPointerBaseWithConstantOffset(First, Offset, P.layout()))
          : nullptr;
  if (S.Kind == Slot::Extent)
    return (Target ? P.sizeOf(*Target) : std::nullopt)
        .value_or(maxUIntN(S.Bits));
  return Target ? Addresses.addressOf(Target, S.Bits) + Offset : 0;
}

Term Operation::read(MemoryState M, const Slot &S) {
  Term Base = S.Variable ? ValueEncoder(E.Run).constant(*S.Variable)
                         : E.Run.root().Arguments.front();
  return E.Run.Heap.read(
      M, {Base, arena().constant(Base->width(), static_cast<int64_t>(S.Offset)),
          S.Bits, S.IsAddress, S.Field});
}

Term Operation::before(const Slot &S) {
  if (S.Kind == Slot::Number)
    return read(nullptr, S);
  for (auto &[Known, Ghost] : Ghosts)
    if (Known == S)
      return Ghost;
  return Ghosts
      .emplace_back(
          S, E.Run.Variables.opaque(S.Kind == Slot::History ? 2 : S.Bits))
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
    if (Size && Size->width() == Extent->width())
      Extent = arena().ite(T.Guard, Size, Extent);
  }
  return Extent;
}

/// To choose a constant by an argument is to compute it.
Term Operation::historyOf(Term Value, const Slot &S, bool IsChosen,
                          unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  if (Value->op() == Op::Ite && Depth != MaxDepth) {
    Term Test = Value->operand(0);
    Term Same = before(S.value());
    // A test that only decides whether anything is stored chooses nothing.
    IsChosen |= Test->traits() & trait::Argument &&
                !is_contained(Value->operands(), Same);
    return arena().ite(Test,
                       historyOf(Value->operand(1), S, IsChosen, Depth + 1),
                       historyOf(Value->operand(2), S, IsChosen, Depth + 1));
  }
  if (Value == before(S.value()))
    return before(S);
  Slot::HistoryType How = Slot::Computed;
  if (Value->isConstant() && !IsChosen)
    How =
        memberMark(function()).constructs() ? Slot::Untouched : Slot::Constant;
  else if (Value->traits() & trait::Unknown)
    How = Slot::Untouched;
  return arena().constant(APInt(2, How));
}

Term Operation::after(const Slot &S) {
  if (!E.Run.root().Returned)
    return before(S);
  Term Value = read(E.Run.root().Left, S);
  Value = settle(S.Kind == Slot::Extent ? extentOf(Value) : Value);
  return S.Kind == Slot::History ? historyOf(Value, S, /*IsChosen=*/false, 0)
                                 : Value;
}

void Operation::addAccesses() {
  TermArena &Arena = arena();
  for (const GivenUse &Use : E.Run.GivenUses)
    for (const PointerTarget &T : E.Run.Heap.targets(Usual(Use.Pointer)))
      if (std::optional<Slot> Held = slotOf(T.Base);
          Held && Held->IsAddress &&
          Use.Obligation->Shape == Obligation::Dereference &&
          !Use.Obligation->Extra)
        Sites.push_back({Use, Use.Obligation,
                         Arena.makeAnd(T.Guard, Arena.isZero(before(*Held))),
                         before(*Held), nullptr});
  for (const UnsizedAccess &A : E.Run.UnsizedAccesses) {
    std::optional<Slot> Held = slotOf(Usual(A.Target.Base));
    if (!Held || Held->Kind != Slot::Pointer)
      continue;
    Term Address = before(*Held);
    if (!A.Length || A.Length->width() != Held->Bits)
      continue;
    Term Offset = Arena.add(
        Arena.makeAnd(Address,
                      Arena.constant(APInt(
                          Held->Bits, AddressBook::offsetMask(Held->Bits)))),
        A.Target.Offset);
    Term Outside =
        overruns(Arena, before(Held->as(Slot::Extent)), Offset, A.Length);
    Sites.push_back({{A.In, A.Reached, A.Time + 1},
                     A.Obligation,
                     Arena.makeAnd(A.Target.Guard, Outside),
                     Arena.add(Offset, A.Length),
                     nullptr});
  }
}

/// An overflow is left to the replay, or every sum would be a part of the
/// state.
void Operation::findHazards() {
  TermArena &Arena = arena();
  auto Add = [&](const Event &When, Term Fails) {
    Hazards.emplace(When.Time,
                    settle(Arena.makeAnd(When.Reached->Condition, Fails)));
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
}

Term Operation::returns() {
  Path Returned = E.Run.root().Returned;
  return Returned ? settle(Returned->Condition) : arena().truth(false);
}

Term Operation::isSafeUntil(unsigned Time) {
  Term Any = arena().truth(false);
  for (auto &[When, Happens] :
       make_range(Hazards.begin(), Hazards.lower_bound(Time)))
    Any = arena().makeOr(Any, Happens);
  return arena().makeNot(Any);
}

//===- StateMachine.cpp - The states that calls can reach -----------------===//

#include "StateMachine.h"
#include "Tape.h"
#include "refute/Basic/Limits.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace refute;

struct StateMachine::Move {
  Move(Operation &Op, ArrayRef<Slot> Slots, Term Condition, bool Changes)
      : Op(Op) {
    SmallVector<Term> Outputs = {Condition};
    for (const Slot &S : Changes ? Slots : ArrayRef<Slot>())
      Outputs.push_back(Op.after(S));
    Code.emplace(Outputs);
    ArrayRef<Term> Given = Op.examination().Run.root().Arguments;
    for (auto [Number, Variable] : enumerate(Code->variables())) {
      if (std::optional<Slot> S = Op.slotOf(Variable);
          S && is_contained(Slots, *S))
        FromSlots.emplace_back(Number, find(Slots, *S) - Slots.begin());
      else if (is_contained(Given, Variable))
        FromArguments.emplace_back(Number,
                                   find(Given, Variable) - Given.begin());
    }
  }

  Operation &Op;
  /// Computes whether the move can be made, and then each slot.
  std::optional<Tape> Code;
  /// The variables of the code, each with its slot or its IR argument.
  SmallVector<std::pair<unsigned, unsigned>> FromSlots, FromArguments;
  /// From the plainest on.
  std::vector<SmallVector<APInt, 2>> Arguments;
};

void StateMachine::addSlotsOf(Operation &Op, Term T) {
  for (Term Variable : variablesOf(T))
    if (std::optional<Slot> S = Op.slotOf(Variable);
        S && !is_contained(Slots, *S))
      Slots.push_back(*S);
}

void StateMachine::gatherSlots(Goal Wanted, Writers WritersOf) {
  auto IsVague = [](Term T) {
    return T->traits() & (trait::Skipped | trait::Looped);
  };
  addSlotsOf(*Wanted.Last, Wanted.Condition);
  for (unsigned Next = 0; Next != Slots.size() && Next != limit::SequenceSlots;
       ++Next) {
    Slot S = Slots[Next];
    for (Operation *Op : WritersOf(S))
      if (Term After = Op->after(S);
          After != Op->before(S) && !IsVague(After)) {
        addSlotsOf(*Op, After);
        if (Operations.insert(Op))
          addSlotsOf(*Op, Op->returns());
      }
  }
  Steering = Slots.size();
  // A call must not fail on the way, so it may need others to set things up.
  for (Operation *Op : Operations)
    addSlotsOf(*Op, Op->isSafeUntil(~0U));
  for (Slot S : to_vector(drop_begin(Slots, Steering)))
    for (Operation *Op :
         S.Kind == Slot::Pointer ? WritersOf(S) : SmallVector<Operation *>())
      if (Op->after(S) != Op->before(S))
        Operations.insert(Op);
}

/// The values that are worth giving to a parameter of \p Type.
static SmallVector<APInt> valuesFor(const SourceType &Type, unsigned Width,
                                    ArrayRef<APInt> Numbers) {
  SmallSetVector<APInt, 16> Values;
  if (Type.Kind == SourceType::Float)
    return {APInt(Width, 0),
            APFloat(floatSemantics(Width), 1).bitcastToAPInt()};
  for (const SourceType::Enumerator &Named : Type.Enumerators)
    if (!Named.SizesArray)
      Values.insert(Named.Value.extOrTrunc(Width));
  if (!Values.empty())
    return to_vector(Values);
  auto Add = [&](const APInt &Number) {
    if (Type.IsSigned ? Number.isSignedIntN(Width)
                      : Number.isIntN(Width) && Number.isNonNegative())
      Values.insert(Number.trunc(Width));
  };
  for (int Small : {0, 1, -1, 2, 3})
    Add(APInt(64, Small, /*isSigned=*/true));
  for (const APInt &Number : Numbers)
    for (const APInt &Near : {Number - 1, Number, Number + 1})
      Add(Near);
  // All the flags of a byte.
  if (Width == 8)
    Values.insert(APInt::getAllOnes(Width));
  return to_vector(Values);
}

void StateMachine::chooseArguments(Move &M, ArrayRef<APInt> Numbers) {
  constexpr size_t MaxLists = 160;
  const Function &F = M.Op.function();
  SmallVector<SmallVector<APInt>> Values;
  for (auto [A, Given] :
       zip(F.args(), M.Op.examination().Run.root().Arguments)) {
    SmallVector<APInt> &Own =
        Values.emplace_back(1, APInt::getZero(Given->width()));
    if (A.getType()->isPointerTy())
      continue;
    Own = valuesFor(
        *Index.program().host().function(F).Parameters[A.getArgNo()].Type,
        Given->width(), Numbers);
    if (!is_contained(make_second_range(M.FromArguments), A.getArgNo()))
      Own.truncate(1);
  }
  // Each list differs from an earlier one in the next value for one parameter.
  SetVector<SmallVector<unsigned, 2>> Ranks;
  Ranks.insert(SmallVector<unsigned, 2>(Values.size(), 0));
  for (size_t Next = 0; Next != Ranks.size() && Next != MaxLists; ++Next) {
    SmallVector<APInt, 2> &List = M.Arguments.emplace_back();
    for (auto [ArgNo, Own] : enumerate(Values)) {
      SmallVector<unsigned, 2> Other = Ranks[Next];
      List.push_back(Own[Other[ArgNo]]);
      if (++Other[ArgNo] != Own.size())
        Ranks.insert(Other);
    }
  }
}

StateMachine::StateMachine(CellIndex &Index, Budget &Work, Goal Wanted,
                           ArrayRef<Operation *> Constructors,
                           Writers WritersOf, Restriction Allows)
    : Index(Index), Work(&Work) {
  constexpr size_t MaxNumbers = 6;
  gatherSlots(Wanted, WritersOf);
  if (Slots.size() > limit::SequenceSlots)
    return;
  auto Prepare = [&](Operation *Op) {
    Term Works = Op->arena().makeAnd(Op->returns(), Op->isSafeUntil(~0U));
    return std::make_unique<Move>(*Op, Slots,
                                  Op->arena().makeAnd(Works, Allows(*Op)),
                                  /*Changes=*/true);
  };
  Final = std::make_unique<Move>(*Wanted.Last, Slots, Wanted.Condition,
                                 /*Changes=*/false);
  transform(Constructors, std::back_inserter(Starts), Prepare);
  transform(Operations, std::back_inserter(Moves), Prepare);
  for (const auto &M :
       concat<const std::unique_ptr<Move>>(Starts, Moves, ArrayRef(Final))) {
    // What the goal compares with, and then what the move itself does.
    SmallSetVector<APInt, 8> Numbers(
        from_range, Final->Code->bounds().take_front(MaxNumbers / 2));
    Numbers.insert_range(M->Code->bounds());
    SmallVector<APInt> Few(Numbers.getArrayRef().take_front(MaxNumbers));
    sort(Few, [](const APInt &A, const APInt &B) {
      return A.abs() == B.abs() ? A.sgt(B) : A.abs().ult(B.abs());
    });
    chooseArguments(*M, Few);
    Work.spend(8 * M->Code->size() + 4 * M->Arguments.size());
  }
}

StateMachine::~StateMachine() = default;

StateMachine::State StateMachine::initialState() {
  return map_to_vector<8>(
      Slots, [&](const Slot &S) { return Final->Op.initialValue(S); });
}

/// None if the call does not return, or for the goal, does not meet it.
std::optional<StateMachine::State> StateMachine::apply(Action A,
                                                       const State &From) {
  Move &M = *A.Does;
  Tape &Code = *M.Code;
  if (!Work->spend(1 + Code.size() / 2))
    return std::nullopt;
  for (auto [Variable, Number] : M.FromSlots)
    Code.set(Variable, From[Number]);
  for (auto [Variable, ArgNo] : M.FromArguments)
    Code.set(Variable, M.Arguments[A.Arguments][ArgNo].getZExtValue());
  Code.run();
  if (!Code.output(0))
    return std::nullopt;
  State To;
  for (unsigned Number :
       seq(&M == Final.get() ? 0U : static_cast<unsigned>(Slots.size())))
    To.push_back(Code.output(Number + 1));
  return To;
}

std::optional<StateMachine::Action> StateMachine::meetsGoal(const State &In) {
  for (unsigned Arguments : seq<unsigned>(Final->Arguments.size()))
    if (apply({Final.get(), Arguments}, In))
      return Action{Final.get(), Arguments};
  return std::nullopt;
}

bool StateMachine::isNovel(const State &Values) {
  bool IsNew = false;
  for (auto [Number, S] : enumerate(Slots))
    if (Number < Steering || S.Kind == Slot::Pointer)
      IsNew |= SeenValues.insert({Number, Values[Number]}).second;
  return IsNew;
}

/// Null if the state has been seen.
const StateMachine::Node *StateMachine::visit(const Node *Parent, Action By,
                                              State Values) {
  const Node &Added = Nodes.emplace_back(Node{std::move(Values), Parent, By});
  if (Hit || !Seen.insert(Added.Values).second) {
    Nodes.pop_back();
    return nullptr;
  }
  Work->spend(4 + Slots.size());
  if (meetsGoal(Added.Values))
    Hit = &Added;
  return &Added;
}

/// Most limits are only met after many equal calls, so an action is repeated
/// for as long as it leads to new states.
void StateMachine::expand(const Node &From, Action By) {
  const Node *Last = &From, *LastNovel = nullptr;
  for (unsigned Done = 0; Done != limit::SequenceCalls; ++Done) {
    std::optional<State> Next = apply(By, Last->Values);
    const Node *Added = Next ? visit(Last, By, std::move(*Next)) : nullptr;
    if (!Added) {
      // Where it ends or turns round, other actions may take over.
      if (Done > 1 && LastNovel)
        Novel.push_back(LastNovel);
      if (Done > 1 && LastNovel != Last)
        Others.push_front(Last);
      return;
    }
    bool IsNew = isNovel(Added->Values);
    (IsNew && !Done ? Novel : Others).push_back(Added);
    if (IsNew && Done)
      LastNovel = Added;
    // Each kind of repeat has its own ration, as a counter never ends.
    unsigned &Left = IsNew ? NovelRepeats : OtherRepeats;
    if (Done > 2 && !Left)
      return;
    Left -= Done > 2;
    Last = Added;
  }
}

std::optional<StateMachine::State>
StateMachine::simulate(ArrayRef<Action> Actions) {
  std::optional<State> Now = initialState();
  for (Action A : Actions)
    for (unsigned Done = 0; Done != A.Times && Now; ++Done)
      Now = apply(A, *Now);
  return Now;
}

void StateMachine::shrink(std::vector<Action> &Actions) {
  // Changes one number of an action to the least that will do, if few tries
  // tell.
  auto Lower = [&](unsigned &Number, auto &&Tries) {
    for (unsigned Try : Tries) {
      unsigned Before = std::exchange(Number, Try);
      std::optional<State> Reached = simulate(Actions);
      if (Reached && meetsGoal(*Reached))
        return true;
      Number = Before;
    }
    return false;
  };
  for (size_t I = Actions.size(); I-- > !Starts.empty();) {
    unsigned &Times = Actions[I].Times;
    Lower(Times, std::array{0U, 1U});
    for (unsigned Step = bit_floor(Times); Step; Step /= 2)
      if (Step < Times)
        Lower(Times, std::array{Times - Step});
  }
  erase_if(Actions, [](Action A) { return !A.Times; });
  for (Action &A : Actions)
    Lower(A.Arguments, seq(std::min(A.Arguments, 8U)));
}

StateMachine::Found StateMachine::describe(ArrayRef<Action> Actions) {
  Found Result;
  Result.Last = simulate(Actions).value_or(State());
  std::optional<Action> Last = Result.Last.size() == Slots.size()
                                   ? meetsGoal(Result.Last)
                                   : std::nullopt;
  if (!Last)
    return Result;
  for (Action A : concat<const Action>(Actions, ArrayRef(*Last))) {
    CallSequence::Call Next = {&A.Does->Op.function(),
                               A.Does->Arguments[A.Arguments], A.Times};
    Result.Used.insert(&A.Does->Op);
    if (!Result.Calls.empty() && Result.Calls.back().Callee == Next.Callee &&
        Result.Calls.back().Arguments == Next.Arguments)
      Result.Calls.back().Times += A.Times;
    else
      Result.Calls.push_back(std::move(Next));
  }
  return Result;
}

std::optional<StateMachine::Found> StateMachine::search() {
  constexpr unsigned MaxOthers = 64;
  if (!Final)
    return std::nullopt;
  NovelRepeats = OtherRepeats = 2 * limit::SequenceCalls;
  auto Start = [&](Action By, std::optional<State> Values) {
    if (const Node *Added =
            Values ? visit(nullptr, By, std::move(*Values)) : nullptr)
      (isNovel(Added->Values) ? Novel : Others).push_back(Added);
  };
  State First = initialState();
  if (Starts.empty())
    Start({}, First);
  for (const auto &M : Starts)
    for (unsigned Arguments : seq<unsigned>(M->Arguments.size()))
      Start({M.get(), Arguments}, apply({M.get(), Arguments}, First));

  for (unsigned Taken = 0; !Hit && !Work->isExhausted();) {
    if (Novel.empty() && (Others.empty() || Taken++ == MaxOthers))
      break;
    auto &Queue = Novel.empty() ? Others : Novel;
    const Node *From = Queue.front();
    Queue.pop_front();
    for (const auto &M : Moves)
      for (unsigned Arguments = 0; Arguments != M->Arguments.size() && !Hit;
           ++Arguments)
        expand(*From, {M.get(), Arguments});
  }
  if (!Hit)
    return std::nullopt;

  std::vector<Action> Actions;
  for (const Node *N = Hit; N && N->By.Does; N = N->Parent) {
    if (!Actions.empty() && Actions.back().Does == N->By.Does &&
        Actions.back().Arguments == N->By.Arguments)
      ++Actions.back().Times;
    else
      Actions.push_back(N->By);
  }
  std::ranges::reverse(Actions);
  // What has been found is worth finishing, whatever is left.
  Budget Extra(limit::ShrinkWork / 8);
  SaveAndRestore Finishing(Work, &Extra);
  shrink(Actions);
  Budget Last(limit::ShrinkWork);
  Work = &Last;
  Found Result = describe(Actions);
  return Result.Calls.empty() ? std::nullopt : std::optional(std::move(Result));
}

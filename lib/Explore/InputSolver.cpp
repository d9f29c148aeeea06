//===- InputSolver.cpp - From a wish to a sample --------------------------===//

#include "InputSolver.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;
using namespace refute::machine;

/// The size of a query: variables, conditions of the path, and nodes.
static constexpr size_t MaxFree = 48, MaxConstraints = 64, MaxWalked = 1500;
/// The work of one query, in the solver's units. Only one in a hundred of those
/// that have a model needs more.
static constexpr uint64_t QueryWork = 5000;
/// How many steps take as long as one such unit, and as a look at one node.
static constexpr uint64_t StepsPerUnit = 22, StepsPerNode = 6;
/// An argument is a mode or a small count.
static constexpr uint64_t MaxArgument = 4096;
/// How many zeros follow the last byte that was chosen, at least.
static constexpr uint64_t Slack = 96;

static constexpr uint32_t NumeralBit = 1U << 31;

static uint32_t keyOf(const Node &Leaf) {
  return Leaf.Sources == FromLength   ? FileLength
         : Leaf.Op == Opcode::Numeral ? Leaf.Low | NumeralBit
                                      : Leaf.Low;
}

/// Lets the variables of \p Roots change.
void InputSolver::free(ArrayRef<NodeId> Roots) {
  size_t Walked = 0;
  Values.walk(Roots, [&](NodeId Id) {
    if (const Node &N = Values[Id];
        N.isLeaf() && (N.Sources != FromArgument || MayChangeArguments))
      Free.emplace(keyOf(N), Id);
    return Free.size() < MaxFree && ++Walked < MaxWalked;
  });
  Work.spend(Walked * StepsPerNode);
  FreeIds.clear();
  for (Key Variable : make_first_range(Free))
    FreeIds.push_back(Variable & ~NumeralBit);
  sort(FreeIds);
  if (Forms.size() < MaxWalked && equal(FormsFor, make_first_range(Free)))
    return;
  FormsFor = to_vector(make_first_range(Free));
  Forms.clear();
  Terms.clear();
}

/// May be true of a node that has no free variable.
bool InputSolver::touchesFree(const Node &N) const {
  const auto *First = lower_bound(FreeIds, N.Low);
  return (First != FreeIds.end() && *First <= N.High) ||
         (N.Sources & FromLength && FreeIds.back() == FileLength);
}

/// 64 bits, as two queries with one hash would be taken for the same.
static uint64_t combined(uint64_t A, uint64_t B) {
  uint64_t Product = (A * 0x9e3779b97f4a7c15 ^ B) * 0xd6e8feb86659fd93;
  return Product ^ Product >> 32;
}

/// A hash of how the node follows from the free variables, which is the same in
/// every run. Zero if it has none, or if too many nodes have been looked at.
uint64_t InputSolver::formOf(NodeId Id) {
  const Node &N = Values[Id];
  if (!N.Sources || !touchesFree(N))
    return 0;
  if (auto Known = Forms.find(Id); Known != Forms.end())
    return Known->second;
  if (Forms.size() >= 3 * MaxWalked)
    return 0;
  Work.spend(StepsPerNode);
  uint64_t Form = uint64_t(N.Op) << 16 | N.Width << 8 | N.From;
  bool IsFree = N.isLeaf() && Free.contains(keyOf(N));
  if (N.isLeaf())
    Form = combined(Form, keyOf(N));
  else if (N.Op == Opcode::Lookup)
    Form = combined(Form, N.C);
  for (NodeId Operand : {N.A, N.B, N.Op == Opcode::Select ? N.C : 0}) {
    uint64_t Own = formOf(Operand);
    IsFree |= Own != 0;
    Form = combined(Form, Own ? Own : Values[Operand].Value);
  }
  return Forms[Id] = IsFree ? Form | 1 : 0;
}

/// The nodes that have to keep their values, the nearest first.
SmallVector<NodeId> InputSolver::constraints(const Wish &Wanted,
                                             bool KeepsPositions) {
  SmallVector<NodeId> Kept;
  Work.spend(Wanted.Before);
  for (const Choice &C :
       reverse(ArrayRef(M.Path.Choices).take_front(Wanted.Before))) {
    NodeId Fixed =
        C.Kind == Choice::Position && KeepsPositions ? C.Subject : C.Constraint;
    if ((C.Kind == Choice::Branch && C.fork() == Wanted.Loosened) ||
        !formOf(Fixed))
      continue;
    Kept.push_back(Fixed);
    if (Kept.size() == MaxConstraints)
      break;
  }
  return Kept;
}

Term InputSolver::variable(const Node &N) {
  Term &Known = Variables[keyOf(N)];
  if (Known)
    return Known;
  auto Below = [&](uint64_t End) {
    return Arena.variable(
        isUIntN(N.Width, End)
            ? ConstantRange(APInt(N.Width, 0), APInt(N.Width, End))
            : ConstantRange::getFull(N.Width));
  };
  if (N.Op == Opcode::Numeral || N.Sources == FromFile)
    return Known = Arena.variable(N.Width);
  return Known = Below(N.Sources == FromLength ? MaxFileSize + 1
                       : N.Sources == FromWord ? 127
                                               : MaxArgument + 1);
}

Term InputSolver::term(NodeId Id, unsigned Width) {
  const Node &N = Values[Id];
  if (!formOf(Id))
    return Arena.constant(APInt(64, N.Value).trunc(Width));
  Term Built = Terms.lookup(Id);
  if (!Built) {
    Work.spend(6 * StepsPerNode);
    Built = build(N);
    Terms[Id] = Built;
  }
  return Arena.resize(Built, Width, /*Signed=*/false);
}

static Op operationOf(Opcode Code) {
#define REFUTE_SAME(Name)                                                      \
  {                                                                            \
    Opcode::Name, Op::Name                                                     \
  }
  static constexpr std::pair<Opcode, Op> Table[] = {
      REFUTE_SAME(Add),           REFUTE_SAME(Sub),
      REFUTE_SAME(Mul),           REFUTE_SAME(UDiv),
      REFUTE_SAME(SDiv),          REFUTE_SAME(URem),
      REFUTE_SAME(SRem),          REFUTE_SAME(Shl),
      REFUTE_SAME(LShr),          REFUTE_SAME(AShr),
      REFUTE_SAME(And),           REFUTE_SAME(Or),
      REFUTE_SAME(Xor),           REFUTE_SAME(Eq),
      REFUTE_SAME(Ult),           REFUTE_SAME(Slt),
      REFUTE_SAME(AddOverflows),  REFUTE_SAME(SubOverflows),
      REFUTE_SAME(MulOverflows),  REFUTE_SAME(FAdd),
      REFUTE_SAME(FSub),          REFUTE_SAME(FMul),
      REFUTE_SAME(FDiv),          REFUTE_SAME(FEq),
      REFUTE_SAME(FLt),           REFUTE_SAME(SExt),
      REFUTE_SAME(Popcount),      REFUTE_SAME(LeadingZeros),
      REFUTE_SAME(TrailingZeros), REFUTE_SAME(FConvert),
      REFUTE_SAME(SIToFP),        REFUTE_SAME(UIToFP),
      REFUTE_SAME(FPToSI),        REFUTE_SAME(FPToUI)};
#undef REFUTE_SAME
  return find_if(Table, [&](const auto &Row) { return Row.first == Code; })
      ->second;
}

Term InputSolver::build(const Node &N) {
  if (N.isLeaf())
    return variable(N);
  switch (N.Op) {
  case Opcode::Stored:
    return term(N.A, N.Width);
  case Opcode::Lookup:
    return Arena.lookup(M.Tables[N.C], term(N.A, 64));
  case Opcode::Extract:
    return Arena.extract(
        term(N.A, std::max<unsigned>(Values[N.A].Width, N.From + N.Width)),
        N.From, N.Width);
  case Opcode::Concat: {
    Term High = term(N.A, N.Width - N.From);
    return Arena.binary(Op::Concat, High, term(N.B, N.From));
  }
  case Opcode::Select: {
    Term Condition = term(N.A, 1), Then = term(N.B, N.Width);
    return Arena.ite(Condition, Then, term(N.C, N.Width));
  }
  case Opcode::Popcount:
  case Opcode::LeadingZeros:
  case Opcode::TrailingZeros:
    return Arena.unary(operationOf(N.Op), term(N.A, N.From));
  default:
    break;
  }
  Term A = term(N.A, N.From);
  if (!hasTwoOperands(N.Op))
    return N.Width == N.From && N.Op == Opcode::SExt
               ? A
               : Arena.convert(operationOf(N.Op), A, N.Width);
  Term B = term(N.B, N.From);
  if (N.Op == Opcode::Ne || N.Op == Opcode::Ule || N.Op == Opcode::Sle)
    return Arena.makeNot(Arena.binary(N.Op == Opcode::Ne    ? Op::Eq
                                      : N.Op == Opcode::Ule ? Op::Ult
                                                            : Op::Slt,
                                      B, A));
  return Arena.binary(operationOf(N.Op), A, B);
}

/// Unless \p NeedsModel, that of the answer may be empty.
Answer InputSolver::ask(const Wish &Wanted, ArrayRef<NodeId> Kept,
                        bool NeedsModel) {
  uint64_t Hash = formOf(Wanted.Holds.Node);
  for (NodeId Id : Kept)
    Hash = combined(combined(Hash, formOf(Id)), Values[Id].Value);
  // The map keeps the two highest keys for itself.
  auto [Known, IsNew] = Shared.Answers.try_emplace(Hash >> 1);
  SolverMemory::StatusType &Status = Known->second;
  if (!IsNew && Status == SolverMemory::Unsatisfiable)
    return Answer::unsatisfiable();
  if (!IsNew && Status == SolverMemory::Unknown)
    return Answer::unknown();
  if (!IsNew && !NeedsModel)
    return Answer::satisfiable({});
  Answer Found = check(Wanted, Kept);
  if (IsNew)
    Status = Found.isSatisfiable()     ? SolverMemory::Satisfiable
             : Found.isUnsatisfiable() ? SolverMemory::Unsatisfiable
                                       : SolverMemory::Unknown;
  return Found;
}

Answer InputSolver::check(const Wish &Wanted, ArrayRef<NodeId> Kept) {
  SmallVector<Term, 32> Conjuncts = {term(Wanted.Holds.Node, 1)};
  if (Conjuncts[0]->isFalse())
    return Answer::unsatisfiable();
  for (NodeId Id : Kept) {
    const Node &N = Values[Id];
    Term Now = term(Id, N.Width);
    Conjuncts.push_back(
        Arena.equal(Now, Arena.constant(APInt(N.Width, N.Value))));
  }
  Model Present;
  for (NodeId Id : make_second_range(Free)) {
    const Node &N = Values[Id];
    Term Variable = variable(N);
    if (Variable->domain().contains(APInt(N.Width, N.Value)))
      Present.set(Variable, APInt(N.Width, N.Value));
    // A word is one that a user can type, and names no other folder.
    if (N.Sources == FromWord && N.Op == Opcode::Variable) {
      Term IsVisible = Arena.binary(Op::Ult, Arena.constant(8, ' '), Variable);
      Term IsPlain = Arena.makeAnd(
          IsVisible,
          Arena.makeNot(Arena.equal(Variable, Arena.constant(8, '/'))));
      Conjuncts.push_back(Arena.makeOr(Arena.isZero(Variable), IsPlain));
    }
  }
  Chain.suggest(Present);
  Budget Spent(QueryWork);
  Answer Found = Chain.check(Conjuncts, Effort::Search, Spent);
  Work.spend((QueryWork - Spent.left() + 100) * StepsPerUnit);
  return Found;
}

/// Puts \p New in place of the numeral of \p Length characters at \p Offset.
/// One that a zero follows is in a field of fixed width, so nothing else moves.
static void respell(std::string &Text, size_t Offset, size_t Length,
                    std::string New) {
  size_t Room = StringRef(Text).find_first_not_of('\0', Offset + Length);
  Room = std::min(Room, Text.size()) - Offset;
  if (Room > std::max(Length, New.size()))
    New.resize(Length = std::max(Length, New.size()));
  Text.replace(Offset, Length, New);
}

/// None if a word would be too long.
std::optional<Sample> InputSolver::apply(const Model &Found,
                                         bool MayGrow) const {
  Sample New = Start;
  DenseMap<Term, uint64_t> Chosen;
  for (const auto &[Variable, Value] : Found)
    Chosen[Variable] = Value.getZExtValue();
  auto TextOf = [&](VariableId Id) -> std::pair<std::string &, size_t> {
    if (Id < FirstWordByte)
      return {New.File, Id};
    return {New.Words[(Id - FirstWordByte) / WordRoom],
            (Id - FirstWordByte) % WordRoom};
  };
  std::optional<uint64_t> Length;
  uint64_t End = 0;
  SmallVector<std::pair<const Node *, int64_t>> Numerals;
  for (auto [Variable, Id] : Free) {
    auto Value = Chosen.find(Variables.lookup(Variable));
    const Node &N = Values[Id];
    if (Value == Chosen.end() ||
        (Value->second == N.Value && N.Sources != FromLength))
      continue;
    if (N.Sources == FromLength) {
      Length = Value->second;
    } else if (N.Sources == FromArgument) {
      New.Numbers[N.Low] = Value->second;
    } else if (N.Op == Opcode::Numeral) {
      Numerals.emplace_back(&N, Value->second);
    } else {
      auto [Text, Offset] = TextOf(N.Low);
      Text.resize(std::max(Text.size(), Offset + 1));
      Text[Offset] = static_cast<char>(Value->second);
      End = N.Sources == FromFile ? Offset + 1 : End;
    }
  }
  bool DependsOnEnd = any_of(M.Path.Choices, [&](const Choice &C) {
    return C.Kind == Choice::Position && Values[C.Subject].Sources & FromLength;
  });
  if (End && !DependsOnEnd)
    New.File.resize(std::max(New.File.size(), End + Slack));
  if (Length)
    New.File.resize(
        *Length +
        (*Length > Start.File.size() && MayGrow && !DependsOnEnd ? Slack : 0));
  for (auto [N, Value] : reverse(Numerals))
    if (auto [Text, Offset] = TextOf(N->Low); Offset < Text.size())
      respell(Text, Offset, N->High - N->Low + 1,
              toString(APInt(64, Value), N->From, /*Signed=*/true));
  for (std::string &Word : New.Words) {
    Word.resize(std::strlen(Word.c_str()));
    if (Word.size() >= WordRoom - 1)
      return std::nullopt;
  }
  return New;
}

std::optional<Sample> InputSolver::solve(const Wish &Wanted) {
  IsHopeless = true;
  Free.clear();
  MayChangeArguments = Wanted.MayChangeArguments;
  free(Wanted.Holds.Node);
  if (Free.empty() || Work.isExhausted() || !formOf(Wanted.Holds.Node))
    return std::nullopt;
  SmallVector<NodeId> Kept = constraints(Wanted, /*KeepsPositions=*/true);
  Answer Found = ask(Wanted, Kept);
  Answer Alone = Found.isSatisfiable() || Kept.empty()
                     ? Found
                     : ask(Wanted, {}, /*NeedsModel=*/Wanted.MayStray);
  if (!Alone.isSatisfiable())
    return std::nullopt;
  IsHopeless = false;
  if (Found.isUnsatisfiable()) {
    size_t Known = Free.size();
    free(Kept);
    SmallVector<NodeId> Wider = constraints(Wanted, /*KeepsPositions=*/false);
    if (Free.size() != Known || Wider != Kept)
      Found = ask(Wanted, Wider);
  }
  HasStrayed = !Found.isSatisfiable();
  if (HasStrayed && !Wanted.MayStray)
    return std::nullopt;
  return apply((Found.isSatisfiable() ? Found : Alone).model(), Wanted.MayGrow);
}

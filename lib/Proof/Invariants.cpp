//===- Invariants.cpp - What holds in every iteration ---------------------===//
//
// Some invariants can be read off a variable's step. Others are guessed from
// the loop's tests and from the goal; the guesses that do not survive an
// iteration are dropped until the rest keep each other true.
//
//===----------------------------------------------------------------------===//

#include "refute/Census/Annotation.h"
#include "refute/Logic/Ranges.h"
#include "refute/Logic/Traversal.h"
#include "refute/Proof/Prover.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace refute;

namespace {

/// Proposes invariants for a few variables of one loop.
class Guesser {
public:
  /// If \p IsThorough, it also makes the guesses that only pay in a full proof.
  Guesser(Trace &Run, const LoopRecord &Loop, bool IsThorough)
      : Run(Run), Arena(Run.Arena), Loop(Loop), IsThorough(IsThorough) {}

  /// \p Wishes are what inner loops would like to hold.
  SmallVector<Term> guess(ArrayRef<Term> Wanted, Term Goal,
                          ArrayRef<Term> Wishes);

  /// Those of the guesses that are worth having even if they hold only where
  /// they hold at first, which an enclosing loop may then see to.
  SmallVector<Term, 2> Inheritable;

private:
  bool isVariable(Term T) {
    if (!Run.Variables.is(T, Origin::Iteration) ||
        Run.Variables[T].Loop != &Loop || Run.Variables[T].IsPointer)
      return false;
    if (const Value *Phi = Run.Variables[T].Source;
        Phi && !Phi->getType()->isIntOrPtrTy())
      return false;
    Term First = Run.recurrence(T).first;
    return First && isFixed(First);
  }
  bool isFixed(Term T) const { return T->birth() < Loop.Time; }
  bool isAboutHead(Term T);
  Term step(Term Variable) {
    return Arena.sub(Run.recurrence(Variable).second, Variable);
  }
  /// How far \p Variable has come from its first value.
  Term gone(Term Variable, unsigned Width) {
    return Arena.sub(
        Arena.resize(Variable, Width, /*Signed=*/true),
        Arena.resize(Run.recurrence(Variable).first, Width, /*Signed=*/true));
  }
  std::optional<ConstantRange> stepRange(Term Variable);
  void explore(Term Root);
  void compareWith(Term Value, Term Bound);
  void boundBy(Term Comparison);
  void boundCycle(Term Variable);
  void relate(Term A, Term B);
  void relateSteps(Term A, Term B);
  void relateSum(Term Sum, Term A, Term B);
  void addStated();
  void add(Term Guess) {
    if (!Guess->isConstant())
      Guesses.insert(Guess);
  }

  Trace &Run;
  TermArena &Arena;
  const LoopRecord &Loop;
  bool IsThorough;
  SmallSetVector<Term, 4> Variables;
  SmallSetVector<Term, 8> Comparisons;
  SmallSetVector<Term, 32> Guesses;
  TermSet Seen;
};

} // namespace

/// Whether \p T has a value at the head of the loop, and one that may change.
bool Guesser::isAboutHead(Term T) {
  auto Support = Run.Variables.support(T);
  return Support && !isFixed(T) &&
         all_of(*Support, [&](Term V) { return isFixed(V) || isVariable(V); });
}

void Guesser::explore(Term Root) {
  constexpr unsigned MaxVariables = 4, MaxTerms = 300;
  visitPostOrder(
      Root, Seen,
      [&](Term T) {
        if (isComparison(T))
          Comparisons.insert(T);
        else if (Variables.size() < MaxVariables && isVariable(T))
          Variables.insert(T);
      },
      [&](Term T) { return !isFixed(T) && Seen.size() < MaxTerms; });
}

void Guesser::compareWith(Term Value, Term Bound) {
  for (CmpInst::Predicate P :
       {CmpInst::ICMP_SLE, CmpInst::ICMP_SGE, CmpInst::ICMP_SLT,
        CmpInst::ICMP_SGT, CmpInst::ICMP_ULE, CmpInst::ICMP_ULT})
    add(Arena.compare(P, Value, Bound));
}

/// A test of a value, or of its next one, suggests a bound for it.
void Guesser::boundBy(Term Comparison) {
  for (unsigned Side : {0, 1}) {
    Term Value = Comparison->operand(Side),
         Bound = Comparison->operand(1 - Side);
    if (!isFixed(Bound))
      continue;
    if (isAboutHead(Value))
      compareWith(Value, Bound);
    for (Term V : Variables) {
      if (V->width() > Bound->width() || !Run.Variables.overlap(V, Value))
        continue;
      Term Wide = Arena.resize(V, Bound->width(), Value->op() != Op::ZExt);
      compareWith(Wide, Bound);
      // `v + 1 == c` has become `v == c - 1`, and a step may overshoot.
      Term Step = step(V);
      if (IsThorough && !Step->isConstant())
        if (std::optional<ConstantRange> Steps = stepRange(V))
          Step =
              Arena.constant(Steps->isAllNonNegative() ? Steps->getSignedMax()
                                                       : Steps->getSignedMin());
      if (Bound->isConstant() && Step->isConstant())
        compareWith(Wide,
                    Arena.add(Bound, Arena.resize(Step, Bound->width(), true)));
    }
  }
}

/// A variable that cycles through a few small numbers, as a shift count does,
/// stays below the largest that it starts at or is compared with, and keeps its
/// low bits.
void Guesser::boundCycle(Term Variable) {
  constexpr unsigned Small = 256;
  auto [First, Next] = Run.recurrence(Variable);
  if (Next->op() != Op::Ite && !Run.Variables.is(Next, Origin::Iteration))
    return;
  APInt Largest = Arena.range(First).getUnsignedMax();
  if (Largest.uge(Small))
    Largest = 0;
  for (Term Comparison : Comparisons)
    for (unsigned Side : {0, 1})
      if (Comparison->operand(Side) == Variable)
        if (APInt Most =
                Arena.range(Comparison->operand(1 - Side)).getUnsignedMax();
            Most.ult(Small))
          Largest = APIntOps::umax(Largest, Most);
  if (!Largest.isZero())
    add(Inheritable.emplace_back(
        Arena.compare(CmpInst::ICMP_ULE, Variable, Arena.constant(Largest))));
  for (unsigned Zeros : seq(std::min(Arena.knownTrailingZeros(First), 2U)))
    add(Arena.isZero(Arena.extract(Variable, 0, Zeros + 1)));
}

void Guesser::relate(Term A, Term B) {
  Term FirstA = Run.recurrence(A).first, FirstB = Run.recurrence(B).first;
  Term StepA = step(A), StepB = step(B);
  unsigned Width = std::max(A->width(), B->width());
  auto Wide = [&](Term T) { return Arena.resize(T, Width, /*Signed=*/true); };
  Term GoneA = gone(A, Width), GoneB = gone(B, Width);
  if (StepA->isConstant() && StepB->isConstant())
    return add(Arena.equal(Arena.binary(Op::Mul, GoneA, Wide(StepB)),
                           Arena.binary(Op::Mul, GoneB, Wide(StepA))));
  compareWith(Wide(A), Wide(B));
  add(Arena.compare(CmpInst::ICMP_UGE, Wide(A), Wide(B)));
  if (!FirstA->isZero() || !FirstB->isZero()) {
    add(Arena.compare(CmpInst::ICMP_SLE, GoneA, GoneB));
    add(Arena.compare(CmpInst::ICMP_SGE, GoneA, GoneB));
  }
  if (!IsThorough)
    return;
  // One gains what the other loses, as an offset and the bytes that are left.
  add(Arena.isZero(Arena.add(GoneA, GoneB)));
  relateSteps(A, B);
  relateSteps(B, A);
}

/// The steps of \p Variable, if each path through the loop adds a small number
/// to it.
std::optional<ConstantRange> Guesser::stepRange(Term Variable) {
  constexpr unsigned MaxChoices = 32, MaxStepBits = 12;
  unsigned Width = Variable->width();
  ConstantRange All = ConstantRange::getEmpty(Width);
  // Each is a term, and what is added to it.
  SmallSetVector<std::pair<Term, Term>, 8> Arms;
  Arms.insert({Run.recurrence(Variable).second, Arena.constant(Width, 0)});
  for (unsigned I = 0; I != Arms.size(); ++I) {
    auto [Next, Added] = Arms[I];
    if (I == MaxChoices)
      return std::nullopt;
    if (Next->op() == Op::Ite) {
      Arms.insert({Next->operand(1), Added});
      Arms.insert({Next->operand(2), Added});
    } else if (Next->op() == Op::Add && Next->operand(1)->isConstant()) {
      Arms.insert({Next->operand(0), Arena.add(Added, Next->operand(1))});
    } else {
      All = All.unionWith(
          Arena.range(Arena.add(Arena.sub(Next, Variable), Added)),
          ConstantRange::Signed);
    }
  }
  if (All.isFullSet() || All.getMinSignedBits() > MaxStepBits)
    return std::nullopt;
  return All;
}

/// If \p B counts the iterations, \p A gets no further than its largest step
/// takes it in each.
void Guesser::relateSteps(Term A, Term B) {
  std::optional<ConstantRange> Steps = stepRange(A);
  if (!Steps || !step(B)->isConstant())
    return;
  unsigned Width = std::max(A->width(), B->width());
  APInt Most = Steps->getSignedMax().sext(Width),
        StepB = step(B)->value().sext(Width);
  auto Times = [&](Term Variable, const APInt &Factor) {
    return Arena.binary(Op::Mul, gone(Variable, Width), Arena.constant(Factor));
  };
  add(Arena.compare(CmpInst::ICMP_ULE, Times(A, StepB.abs()),
                    Times(B, StepB.isNegative() ? -Most : Most)));
}

/// \p Sum moves whenever one of the others does, as the output of a merge.
void Guesser::relateSum(Term Sum, Term A, Term B) {
  unsigned Width = std::max({Sum->width(), A->width(), B->width()});
  if (!step(A)->isConstant() && !step(B)->isConstant())
    add(Arena.equal(gone(Sum, Width),
                    Arena.add(gone(A, Width), gone(B, Width))));
}

/// The invariants that the user has stated for the loop.
void Guesser::addStated() {
  auto First = partition_point(
      Run.Sites, [&](const Site &S) { return S.Time < Loop.Time; });
  for (const Site &S : make_range(First, Run.Sites.end())) {
    if (S.Time > Loop.End)
      break;
    if (S.Obligation->Shape != Obligation::Assertion || S.In != Loop.In ||
        !Annotation::is(*S.Obligation->At, Annotation::LoopInvariant) ||
        !extends(S.Reached, Loop.Reached))
      continue;
    Term Fails = Run.Paths.since(Loop.Reached, S.Reached);
    if (isAboutHead(Fails))
      add(Inheritable.emplace_back(Arena.makeNot(Fails)));
  }
}

SmallVector<Term> Guesser::guess(ArrayRef<Term> Wanted, Term Goal,
                                 ArrayRef<Term> Wishes) {
  constexpr unsigned MaxComparisons = 6;
  for_each(Wanted, [&](Term V) { explore(V); });
  SmallVector<Term> Tests;
  for (Path P = Loop.Back; P && P->Depth > Loop.Reached->Depth; P = P->Parent)
    if (IsThorough || isComparison(P->Literal) || P->Literal->op() == Op::Not)
      Tests.push_back(P->Literal);
  // The loop's own condition comes first, and tells most.
  if (IsThorough)
    std::reverse(Tests.begin(), Tests.end());
  for_each(Tests, [&](Term Test) { explore(Test); });
  for (unsigned I = 0; I != Variables.size(); ++I)
    explore(Run.recurrence(Variables[I]).second);

  addStated();
  for (Term Wish : Wishes)
    if (isAboutHead(Wish))
      add(Inheritable.emplace_back(Wish));
  if (isAboutHead(Goal))
    add(Inheritable.emplace_back(Arena.makeNot(Goal)));
  for (auto [Index, V] : enumerate(Variables)) {
    Term First = Run.recurrence(V).first, Zero = Arena.constant(V->width(), 0);
    for (CmpInst::Predicate P : {CmpInst::ICMP_SGE, CmpInst::ICMP_SLE,
                                 CmpInst::ICMP_UGE, CmpInst::ICMP_ULE})
      add(Arena.compare(P, V, First));
    for (CmpInst::Predicate P :
         {CmpInst::ICMP_SGE, CmpInst::ICMP_SGT, CmpInst::ICMP_NE})
      add(Arena.compare(P, V, Zero));
    boundCycle(V);
    for (Term Other : Variables.getArrayRef().take_front(Index))
      relate(V, Other);
  }
  if (IsThorough && Variables.size() >= 3)
    for (unsigned I : seq(3U))
      relateSum(Variables[I], Variables[(I + 1) % 3], Variables[(I + 2) % 3]);
  // Most tests are of memory, and would crowd out those of the variables.
  if (IsThorough)
    Comparisons.remove_if([&](Term Comparison) {
      return none_of(Variables, [&](Term V) {
        return Run.Variables.overlap(V, Comparison);
      });
    });
  for (Term Comparison : Comparisons.getArrayRef().take_front(MaxComparisons))
    boundBy(Comparison);
  return SmallVector<Term>(Guesses.getArrayRef());
}

static Term isWithin(TermArena &Arena, Term T, const ConstantRange &Range) {
  if (Range.isFullSet())
    return Arena.truth(true);
  return Arena.binary(Op::Ult, Arena.sub(T, Arena.constant(Range.getLower())),
                      Arena.constant(Range.getUpper() - Range.getLower()));
}

void Prover::addEvident(const LoopRecord &Loop, Term Variable,
                        LoopKnowledge &Known) {
  auto [First, Next] = Run.recurrence(Variable);
  if (!First)
    return;
  auto Add = [&](Term Invariant) {
    if (!Invariant->isConstant())
      Known.Invariants.insert(Invariant);
  };
  if (Next == Variable || Next == First)
    return Add(Arena.equal(Variable, First));
  Add(isWithin(Arena, Variable,
               Arena.range(First).unionWith(Arena.range(Next))));

  Term Step = Arena.sub(Next, Variable);
  if (unsigned Zeros = Arena.knownTrailingZeros(Step))
    Add(Arena.equal(Arena.extract(Variable, 0, Zeros),
                    Arena.extract(First, 0, Zeros)));
  if (!Step->isConstant())
    return;
  // A counter that can't wrap stays on one side of its start.
  auto IsThisStep = [&](const Site *S) {
    return S->Obligation->Shape == Obligation::Arithmetic &&
           S->Fails->op() != Op::MulOverflows && S->Time < Loop.End &&
           extends(Loop.Back, S->Reached) &&
           (S->Fails == Arena.binary(Op::AddOverflows, Variable, Step) ||
            S->Fails == Arena.binary(Op::SubOverflows, Variable,
                                     Arena.constant(-Step->value()))) &&
           relyOn(*S);
  };
  if (!Step->value().isMinSignedValue() && any_of(checksOf(Next), IsThisStep))
    Add(Arena.compare(Step->value().isNegative() ? CmpInst::ICMP_SLE
                                                 : CmpInst::ICMP_SGE,
                      Variable, First));
}

/// The loop around \p Inner at whose head \p Fact could be an invariant, or
/// null.
const LoopRecord *Prover::loopAround(const LoopRecord &Inner, Term Fact) {
  const LoopRecord *Outer = nullptr;
  for (Term V : Run.Variables.support(Fact).value_or(ArrayRef<Term>()))
    if (const LoopRecord *Own = Run.Variables[V].Loop;
        Own && Own->End > Inner.End && (!Outer || Own->Time > Outer->Time))
      Outer = Own;
  return Outer;
}

/// Only the runs that are made for full proofs are watched.
static bool isForFullProof(const Trace &Run) { return Run.Heap.Watch; }

/// An \p Iteration that breaks one guess mostly breaks many, which then need no
/// query of their own.
static void dropBroken(Trace &Run, const Model &Iteration, Rewriter &AtNext,
                       SmallVectorImpl<Term> &Guesses) {
  SmallPtrSet<Term, 16> Given(from_range, make_first_range(Iteration));
  Evaluator Values(Iteration);
  erase_if(Guesses, [&](Term Guess) {
    Term Next = AtNext(Guess);
    auto Variables = Run.Variables.support(Next);
    return Variables &&
           all_of(*Variables, [&](Term V) { return Given.contains(V); }) &&
           !Values.holds(Next);
  });
}

/// Leaves those of \p Guesses that hold at first and keep each other true. The
/// first \p Old have failed before, and would again without one of the others.
void Prover::keepInductive(const LoopRecord &Loop,
                           SmallVectorImpl<Term> &Guesses, size_t Old,
                           ArrayRef<Term> Inheritable, Depth How) {
  auto Replacing = [&](bool ByNext) {
    return Rewriter(Arena, [this, &Loop, ByNext](Term T) -> Term {
      if (T->birth() < Loop.Time)
        return T;
      if (!T->isVariable())
        return nullptr;
      auto [First, Next] = Run.recurrence(T);
      return ByNext ? Next : First;
    });
  };
  Rewriter AtFirst = Replacing(false), AtNext = Replacing(true);
  auto TryAtFirst = [&](Term &Guess) {
    Term Initially = AtFirst(Guess);
    if (excludes(Loop, Arena.makeNot(Initially), How))
      return;
    const LoopRecord *Outer = is_contained(Inheritable, Guess)
                                  ? loopAround(Loop, Initially)
                                  : nullptr;
    if (Outer)
      Loops[Outer->Time].Wishes.insert(Initially);
    Guess = Outer ? Arena.implies(Initially, Guess) : nullptr;
  };
  for_each(drop_begin(Guesses, Old), TryAtFirst);
  erase(Guesses, nullptr);
  SmallPtrSet<Term, 16> New(from_range, drop_begin(Guesses, Old));
  if (New.empty())
    return Guesses.clear();
  for_each(MutableArrayRef(Guesses).take_front(Old), TryAtFirst);
  erase(Guesses, nullptr);

  Event Again = {Loop.In, Loop.Back, Loop.End};
  for (size_t Before = 0;
       Loop.Back && std::exchange(Before, Guesses.size()) != Guesses.size();) {
    for (Term Guess : to_vector(reverse(Guesses))) {
      if (!is_contained(Guesses, Guess))
        continue;
      SmallVector<Term, 32> Conjuncts = {Arena.makeNot(AtNext(Guess))};
      Conjuncts.append(Guesses);
      if (excludes(Again, Conjuncts, How))
        continue;
      erase(Guesses, Guess);
      if (!isForFullProof(Run)) {
        if (New.erase(Guess) && New.empty())
          return Guesses.clear();
        continue;
      }
      // The solver remembers its answer.
      Answer Iteration = check(Conjuncts, Effort::Ranges);
      if (Iteration.isSatisfiable())
        dropBroken(Run, Iteration.model(), AtNext, Guesses);
      else
        Loops[Loop.Time].Unsettled.insert(Guess);
    }
  }
}

/// Invariants of \p Loop that may tell about \p Variables, and rule out
/// \p Goal.
ArrayRef<Term> Prover::invariants(const LoopRecord &Loop,
                                  ArrayRef<Term> Variables, Term Goal,
                                  Depth How) {
  constexpr unsigned MaxBusyLoops = 3;
  LoopKnowledge &Known = Loops[Loop.Time];
  if (!Loop.End)
    return {};
  SaveAndRestore Collecting(Collected, &Known.Rests);
  for (Term Variable : Variables)
    if (Known.Tried.insert({Variable, Depth::Quick}).second)
      addEvident(Loop, Variable, Known);
  if (How == Depth::Quick || Known.IsBusy || BusyLoops == MaxBusyLoops)
    return Known.Invariants.getArrayRef();

  // A proof within a proof is not tried as hard, and not for its own goal.
  if (BusyLoops) {
    How = Depth::Inductive;
    Goal = Arena.truth(true);
  }
  auto IsNew = [&](Term T) { return Known.Tried.insert({T, How}).second; };
  bool HasNewWish = any_of(Known.Wishes, [&](Term Wish) {
    return !Known.Tried.contains({Wish, How});
  });
  bool HasNewSubject = count_if(Variables, IsNew) != 0 || HasNewWish;
  if (!IsNew(Goal) && !HasNewSubject)
    return Known.Invariants.getArrayRef();
  bool IsThorough = isForFullProof(Run);
  Guesser Proposer(Run, Loop, IsThorough);
  SmallVector<Term> Guesses =
      Proposer.guess(Variables, Goal, Known.Wishes.getArrayRef());
  // To try all the guesses again for each goal, or with a stronger solver where
  // the weaker one had an answer, would leave no budget for the later sites.
  auto IsInVain = [&](Term Guess) {
    if (!HasNewSubject && Known.Tried.contains({Guess, How}))
      return true;
    return How == Depth::Exhaustive &&
           Known.Tried.contains({Guess, Depth::Inductive}) &&
           !Known.Unsettled.contains(Guess) &&
           !is_contained(Proposer.Inheritable, Guess);
  };
  erase_if(Guesses, [&](Term T) {
    return Known.Invariants.contains(T) || (IsThorough && IsInVain(T));
  });
  SmallVector<Term> New;
  erase_if(Guesses, [&](Term T) { return IsNew(T) && New.emplace_back(T); });
  if (!New.empty()) {
    size_t Old = Guesses.size();
    Guesses.append(New);
    SaveAndRestore Busy(Known.IsBusy, true);
    SaveAndRestore Count(BusyLoops, BusyLoops + 1);
    keepInductive(Loop, Guesses, Old, Proposer.Inheritable, How);
    Known.Invariants.insert_range(Guesses);
  }
  return Known.Invariants.getArrayRef();
}

//===- Shrink.cpp - Makes a model as small as possible --------------------===//

#include "refute/Solver/Shrink.h"
#include "Assignment.h"
#include "Partition.h"
#include "refute/Logic/Fold.h"
#include "refute/Logic/Traversal.h"

using namespace llvm;
using namespace refute;

namespace {

/// Shrinks one target, within the conjuncts that are connected to it.
///
/// An integer's rank is its place in the order of preference.
class Shrinker {
public:
  Shrinker(SolverChain &Solver, TermArena &Arena, ArrayRef<Term> Conjuncts,
           ShrinkTarget Target, Model &Best, Budget &Work)
      : Solver(Solver), Arena(Arena), Conjuncts(Conjuncts),
        Layout(Arena, Conjuncts), Target(Target.Value),
        IsSigned(Target.Reading == ShrinkTarget::Signed), Best(Best),
        Work(Work) {}

  void shrinkInteger();
  void shrinkFloat();

private:
  APInt current() const { return Evaluator(Best)(Target); }
  APInt currentRank() const;
  APInt valueOfRank(const APInt &Rank) const;
  bool tryRanksUpTo(const APInt &Rank);
  bool tryAlone(const APInt &Value);
  bool tryQuery(Term Constraint);
  APInt wholeNumber(int64_t Value) const {
    return foldUnary(Op::SIToFP, APInt(64, Value, true), Target->width());
  }

  SolverChain &Solver;
  TermArena &Arena;
  SmallVector<Term> Conjuncts;
  Query Layout;
  Term Target;
  bool IsSigned;
  Model &Best;
  Budget &Work;
};

} // namespace

APInt Shrinker::currentRank() const {
  APInt Value = current();
  if (!IsSigned)
    return Value;
  if (Value.isMinSignedValue())
    return APInt::getAllOnes(Value.getBitWidth());
  return Value.abs().shl(1) - Value.isStrictlyPositive();
}

APInt Shrinker::valueOfRank(const APInt &Rank) const {
  if (!IsSigned)
    return Rank;
  return Rank[0] ? Rank.lshr(1) + 1 : -Rank.lshr(1);
}

/// Gives the target \p Value, if no other bit has to change for that.
bool Shrinker::tryAlone(const APInt &Value) {
  bool IsPiece = Target->op() == Op::Extract;
  Term Variable = IsPiece ? Target->operand(0) : Target;
  if (!Variable->isVariable())
    return false;
  APInt Old = Best.get(Variable), New = Old;
  New.insertBits(Value, IsPiece ? Target->lowBit() : 0);
  Best.set(Variable, New);
  if (Variable->domain().contains(New) &&
      Assignment(Layout, Best, Work).satisfies())
    return true;
  Best.set(Variable, Old);
  return false;
}

bool Shrinker::tryQuery(Term Constraint) {
  // One hard question must leave work for the easier ones that follow.
  Budget Share(Work.left() / 4, Work);
  Conjuncts.push_back(Constraint);
  Solver.suggest(Best);
  Answer A = Solver.check(Conjuncts, Effort::Full, Share);
  Conjuncts.pop_back();
  if (!A.isSatisfiable())
    return false;
  Best.merge(A.model());
  return true;
}

bool Shrinker::tryRanksUpTo(const APInt &Rank) {
  if (tryAlone(valueOfRank(Rank)))
    return true;
  Term Shifted =
      IsSigned ? Arena.add(Target, Arena.constant(Rank.lshr(1))) : Target;
  return tryQuery(Arena.binary(Op::Ult, Shifted, Arena.constant(Rank + 1)));
}

void Shrinker::shrinkInteger() {
  constexpr unsigned RanksTriedAlone = 8;
  unsigned Width = Target->width();
  for (unsigned Rank = 0; Rank != RanksTriedAlone; ++Rank)
    if (currentRank().ule(Rank) || tryAlone(valueOfRank(APInt(Width, Rank))))
      break;

  // Ranks below Low are ruled out. A model is often the only one, or on a
  // boundary, so each step that finds one is followed by a look just below it.
  APInt Low(Width, 0), Stride(Width, 0);
  for (bool IsNew = true; !Work.isExhausted();) {
    APInt High = currentRank();
    if (High.ule(Low))
      return;
    if (IsNew) {
      if (!tryRanksUpTo(High - 1))
        return;
      IsNew = false;
      continue;
    }
    APInt Middle = Low + APIntOps::umin(Stride, (High - Low).lshr(1));
    IsNew = tryRanksUpTo(Middle);
    if (!IsNew)
      Low = Middle + 1;
    Stride = Stride.umul_sat(Stride).uadd_sat(Stride).uadd_sat(APInt(Width, 1));
  }
}

void Shrinker::shrinkFloat() {
  constexpr int64_t LargestTried = 16;
  for (int64_t Magnitude = 0; Magnitude <= LargestTried; ++Magnitude)
    for (int64_t Value : {Magnitude, -Magnitude}) {
      APInt Bits = wholeNumber(Value);
      if (Work.isExhausted() || current() == Bits || tryAlone(Bits))
        return;
      if (Magnitude <= 1 && tryQuery(Arena.equal(Target, Arena.constant(Bits))))
        return;
    }

  // Bisects between the numbers just tried and a whole one that works.
  int64_t Sign = current().isNegative() ? -1 : 1, Low = LargestTried + 1;
  int64_t High = foldUnary(Op::FPToSI, current(), 56).abs().getZExtValue();
  if (!High)
    High = int64_t(1) << 56;
  if (!tryAlone(wholeNumber(Sign * High)) &&
      !tryAlone(wholeNumber(Sign * ++High)))
    return;
  while (Low < High) {
    int64_t Middle = Low + (High - Low) / 2;
    if (tryAlone(wholeNumber(Sign * Middle)))
      High = Middle;
    else
      Low = Middle + 1;
  }
}

Model refute::shrink(SolverChain &Solver, TermArena &Arena,
                     ArrayRef<Term> Formulas, ArrayRef<ShrinkTarget> Targets,
                     Model Start, Budget &Work) {
  SmallVector<Term> Conjuncts;
  for (Term Formula : Formulas)
    appendConjuncts(Arena, Formula, Conjuncts);
  Partitioner Splitter;
  for (auto [Done, Target] : enumerate(Targets)) {
    Conjuncts.push_back(Target.Value);
    ArrayRef<ArrayRef<Term>> Parts = Splitter.split(Conjuncts, Work);
    if (Parts.empty())
      break;
    // Half of the work, unless no other target needs any.
    Budget Share(Work.left() / (Done + 1 == Targets.size() ? 1 : 2), Work);
    Shrinker One(Solver, Arena, Parts.front().drop_back(), Target, Start,
                 Share);
    if (Target.Reading == ShrinkTarget::Float)
      One.shrinkFloat();
    else
      One.shrinkInteger();
    Conjuncts.back() = Arena.equal(
        Target.Value, Arena.constant(Evaluator(Start)(Target.Value)));
  }
  return Start;
}

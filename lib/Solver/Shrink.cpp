//===- Shrink.cpp - Makes a model as small as possible --------------------===//

#include "refute/Solver/Shrink.h"
#include "Assignment.h"
#include "Partition.h"
#include "refute/Logic/Fold.h"
#include "refute/Logic/Traversal.h"
#include <cmath>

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
  bool tryQuery(Term Constraint, Effort Limit);
  bool tryNumber(double Value, Effort Limit);
  bool tryWholeNumbers();
  APInt bitsOf(double Value) const {
    return foldUnary(Op::FConvert, APInt::doubleToBits(Value), Target->width());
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

bool Shrinker::tryQuery(Term Constraint, Effort Limit) {
  // One hard question must leave work for the easier ones that follow.
  Budget Share(Work.left() / 4, Work);
  Conjuncts.push_back(Constraint);
  Solver.suggest(Best);
  Answer A = Solver.check(Conjuncts, Limit, Share);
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
  return tryQuery(Arena.binary(Op::Ult, Shifted, Arena.constant(Rank + 1)),
                  Effort::Full);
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

/// Tries \p Value, then its negation.
bool Shrinker::tryNumber(double Value, Effort Limit) {
  return any_of(
      std::array{bitsOf(Value), bitsOf(-Value)}, [&](const APInt &Bits) {
        return !Work.isExhausted() &&
               (current() == Bits || tryAlone(Bits) ||
                tryQuery(Arena.equal(Target, Arena.constant(Bits)), Limit));
      });
}

/// Finds a whole number that works near the current value, and bisects below
/// it.
bool Shrinker::tryWholeNumbers() {
  constexpr unsigned ExactBits = 53;
  double Value = foldUnary(Op::FConvert, current(), 64).bitsToDouble();
  auto Works = [&](int64_t Magnitude) {
    return tryAlone(bitsOf(std::copysign(Magnitude, Value)));
  };
  int64_t Low = 0, High = std::fmin(std::abs(Value), std::ldexp(1, ExactBits));
  if (!Works(High) && !Works(++High))
    return false;
  while (Low < High) {
    int64_t Middle = Low + (High - Low) / 2;
    if (Works(Middle))
      High = Middle;
    else
      Low = Middle + 1;
  }
  return true;
}

void Shrinker::shrinkFloat() {
  constexpr unsigned LargestTried = 10;
  for (unsigned Whole = 0; Whole <= LargestTried; ++Whole)
    if (tryNumber(Whole, Whole <= 1 ? Effort::Full : Effort::Search))
      return;
  if (tryWholeNumbers())
    return;
  for (double Fraction :
       {0.5, 0.25, 0.75, 1.5, 2.5, 0.1, 1e-2, 1e-3, 1e-6, 1e-9, 1e-12})
    if (tryNumber(Fraction, Effort::Search))
      return;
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

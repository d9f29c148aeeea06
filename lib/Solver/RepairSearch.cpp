//===- RepairSearch.cpp - Local search for a model ------------------------===//
//
// Each move picks a false conjunct and walks down from it, turning the values
// wanted of an operation into those wanted of one operand, until it reaches a
// variable. The facts keep it away from values that no model has.
//
//===----------------------------------------------------------------------===//

#include "Assignment.h"
#include "Facts.h"
#include "Guesses.h"
#include "Tiers.h"
#include "refute/Logic/Fold.h"
#include <random>

using namespace llvm;
using namespace refute;

namespace {

/// A node, and the values that it should have instead of its current one.
struct Wish {
  Node N;
  ValueSet Wanted;
};

class Repair {
public:
  Repair(Query &Q, const Facts &Known, const Model &Start, unsigned Seed,
         Budget &Work)
      : Q(Q), Known(Known), Work(Work), Values(Q, Start, Work), Random(Seed) {}

  Answer run();

private:
  void move(Node Conjunct);
  std::optional<Wish> passDown(const Wish &W);
  std::optional<Wish> passDownIte(const Wish &W);
  std::optional<ValueSet> sufficientValues(const Wish &W, unsigned Side);
  std::optional<ValueSet> helpfulValues(const Wish &W, unsigned Side);
  bool fulfils(const Wish &W, unsigned Side, const APInt &Operand) const;
  APInt pick(const ValueSet &Set, const APInt &Current);
  APInt pickAnywhere(const ValueSet &Set, const APInt &Current);
  bool oneIn(unsigned Count) { return Random() / 16 % Count == 0; }

  Query &Q;
  const Facts &Known;
  Budget &Work;
  Assignment Values;
  /// Its sequence is fixed by the standard, so the search is repeatable.
  std::minstd_rand Random;
  unsigned Moves = 0;
};

class RepairSearch final : public Solver {
public:
  RepairSearch(const Model &Start, unsigned Attempts)
      : Start(Start), Attempts(Attempts) {}
  Answer check(Query &Q, Budget &Work) override;

private:
  const Model &Start;
  unsigned Attempts;
};

constexpr unsigned UnitsPerStep = 4;

} // namespace

/// A member at any distance from zero or from \p Current, near ones being as
/// likely as far ones.
APInt Repair::pickAnywhere(const ValueSet &Set, const APInt &Current) {
  unsigned Width = Set.width();
  uint64_t High = Random(), Bits = High << 33 ^ High << 20 ^ Random();
  APInt Step = APInt(64, Bits).zextOrTrunc(Width);
  Step.lshrInPlace(oneIn(2) ? Random() % Width : Width - std::min(Width, 4U));
  if (oneIn(4))
    Step.negate();
  return Set.nearest(oneIn(2) ? Step : Set.nearest(Current) + Step);
}

/// Mostly the nearest member, which disturbs other conjuncts least.
APInt Repair::pick(const ValueSet &Set, const APInt &Current) {
  constexpr unsigned CalmMoves = 4;
  if (const APInt *Only = Set.single())
    return *Only;
  return Moves > CalmMoves && oneIn(3) ? pickAnywhere(Set, Current)
                                       : Set.nearest(Current);
}

bool Repair::fulfils(const Wish &W, unsigned Side, const APInt &Operand) const {
  const APInt &Other = Values[Q.operand(W.N, 1 - Side)];
  return W.Wanted.contains(
      fold(Q.term(W.N), Side ? Other : Operand, Side ? Operand : Other, Other));
}

/// Values of one operand that fulfil \p W while the other stays as it is.
std::optional<ValueSet> Repair::sufficientValues(const Wish &W, unsigned Side) {
  Term T = Q.term(W.N);
  Node Own = Q.operand(W.N, Side);
  const APInt &Other = Values[Q.operand(W.N, 1 - Side)];
  ValueSet OtherSet = T->operands().size() == 1 ? Known[Own] : ValueSet(Other);
  auto Solve = [&](const ValueSet &Result) {
    return preimage(T, Side, Result, Known[Own], OtherSet) & Known[Own];
  };
  auto Works = [&](const ValueSet &Set) {
    return !Set.isEmpty() && fulfils(W, Side, Set.nearest(Values[Own]));
  };
  ValueSet Set = Solve(W.Wanted);
  if (Set.isEmpty())
    return std::nullopt;
  // The nearest floating value would be an awkward one, such as the least above
  // zero, so those are guessed.
  if (T->op() < Op::FAdd && Works(Set))
    return Set;

  // The preimage is too coarse, so aim at one result.
  Work.spend(UnitsPerStep);
  APInt Goal = pick(W.Wanted, Values[W.N]);
  if (!W.Wanted.single())
    if (ValueSet Narrower = Solve(Goal); Works(Narrower))
      return Narrower;
  for (const APInt &Guess : guessOperand(T, Side, Goal, Values[Own], Other))
    if (Set.contains(Guess) && fulfils(W, Side, Guess))
      return Guess;
  return std::nullopt;
}

/// New values of one operand that may fulfil \p W once the other changes too.
std::optional<ValueSet> Repair::helpfulValues(const Wish &W, unsigned Side) {
  Node Own = Q.operand(W.N, Side);
  ValueSet Set = preimage(Q.term(W.N), Side, W.Wanted, Known[Own],
                          Known[Q.operand(W.N, 1 - Side)]) &
                 Known[Own];
  if (Set.isEmpty())
    return std::nullopt;
  if (!Set.contains(Values[Own]))
    return Set;
  if (Set.single())
    return std::nullopt;
  APInt Value = pickAnywhere(Set, Values[Own]);
  return Value == Values[Own] ? Set.after(Value) : Value;
}

std::optional<Wish> Repair::passDownIte(const Wish &W) {
  Node Condition = Q.operand(W.N, 0);
  bool Truth = Values[Condition].isOne();
  Node Taken = Q.operand(W.N, Truth ? 1 : 2),
       Untaken = Q.operand(W.N, Truth ? 2 : 1);
  ValueSet Staying = W.Wanted & Known[Taken];
  bool CanSwitch =
      !Known.is(Condition, Truth) && !(W.Wanted & Known[Untaken]).isEmpty();
  if (CanSwitch &&
      (Staying.isEmpty() || oneIn(W.Wanted.contains(Values[Untaken]) ? 2 : 4)))
    return Wish{Condition, APInt(1, !Truth)};
  if (Staying.isEmpty())
    return std::nullopt;
  return Wish{Taken, std::move(Staying)};
}

std::optional<Wish> Repair::passDown(const Wish &W) {
  if (Q.term(W.N)->op() == Op::Ite)
    return passDownIte(W);
  SmallVector<unsigned, 2> Sides;
  for (auto [Side, Operand] : enumerate(Q.operands(W.N)))
    if (!Known[Operand].single() || *Known[Operand].single() != Values[Operand])
      Sides.push_back(Side);
  if (Sides.size() == 2 && oneIn(2))
    std::swap(Sides[0], Sides[1]);
  for (auto Find : {&Repair::sufficientValues, &Repair::helpfulValues})
    for (unsigned Side : Sides)
      if (std::optional<ValueSet> Set = (this->*Find)(W, Side))
        return Wish{Q.operand(W.N, Side), std::move(*Set)};
  return std::nullopt;
}

void Repair::move(Node Conjunct) {
  ++Moves;
  std::optional<Wish> W = Wish{Conjunct, APInt(1, 1)};
  while (W && Work.spend(UnitsPerStep) && !Q.term(W->N)->isVariable())
    W = passDown(*W);
  if (!W || !Q.term(W->N)->isVariable())
    return;
  APInt Value = pick(W->Wanted, Values[W->N]);
  if (Known[W->N].contains(Value))
    Values.set(W->N, Value);
  Values.update();
}

Answer Repair::run() {
  Values.moveInto(Known);
  SmallVector<Node, 16> False;
  for (;;) {
    False.clear();
    for (auto [Index, N] : enumerate(Q.conjuncts()))
      if (Values[N].isZero()) {
        False.push_back(N);
        Q.blame(Index);
      }
    if (False.empty())
      return Answer::satisfiable(Values.model());
    if (Work.isExhausted())
      return Answer::unknown();
    move(False[Random() / 16 % False.size()]);
  }
}

Answer RepairSearch::check(Query &Q, Budget &Work) {
  constexpr uint64_t BaseUnits = 600, UnitsPerNode = 20;
  const Facts &Known = Q.facts(Work);
  if (Known.isContradictory())
    return Answer::unsatisfiable();
  // Many attempts must leave work for the tiers that follow.
  Budget All(Work.left() / (Attempts == 1 ? 1 : 4), Work);
  for (unsigned Attempt = 0; Attempt != Attempts && !All.isExhausted();
       ++Attempt) {
    Budget One(BaseUnits + UnitsPerNode * Q.size(), All);
    if (Answer A = Repair(Q, Known, Start, Attempt + 1, One).run();
        A.isSatisfiable())
      return A;
  }
  return Answer::unknown();
}

std::unique_ptr<Solver> refute::createRepairSearch(const Model &Start) {
  return std::make_unique<RepairSearch>(Start, 1);
}

std::unique_ptr<Solver> refute::createLongRepairSearch() {
  constexpr unsigned Attempts = 12;
  static const Model Zeros;
  return std::make_unique<RepairSearch>(Zeros, Attempts);
}

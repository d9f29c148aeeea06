//===- Facts.cpp - What follows from a query's conjuncts ------------------===//

#include "Facts.h"
#include "OrderGraph.h"
#include "refute/Logic/Ranges.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace refute;

/// Bounds can creep, as those of `x < y` and `y < x` do, so sweeps are counted.
static constexpr unsigned MaxSweeps = 6, MaxOrderRounds = 2;
static constexpr unsigned UnitsPerVisit = 2;

static bool isConnective(Term T) {
  return T->width() == 1 &&
         (T->op() == Op::Not || T->op() == Op::And || T->op() == Op::Or);
}

static bool isOverflowTest(Term T) {
  return T->op() >= Op::AddOverflows && T->op() <= Op::MulOverflows;
}

Facts::Facts(const Query &Q, Budget &Work)
    : Q(Q), Up(Q.size()), Down(Q.size()), Constrained(Q.size()) {
  Entries.reserve(Q.size());
  for (Node N = 0; N != Q.size(); ++N)
    Entries.push_back({Q.arena().range(Q.term(N))});
  for (Node N = 0; N != Q.size(); ++N) {
    Term T = Q.term(N);
    if (T->width() > 1 && !T->operands().empty() && T->op() != Op::Ite)
      narrow(N, bitsFromOperands(T, at(Q.operand(N, 0)), at(Q.operand(N, 1))));
  }
  Work.spend(Q.size());
  for (Node N : Q.conjuncts())
    assume(N, APInt(1, 1));
  propagate(Work);
}

size_t Facts::save() {
  KeepsTrail = true;
  return Trail.size();
}

void Facts::restore(size_t Saved) {
  for (; Trail.size() != Saved; Trail.pop_back())
    Entries[Trail.back().first] = std::move(Trail.back().second);
  Up.reset();
  Down.reset();
  Contradictory = false;
}

bool Facts::narrow(Node N, const ValueSet &Set) {
  if (Contradictory || Set.isAll())
    return false;
  // Where two ranges overlap at both ends, narrowing picks one. Models are
  // drawn from these sets, so a variable's must stay within its domain.
  if (Term T = Q.term(N); T->isVariable() && !T->domain().isFullSet() &&
                          !T->domain().contains((at(N) & Set).range()))
    return false;
  if (KeepsTrail)
    Trail.emplace_back(N, Entries[N]);
  if (!Entries[N].Set.narrow(Set)) {
    if (KeepsTrail)
      Trail.pop_back();
    return false;
  }
  ContradictionRestsOn = Entries[N].RestsOn |= Consulted;
  Contradictory = Entries[N].Set.isEmpty();
  for (Node User : Q.users(N)) {
    Up.set(User);
    if (Constrained[User])
      Down.set(User);
  }
  return true;
}

void Facts::assume(Node N, const ValueSet &Set) {
  if (narrow(N, Set) && !Q.operands(N).empty()) {
    Constrained.set(N);
    Down.set(N);
  }
}

void Facts::choose(Node N, bool Truth, Causes Reason, Budget &Work) {
  Consulted = Reason;
  assume(N, APInt(1, Truth));
  propagate(Work);
}

ValueSet Facts::fromOperands(Node N) const {
  Term T = Q.term(N);
  Node A = Q.operand(N, 0), B = Q.operand(N, 1);
  if (T->op() == Op::Ite && isKnown(A))
    return at(is(A, true) ? B : Q.operand(N, 2));
  if (T->op() == Op::Eq && (at(A) & at(B)).isEmpty())
    return APInt(1, 0);
  if (T->op() == Op::FEq || T->op() == Op::FLt)
    for (bool Truth : {false, true}) {
      unsigned Side = isKnown(A);
      if (preimage(T, Side, APInt(1, Truth), at(Side ? B : A), at(Side ? A : B))
              .isEmpty())
        return APInt(1, !Truth);
    }
  ValueSet Set = rangeFromSubterms(T, [&](Term Sub) -> const ConstantRange & {
    return at(Sub == T->operand(0) ? A
              : Sub == Q.term(B)   ? B
                                   : Q.nodeOf(Sub))
        .range();
  });
  if (T->width() == 1 || Set.single())
    return Set;
  if (T->op() != Op::Ite)
    return Set & bitsFromOperands(T, at(A), at(B));
  const ValueSet &Else = at(Q.operand(N, 2));
  if (at(B).hasPattern() && Else.hasPattern())
    Set.narrow(at(B).bits().intersectWith(Else.bits()));
  return Set;
}

void Facts::pushDownConnective(Node N) {
  if (!isKnown(N))
    return;
  Op O = Q.term(N)->op();
  bool Truth = is(N, true);
  if (O == Op::Not)
    return assume(Q.operand(N, 0), APInt(1, !Truth));
  for (unsigned Side : {0, 1})
    if (Truth == (O == Op::And) || is(Q.operand(N, 1 - Side), !Truth))
      assume(Q.operand(N, Side), APInt(1, Truth));
}

void Facts::pushDownIte(Node N) {
  Node Condition = Q.operand(N, 0);
  for (bool Truth : {true, false})
    if (!isKnown(Condition) &&
        (at(N) & at(Q.operand(N, Truth ? 1 : 2))).isEmpty())
      assume(Condition, APInt(1, !Truth));
  if (isKnown(Condition))
    assume(Q.operand(N, is(Condition, true) ? 1 : 2), at(N));
}

std::optional<Node> Facts::exactResultOf(Node N) const {
  Term T = Q.term(N);
  if (!isOverflowTest(T) || !is(N, false) || T->operand(1)->isConstant())
    return std::nullopt;
  Op O = T->op() == Op::AddOverflows   ? Op::Add
         : T->op() == Op::SubOverflows ? Op::Sub
                                       : Op::Mul;
  return Q.find(Q.arena().binary(O, T->operand(0), T->operand(1)));
}

void Facts::boundExactResult(Node Test) {
  std::optional<Node> Result = exactResultOf(Test);
  if (!Result)
    return;
  const ConstantRange &A = at(Q.operand(Test, 0)).range(),
                      &B = at(Q.operand(Test, 1)).range();
  Op O = Q.term(Test)->op();
  APInt Zero = APInt::getZero(A.getBitWidth());
  if (O == Op::MulOverflows && !A.contains(Zero) && !B.contains(Zero))
    assume(*Result, ConstantRange(Zero).inverse());
  // Without overflow, saturating gives the same result.
  if (!Contradictory)
    assume(*Result, O == Op::AddOverflows   ? A.sadd_sat(B)
                    : O == Op::SubOverflows ? A.ssub_sat(B)
                                            : A.smul_sat(B));
}

void Facts::pushDown(Node N) {
  Term T = Q.term(N);
  if (isConnective(T))
    return pushDownConnective(N);
  if (T->op() == Op::Ite)
    return pushDownIte(N);
  for (auto [Side, Operand] : enumerate(Q.operands(N)))
    if (!Contradictory && !isKnown(Operand))
      assume(Operand,
             preimage(T, Side, at(N), at(Operand), at(Q.operand(N, 1 - Side))));
  if (!Contradictory)
    boundExactResult(N);
}

void Facts::sweep(Budget &Work) {
  for (unsigned Sweeps = 0; Sweeps != MaxSweeps && (Down.any() || Up.any());
       ++Sweeps) {
    for (int N = Down.find_last(); N >= 0; N = Down.find_prev(N)) {
      if (Contradictory || !Work.spend(UnitsPerVisit))
        return;
      Consulted = 0;
      pushDown(N);
      Down.reset(N);
    }
    for (int N = Up.find_first(); N >= 0; N = Up.find_next(N)) {
      if (Contradictory || !Work.spend(UnitsPerVisit))
        return;
      Up.reset(N);
      Consulted = 0;
      narrow(N, fromOperands(N));
    }
  }
}

void Facts::propagate(Budget &Work) {
  sweep(Work);
  for (unsigned Round = 0; Round != MaxOrderRounds; ++Round) {
    if (Contradictory || Work.isExhausted())
      return;
    Down.reset();
    Consulted = 0;
    assumeWhatOrderImplies(Q, *this, Work);
    if (Down.none())
      return;
    sweep(Work);
  }
}

//===- Assignment.cpp - Values for the nodes of a query -------------------===//

#include "Assignment.h"
#include "Facts.h"
#include "refute/Logic/Fold.h"

using namespace llvm;
using namespace refute;

static constexpr unsigned EvaluationsPerUnit = 3;

Assignment::Assignment(const Query &Q, const Model &Start, Budget &Work)
    : Q(Q), Work(Work), Stale(Q.size()) {
  Values.reserve(Q.size());
  for (Node N = 0; N != Q.size(); ++N) {
    Term T = Q.term(N);
    Values.push_back(T->isVariable()   ? Start.get(T)
                     : T->isConstant() ? T->value()
                                       : compute(N));
  }
  Work.spend(1 + Q.size() / EvaluationsPerUnit);
}

APInt Assignment::compute(Node N) const {
  return fold(Q.term(N), Values[Q.operand(N, 0)], Values[Q.operand(N, 1)],
              Values[Q.operand(N, 2)]);
}

void Assignment::set(Node N, const APInt &Value) {
  if (Values[N] == Value)
    return;
  Values[N] = Value;
  for (Node User : Q.users(N))
    Stale.set(User);
}

void Assignment::update() {
  unsigned Evaluations = 0;
  for (int N = Stale.find_first(); N >= 0; N = Stale.find_next(N)) {
    set(N, compute(N));
    ++Evaluations;
  }
  Stale.reset();
  Work.spend(1 + Evaluations / EvaluationsPerUnit);
}

void Assignment::moveInto(const Facts &Known) {
  for (Node N : Q.variables())
    set(N, Known[N].nearest(Values[N]));
  update();
}

bool Assignment::satisfies() const {
  return all_of(reverse(Q.conjuncts()),
                [&](Node N) { return Values[N].isOne(); });
}

bool Assignment::satisfiesWith(Node Variable, const APInt &Value) {
  set(Variable, Value);
  update();
  return satisfies();
}

unsigned Assignment::countFalse() const {
  return count_if(Q.conjuncts(), [&](Node N) { return Values[N].isZero(); });
}

Model Assignment::model() const {
  Model Result;
  for (Node Variable : Q.variables())
    Result.set(Q.term(Variable), Values[Variable]);
  return Result;
}

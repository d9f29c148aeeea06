//===- AffineInversion.cpp - Solves a * n + b = c -------------------------===//

#include "Assignment.h"
#include "Facts.h"
#include "Tiers.h"

using namespace llvm;
using namespace refute;

namespace {

/// Says that the low bits of a term, as many as the coefficients have, are
/// those of `Slope * Variable + Intercept`.
struct AffineForm {
  /// None for a constant.
  std::optional<Node> Variable;
  APInt Slope, Intercept;

  unsigned width() const { return Slope.getBitWidth(); }
  AffineForm lowBits(unsigned Width) const {
    Width = std::min(Width, width());
    return {Variable, Slope.trunc(Width), Intercept.trunc(Width)};
  }
};

using MaybeForm = std::optional<AffineForm>;

/// An equation fixes the low bits of its variable, which may occur many times
/// in it. If few values have those bits, trying them decides the query.
class AffineInversion final : public Solver {
public:
  explicit AffineInversion(const Model &Start) : Start(Start) {}
  Answer check(Query &Q, Budget &Work) override;

private:
  Answer trySolutions(Query &Q, Node Variable, Budget &Work);

  const Model &Start;
};

} // namespace

static MaybeForm combine(Op O, const MaybeForm &X, const MaybeForm &Y) {
  if (!X || !Y || (X->Variable && Y->Variable && X->Variable != Y->Variable))
    return std::nullopt;
  AffineForm A = X->lowBits(Y->width()), B = Y->lowBits(X->width());
  std::optional<Node> Variable = A.Variable ? A.Variable : B.Variable;
  if (O == Op::Sub)
    return AffineForm{Variable, A.Slope - B.Slope, A.Intercept - B.Intercept};
  if (O == Op::Add)
    return AffineForm{Variable, A.Slope + B.Slope, A.Intercept + B.Intercept};
  if (A.Variable && B.Variable)
    return std::nullopt;
  return AffineForm{Variable, A.Slope * B.Intercept + B.Slope * A.Intercept,
                    A.Intercept * B.Intercept};
}

static AffineForm constantForm(const APInt &Value) {
  return {std::nullopt, APInt::getZero(Value.getBitWidth()), Value};
}

static MaybeForm formOf(const Query &Q, const Facts &Known, Node N,
                        ArrayRef<MaybeForm> Earlier) {
  Term T = Q.term(N);
  unsigned Width = T->width();
  // A variable that has one value stands aside for the others.
  if (T->isConstant() ||
      (T->isVariable() && Known.isKnown(N) && Q.variables().size() > 1))
    return constantForm(*Known[N].single());
  if (T->isVariable())
    return AffineForm{N, APInt(Width, 1), APInt(Width, 0)};
  const MaybeForm &A = Earlier[Q.operand(N, 0)], &B = Earlier[Q.operand(N, 1)];
  switch (T->op()) {
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
    return combine(T->op(), A, B);
  case Op::Offset:
    return combine(Op::Add, A, B);
  case Op::Not:
    return combine(Op::Sub, constantForm(APInt::getAllOnes(Width)), A);
  case Op::Shl:
    if (const APInt *Amount = Known[Q.operand(N, 1)].single())
      return combine(Op::Mul, A, constantForm(APInt(Width, 1).shl(*Amount)));
    return std::nullopt;
  case Op::ZExt:
  case Op::SExt:
    return A;
  case Op::Extract:
    return A && !T->lowBit() ? MaybeForm(A->lowBits(Width)) : std::nullopt;
  default:
    return std::nullopt;
  }
}

/// Assumes the solutions of each true equation that is affine. Returns the
/// variable of the last one.
static std::optional<Node> solveEquations(const Query &Q, Facts &Known) {
  std::optional<Node> Solved;
  SmallVector<MaybeForm, 32> Forms;
  for (Node N = 0; N != Q.size() && !Known.isContradictory(); ++N) {
    Forms.push_back(formOf(Q, Known, N, Forms));
    if (Q.term(N)->op() != Op::Eq || !Known.is(N, true))
      continue;
    MaybeForm Zero =
        combine(Op::Sub, Forms[Q.operand(N, 0)], Forms[Q.operand(N, 1)]);
    if (!Zero || !Zero->Variable)
      continue;
    Solved = Zero->Variable;
    Known.assume(*Solved,
                 solveProduct(Zero->Slope.zext(Q.term(*Solved)->width()),
                              -Zero->Intercept));
  }
  return Solved;
}

Answer AffineInversion::trySolutions(Query &Q, Node Variable, Budget &Work) {
  constexpr unsigned MaxSolutions = 16;
  const Facts &Known = Q.facts(Work);
  Assignment Values(Q, Start, Work);
  Values.moveInto(Known);
  APInt First = Values[Variable], Value = First;
  for (unsigned I = 0; I != MaxSolutions && !Work.isExhausted(); ++I) {
    if (Values.satisfiesWith(Variable, Value))
      return Answer::satisfiable(Values.model());
    Value = Known[Variable].after(Value);
    if (Value == First)
      return Q.variables().size() == 1 ? Answer::unsatisfiable()
                                       : Answer::unknown();
  }
  return Answer::unknown();
}

Answer AffineInversion::check(Query &Q, Budget &Work) {
  Facts &Known = Q.facts(Work);
  Work.spend(Q.size() / 2);
  std::optional<Node> Variable = solveEquations(Q, Known);
  if (Variable)
    Known.propagate(Work);
  if (Known.isContradictory())
    return Answer::unsatisfiable();
  return Variable ? trySolutions(Q, *Variable, Work) : Answer::unknown();
}

std::unique_ptr<Solver> refute::createAffineInversion(const Model &Start) {
  return std::make_unique<AffineInversion>(Start);
}

//===- LinearSolver.cpp - Proofs by linear arithmetic ---------------------===//
//
// Read as signed or as unsigned, a sum of bit-vectors is the sum of their
// readings less some carries. With an unknown for the carry, where ranges do
// not fix it, the decided comparisons become inequalities on integers.
//
//===----------------------------------------------------------------------===//

#include "Facts.h"
#include "LinearSystem.h"
#include "Tiers.h"
#include "refute/Logic/Ranges.h"
#include <map>

using namespace llvm;
using namespace refute;

namespace {

struct Reading {
  Node N;
  bool IsSigned;
  auto operator<=>(const Reading &) const = default;
};

using MaybeSum = std::optional<LinearSum>;

class Linearizer {
public:
  Linearizer(const Query &Q, const Facts &Known, Budget &Work)
      : Q(Q), Known(Known), Work(Work) {}

  bool refutes();

private:
  void addTest(Node N);
  bool refutesBySides(Node Disequality, bool IsSigned);
  MaybeSum difference(Node N, bool IsSigned, Integer Sign = -1);

  const LinearSum &read(Reading R, unsigned Depth = 0);
  MaybeSum congruentSum(Reading R, unsigned Depth);
  MaybeSum product(Reading R, unsigned Depth);
  MaybeSum division(Reading R, unsigned Depth);
  MaybeSum estimate(Reading R, unsigned Depth);

  MaybeSum quotient(Reading Dividend, Integer Divisor, unsigned Depth);
  MaybeSum wrap(const MaybeSum &Sum, Reading R);

  Interval bounds(Reading R) const {
    return Interval::of(Known[R.N].range(), R.IsSigned);
  }
  bool isNonNegative(Node N) const {
    return Known[N].range().isAllNonNegative();
  }

  const Query &Q;
  const Facts &Known;
  Budget &Work;
  LinearSystem System;
  std::map<Reading, LinearSum> Sums;
  std::map<std::pair<Reading, Integer>, LinearSum> Quotients;
};

class LinearSolver final : public Solver {
public:
  Answer check(Query &Q, Budget &Work) override {
    constexpr uint64_t MaxUnits = 4000;
    const Facts &Known = Q.facts(Work);
    Budget Share(MaxUnits, Work);
    return Known.isContradictory() || Linearizer(Q, Known, Share).refutes()
               ? Answer::unsatisfiable()
               : Answer::unknown();
  }
};

/// What lies deeper below a comparison is an unknown.
constexpr unsigned MaxDepth = 16;
constexpr unsigned MaxDisequalities = 3, UnitsPerReading = 8;

} // namespace

/// \p Sum, which is \p R modulo its width, less the carries.
MaybeSum Linearizer::wrap(const MaybeSum &Sum, Reading R) {
  std::optional<Interval> Unwrapped =
      Sum ? System.boundsOf(*Sum) : std::nullopt;
  if (!Unwrapped)
    return std::nullopt;
  Integer Modulus = Integer(1) << Q.term(R.N)->width();
  auto [Least, Most] = *Unwrapped + -bounds(R);
  LinearSum Carry = System.addUnknown(
      {divideUp(Least, Modulus), divideDown(Most, Modulus)}, /*IsCarry=*/true);
  MaybeSum Exact = combine(1, *Sum, -Modulus, Carry);
  System.requireWithin(Exact, bounds(R));
  return Exact;
}

/// Rounded down. \p Divisor is positive.
MaybeSum Linearizer::quotient(Reading Dividend, Integer Divisor,
                              unsigned Depth) {
  if (auto Found = Quotients.find({Dividend, Divisor});
      Found != Quotients.end())
    return Found->second;
  auto [Low, High] = bounds(Dividend);
  LinearSum Result =
      System.addUnknown({divideDown(Low, Divisor), divideDown(High, Divisor)});
  System.requireWithin(combine(1, read(Dividend, Depth), -Divisor, Result),
                       {0, Divisor - 1});
  return Quotients[{Dividend, Divisor}] = Result;
}

/// An unknown for a product, quotient or remainder of two unknowns that are not
/// negative, with what the bounds of one factor say about it.
MaybeSum Linearizer::estimate(Reading R, unsigned Depth) {
  Op O = Q.term(R.N)->op();
  bool IsSigned = O == Op::Mul ? R.IsSigned : O == Op::SDiv || O == Op::SRem;
  Reading A = {Q.operand(R.N, 0), IsSigned}, B = {Q.operand(R.N, 1), IsSigned},
          Own = {R.N, IsSigned};
  if (O < Op::Mul || O > Op::SRem || bounds(A).Low < 0 ||
      bounds(B).Low < (O != Op::Mul))
    return std::nullopt;
  const LinearSum &Left = read(A, Depth), &Right = read(B, Depth);
  Interval Limits = Interval::ofWidth(Q.term(R.N)->width(), IsSigned);
  if (O == Op::Mul &&
      bounds(A).High > Limits.High / std::max<Integer>(bounds(B).High, 1))
    return std::nullopt;
  LinearSum Result = System.addUnknown(bounds(Own));
  if (O == Op::Mul) {
    for (auto [Factor, Other] : {std::pair(A, &Right), std::pair(B, &Left)}) {
      System.requireAtMost(combine(bounds(Factor).Low, *Other), Result);
      System.requireAtMost(Result, combine(bounds(Factor).High, *Other));
    }
  } else if (O == Op::UDiv || O == Op::SDiv) {
    System.requireAtMost(Result, Left);
    System.requireAtMost(combine(bounds(Own).Low, Right), Left);
    System.requireAtMost(Left, combine(bounds(Own).High + 1, Right, -1, {1}));
  } else {
    System.requireAtMost(Result, Left);
    System.requireAtMost(Result, combine(1, Right, -1, {1}));
  }
  return Result;
}

/// Also shifts to the right, and masks that keep or drop the low bits.
MaybeSum Linearizer::division(Reading R, unsigned Depth) {
  Op O = Q.term(R.N)->op();
  const APInt *Right = Known[Q.operand(R.N, 1)].single();
  bool IsSigned = O == Op::SDiv || O == Op::SRem || O == Op::AShr;
  Reading Left = {Q.operand(R.N, 0), O == Op::And ? R.IsSigned : IsSigned};
  if (!Right)
    return estimate(R, Depth);
  if (O == Op::LShr || O == Op::AShr)
    return quotient(Left, Integer(1) << Right->getLimitedValue(MaxIntegerWidth),
                    Depth);
  if (O == Op::And && Right->isNegatedPowerOf2()) {
    Integer Unit = (-*Right).getZExtValue();
    return combine(Unit, *quotient(Left, Unit, Depth));
  }
  if (O == Op::And ? !Right->isMask()
                   : !Right->isStrictlyPositive() ||
                         (IsSigned && !isNonNegative(Left.N)))
    return std::nullopt;
  Integer Divisor = Integer(Right->getZExtValue()) + (O == Op::And);
  MaybeSum Times = quotient(Left, Divisor, Depth);
  if (O == Op::UDiv || O == Op::SDiv)
    return Times;
  return combine(1, read(Left, Depth), -Divisor, *Times);
}

MaybeSum Linearizer::product(Reading R, unsigned Depth) {
  constexpr unsigned MaxFactorBits = 33;
  const APInt *Right = Known[Q.operand(R.N, 1)].single();
  if (!Right)
    return estimate(R, Depth);
  APInt Factor = Q.term(R.N)->op() == Op::Shl
                     ? APInt(Right->getBitWidth(), 1).shl(*Right)
                     : *Right;
  if (!Factor.isSignedIntN(MaxFactorBits))
    return std::nullopt;
  return combine(Factor.getSExtValue(),
                 read({Q.operand(R.N, 0), R.IsSigned}, Depth));
}

/// A sum that equals the node modulo its width.
MaybeSum Linearizer::congruentSum(Reading R, unsigned Depth) {
  Term T = Q.term(R.N);
  auto Operand = [&](unsigned I) -> const LinearSum & {
    return read({Q.operand(R.N, I), R.IsSigned}, Depth);
  };
  switch (T->op()) {
  case Op::Add:
  case Op::Offset:
  case Op::Sub: {
    const LinearSum &Left = Operand(0);
    return combine(1, Left, T->op() == Op::Sub ? -1 : 1, Operand(1));
  }
  case Op::Not:
    return combine(-1, Operand(0), -1, {1});
  case Op::Mul:
  case Op::Shl:
    return product(R, Depth);
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
  case Op::LShr:
  case Op::AShr:
  case Op::And:
    return division(R, Depth);
  case Op::ZExt:
  case Op::SExt:
    return read({Q.operand(R.N, 0), T->op() == Op::SExt}, Depth);
  case Op::Extract:
    if (T->lowBit() || T->operand(0)->width() > MaxIntegerWidth)
      return std::nullopt;
    return Operand(0);
  case Op::Ite:
    if (!Known.isKnown(Q.operand(R.N, 0)))
      return std::nullopt;
    return Operand(Known.is(Q.operand(R.N, 0), true) ? 1 : 2);
  default:
    return std::nullopt;
  }
}

const LinearSum &Linearizer::read(Reading R, unsigned Depth) {
  if (auto Found = Sums.find(R); Found != Sums.end())
    return Found->second;
  MaybeSum Sum;
  if (Depth < MaxDepth && Work.spend(UnitsPerReading))
    Sum = wrap(congruentSum(R, Depth + 1), R);
  if (auto Twin = Sums.find({R.N, !R.IsSigned}); Twin != Sums.end()) {
    if (!Sum)
      Sum = wrap(Twin->second, R);
    else if (isNonNegative(R.N))
      System.requireWithin(combine(1, *Sum, -1, Twin->second), {0, 0});
  }
  return Sums[R] = Sum ? std::move(*Sum) : System.addUnknown(bounds(R));
}

/// The first operand of \p N plus \p Sign times the second.
MaybeSum Linearizer::difference(Node N, bool IsSigned, Integer Sign) {
  const LinearSum &Left = read({Q.operand(N, 0), IsSigned});
  return combine(1, Left, Sign, read({Q.operand(N, 1), IsSigned}));
}

void Linearizer::addTest(Node N) {
  Op O = Q.term(N)->op();
  bool Truth = Known.is(N, true);
  constexpr Integer Far = Integer(1) << (MaxIntegerWidth + 1);
  if (O == Op::Ult || O == Op::Slt) {
    System.requireWithin(difference(N, O == Op::Slt),
                         Truth ? Interval{-Far, -1} : Interval{0, Far});
  } else if (O == Op::Eq && Truth) {
    for (bool IsSigned : {true, false})
      System.requireWithin(difference(N, IsSigned), {0, 0});
  } else if ((O == Op::AddOverflows || O == Op::SubOverflows) && !Truth) {
    System.requireWithin(
        difference(N, true, O == Op::AddOverflows ? 1 : -1),
        Interval::ofWidth(Q.term(N)->operand(0)->width(), true));
  }
}

/// If one operand cannot be the smaller, it is required to be the larger.
/// Returns whether it can be neither.
bool Linearizer::refutesBySides(Node Disequality, bool IsSigned) {
  MaybeSum Gap = difference(Disequality, IsSigned);
  if (!Gap)
    return false;
  unsigned Refuted = 0;
  for (Integer Sign : {1, -1}) {
    LinearSystem Side = System;
    Side.requireNonNegative(combine(Sign, *Gap, -1, {1}));
    if (std::move(Side).isContradictory(Work)) {
      System.requireNonNegative(combine(-Sign, *Gap, -1, {1}));
      ++Refuted;
    }
  }
  return Refuted == 2;
}

bool Linearizer::refutes() {
  SmallVector<Node> Disequalities;
  for (Node N = 0; N != Q.size() && !Work.isExhausted(); ++N) {
    Term T = Q.term(N);
    // A variable's range already says how it compares with a constant.
    if (T->op() < Op::Eq || T->op() > Op::SubOverflows ||
        T->operand(0)->width() > MaxIntegerWidth ||
        (T->operand(0)->isVariable() && T->operand(1)->isConstant()) ||
        !Known.isKnown(N))
      continue;
    if (T->op() == Op::Eq && Known.is(N, false))
      Disequalities.push_back(N);
    else
      addTest(N);
  }
  if (LinearSystem(System).isContradictory(Work))
    return true;
  for (Node N : ArrayRef(Disequalities).take_front(MaxDisequalities))
    for (bool IsSigned : {true, false})
      if (refutesBySides(N, IsSigned))
        return true;
  return !Disequalities.empty() && std::move(System).isContradictory(Work);
}

std::unique_ptr<Solver> refute::createLinearSolver() {
  return std::make_unique<LinearSolver>();
}

//===- LinearSystem.cpp - Inequalities on integers ------------------------===//

#include "LinearSystem.h"

using namespace llvm;
using namespace refute;

static constexpr unsigned MaxRows = 200, UnitsPerRow = 4;

static Integer magnitude(Integer Value) { return Value < 0 ? -Value : Value; }

/// Adds \p A * \p B to \p Total. Fails long before the type would overflow, so
/// that results can be negated and added without a check.
static bool accumulate(Integer &Total, Integer A, Integer B) {
  constexpr Integer Limit = Integer(1) << 120;
  Integer Product = 0;
  return !__builtin_mul_overflow(A, B, &Product) &&
         !__builtin_add_overflow(Total, Product, &Total) && Total < Limit &&
         Total > -Limit;
}

static Integer commonDivisor(Integer A, Integer B) {
  while (B && A != 1)
    A = std::exchange(B, A % B);
  return A;
}

Integer LinearSum::factorOf(unsigned Unknown) const {
  for (const Addend &A : Addends)
    if (A.Unknown == Unknown)
      return A.Factor;
  return 0;
}

std::optional<LinearSum> refute::combine(Integer X, const LinearSum &A,
                                         Integer Y, const LinearSum &B) {
  LinearSum Sum;
  bool Fits = accumulate(Sum.Constant, X, A.Constant) &&
              accumulate(Sum.Constant, Y, B.Constant);
  const auto *I = A.Addends.begin(), *J = B.Addends.begin();
  while (Fits && (I != A.Addends.end() || J != B.Addends.end())) {
    unsigned NextOfA = I == A.Addends.end() ? UINT_MAX : I->Unknown,
             NextOfB = J == B.Addends.end() ? UINT_MAX : J->Unknown;
    Integer Factor = 0;
    Fits = (NextOfA > NextOfB || accumulate(Factor, X, I++->Factor)) &&
           (NextOfB > NextOfA || accumulate(Factor, Y, J++->Factor));
    if (Factor)
      Sum.Addends.push_back({std::min(NextOfA, NextOfB), Factor});
  }
  return Fits ? std::optional(std::move(Sum)) : std::nullopt;
}

LinearSum LinearSystem::addUnknown(Interval Bounds, bool IsCarry) {
  Contradictory |= Bounds.Low > Bounds.High;
  if (Bounds.Low >= Bounds.High)
    return {Bounds.Low};
  Unknowns.push_back({Bounds, IsCarry});
  return {0, {{unsigned(Unknowns.size() - 1), 1}}};
}

std::optional<Interval> LinearSystem::boundsOf(const LinearSum &Sum) const {
  Interval Total = {Sum.Constant, Sum.Constant};
  for (auto [Index, Factor] : Sum.Addends) {
    auto [Low, High] = Unknowns[Index].Bounds;
    if (!accumulate(Total.Low, Factor, Factor > 0 ? Low : High) ||
        !accumulate(Total.High, Factor, Factor > 0 ? High : Low))
      return std::nullopt;
  }
  return Total;
}

/// Divides an inequality by the common divisor of its factors. Rounding the
/// constant is what makes use of the unknowns being integers.
static void reduce(LinearSum &Row) {
  Integer Divisor = 0;
  for (const LinearSum::Addend &A : Row.Addends)
    Divisor = commonDivisor(magnitude(A.Factor), Divisor);
  if (Divisor <= 1)
    return;
  for (LinearSum::Addend &A : Row.Addends)
    A.Factor /= Divisor;
  Row.Constant = divideDown(Row.Constant, Divisor);
}

void LinearSystem::requireNonNegative(std::optional<LinearSum> Row) {
  std::optional<Interval> Bounds = Row ? boundsOf(*Row) : std::nullopt;
  if (!Bounds || Bounds->Low >= 0)
    return;
  if (Bounds->High < 0) {
    Contradictory = true;
    return;
  }
  reduce(*Row);
  if (Row->Addends.size() == 1) {
    auto [Index, Sign] = Row->Addends.front();
    Interval &Own = Unknowns[Index].Bounds;
    (Sign > 0 ? Own.Low : Own.High) = -Sign * Row->Constant;
    return;
  }
  auto Parallel = find_if(
      Rows, [&](const LinearSum &Old) { return Old.Addends == Row->Addends; });
  if (Parallel != Rows.end())
    Parallel->Constant = std::min(Parallel->Constant, Row->Constant);
  else if (Rows.size() < MaxRows)
    Rows.push_back(std::move(*Row));
}

void LinearSystem::requireAtMost(const std::optional<LinearSum> &Less,
                                 const std::optional<LinearSum> &More) {
  if (Less && More)
    requireNonNegative(combine(1, *More, -1, *Less));
}

void LinearSystem::requireWithin(const std::optional<LinearSum> &Sum,
                                 Interval Bounds) {
  requireAtMost(LinearSum{Bounds.Low}, Sum);
  requireAtMost(Sum, LinearSum{Bounds.High});
}

/// The one whose elimination makes the fewest new rows.
std::optional<unsigned> LinearSystem::chooseUnknown() const {
  SmallVector<std::array<unsigned, 2>, 32> Uses(Unknowns.size());
  for (const LinearSum &Row : Rows)
    for (auto [Index, Factor] : Row.Addends)
      ++Uses[Index][Factor > 0];
  auto Cost = [&](unsigned Index) {
    auto [Low, High] = Unknowns[Index].Bounds;
    if (Low == High)
      return std::pair(false, 0U);
    return std::pair(Unknowns[Index].IsCarry, Uses[Index][0] * Uses[Index][1]);
  };
  std::optional<unsigned> Best;
  for (unsigned Index = 0; Index != Unknowns.size(); ++Index)
    if (Uses[Index][0] + Uses[Index][1] && (!Best || Cost(Index) < Cost(*Best)))
      Best = Index;
  return Best;
}

void LinearSystem::eliminate(unsigned Index, Budget &Work) {
  auto [Low, High] = Unknowns[Index].Bounds;
  // The rows that bound the unknown from below and from above, first its own.
  SmallVector<LinearSum, 4> Lower = {{-Low, {{Index, 1}}}},
                            Upper = {{High, {{Index, -1}}}};
  erase_if(Rows, [&](LinearSum &Row) {
    Integer Factor = Row.factorOf(Index);
    if (Factor)
      (Factor > 0 ? Lower : Upper).push_back(Row);
    return Factor != 0;
  });
  for (auto [I, Below] : enumerate(Lower))
    for (auto [J, Above] : enumerate(Upper)) {
      if (Low == High && I && J)
        continue;
      if (Contradictory || !Work.spend(UnitsPerRow))
        return;
      Integer X = -Above.factorOf(Index), Y = Below.factorOf(Index),
              Divisor = commonDivisor(X, Y);
      requireNonNegative(combine(X / Divisor, Below, Y / Divisor, Above));
    }
}

bool LinearSystem::isContradictory(Budget &Work) && {
  while (!Contradictory && Work.spend(1 + Rows.size() / 4)) {
    std::optional<unsigned> Next = chooseUnknown();
    if (!Next)
      break;
    eliminate(*Next, Work);
  }
  return Contradictory;
}

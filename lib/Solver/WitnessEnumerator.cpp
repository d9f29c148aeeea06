//===- WitnessEnumerator.cpp - Tries the values that matter ---------------===//

#include "Assignment.h"
#include "Facts.h"
#include "Tiers.h"
#include "ValueClasses.h"
#include "refute/Logic/Fold.h"

using namespace llvm;
using namespace refute;

namespace {

class WitnessEnumerator final : public Solver {
public:
  explicit WitnessEnumerator(const Model &Start) : Start(Start) {}
  Answer check(Query &Q, Budget &Work) override;

private:
  const Model &Start;
};

/// Trying all values may take this many evaluations of a node.
constexpr uint64_t MaxEvaluations = 1 << 16;
constexpr uint64_t BaseUnits = 300, UnitsPerNode = 10;
constexpr unsigned MaxConstants = 16;

} // namespace

static uint64_t countMembers(const ValueSet &Set) {
  const ConstantRange &Range = Set.range();
  KnownBits Bits = Set.bits();
  unsigned Free = Set.width() - (Bits.Zero | Bits.One).popcount();
  uint64_t Patterns = Free < 64 ? uint64_t(1) << Free : UINT64_MAX;
  return Range.isFullSet()
             ? Patterns
             : (Range.getUpper() - Range.getLower()).getLimitedValue(Patterns);
}

static bool hasFewAssignments(const Query &Q, const Facts &Known) {
  uint64_t Evaluations = Q.size();
  for (Node N : Q.variables())
    Evaluations = SaturatingMultiply(Evaluations, countMembers(Known[N]));
  return Evaluations <= MaxEvaluations;
}

/// Counts through all assignments like an odometer.
static Answer tryAll(const Query &Q, const Facts &Known, Assignment &Values,
                     Budget &Work) {
  SmallVector<APInt> First;
  for (Node N : Q.variables())
    First.push_back(Values[N]);
  auto Advance = [&] {
    for (auto [N, Initial] : zip_equal(Q.variables(), First)) {
      Values.set(N, Known[N].after(Values[N]));
      if (Values[N] != Initial)
        return true;
    }
    return false;
  };
  while (!Values.satisfies()) {
    if (!Advance())
      return Answer::unsatisfiable();
    if (Work.isExhausted())
      return Answer::unknown();
    Values.update();
  }
  return Answer::satisfiable(Values.model());
}

static SmallVector<APInt, 16> candidatesFor(const Query &Q, Node Variable,
                                            ArrayRef<Term> Constants) {
  unsigned Width = Q.term(Variable)->width();
  bool IsFloat = any_of(Q.users(Variable), [&](Node User) {
    return readsFloats(Q.term(User)->op());
  });
  SmallVector<APInt, 16> Candidates = valueClasses(Width, IsFloat);
  for (Term Constant : Constants) {
    APInt Value = Constant->value().sextOrTrunc(Width);
    for (const APInt &Near : {Value, Value + 1, Value - 1, -Value})
      if (!is_contained(Candidates, Near))
        Candidates.push_back(Near);
  }
  return Candidates;
}

/// Gives each variable in turn the candidate that leaves fewest conjuncts
/// false.
static Answer tryClasses(const Query &Q, const Facts &Known, Assignment &Values,
                         Budget &Work) {
  SmallVector<Term, MaxConstants> Constants;
  for (Node N = Q.size(); N-- && Constants.size() != MaxConstants;)
    if (Q.term(N)->isConstant())
      Constants.push_back(Q.term(N));
  unsigned Fewest = Values.countFalse();
  for (Node N : reverse(Q.variables())) {
    APInt Best = Values[N];
    for (const APInt &Candidate : candidatesFor(Q, N, Constants)) {
      if (!Work.spend())
        return Answer::unknown();
      if (!Known[N].contains(Candidate))
        continue;
      if (Values.satisfiesWith(N, Candidate))
        return Answer::satisfiable(Values.model());
      if (unsigned False = Values.countFalse(); False < Fewest) {
        Fewest = False;
        Best = Candidate;
      }
    }
    Values.set(N, Best);
  }
  return Answer::unknown();
}

Answer WitnessEnumerator::check(Query &Q, Budget &Work) {
  const Facts &Known = Q.facts(Work);
  if (Known.isContradictory())
    return Answer::unsatisfiable();
  bool IsExhaustive = hasFewAssignments(Q, Known);
  Budget Share(IsExhaustive ? UINT64_MAX : BaseUnits + UnitsPerNode * Q.size(),
               Work);
  Assignment Values(Q, Start, Share);
  Values.moveInto(Known);
  if (Values.satisfies())
    return Answer::satisfiable(Values.model());
  return (IsExhaustive ? tryAll : tryClasses)(Q, Known, Values, Share);
}

std::unique_ptr<Solver> refute::createWitnessEnumerator(const Model &Start) {
  return std::make_unique<WitnessEnumerator>(Start);
}

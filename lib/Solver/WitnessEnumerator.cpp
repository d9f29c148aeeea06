//===- WitnessEnumerator.cpp - Tries the values that matter ---------------===//

#include "Assignment.h"
#include "Sweep.h"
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

constexpr uint64_t MaxSweepUnits = 4000;
constexpr uint64_t BaseUnits = 300, UnitsPerNode = 4;
constexpr unsigned MaxConstants = 16, MaxSweptVariables = 12;

} // namespace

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
  if (Q.variables().size() <= MaxSweptVariables && Work.spend(Q.size()))
    if (Sweep All(Q, Known, Q.hardestFirst()); All.fullCost() <= MaxSweepUnits)
      return All.run(MaxSweepUnits, Work);
  Budget Share(BaseUnits + UnitsPerNode * Q.size(), Work);
  Assignment Values(Q, Start, Share);
  Values.moveInto(Known);
  return tryClasses(Q, Known, Values, Share);
}

std::unique_ptr<Solver> refute::createWitnessEnumerator(const Model &Start) {
  return std::make_unique<WitnessEnumerator>(Start);
}

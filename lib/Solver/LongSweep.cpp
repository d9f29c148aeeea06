//===- LongSweep.cpp - Brute force, where it beats Z3 ---------------------===//

#include "Sweep.h"
#include "Tiers.h"
#include "refute/Logic/Traversal.h"

using namespace llvm;
using namespace refute;

namespace {

/// Z3 is slow on products, quotients and unrolled loops, however few their
/// inputs are. And its easiest calls take milliseconds.
class LongSweep final : public Solver {
public:
  explicit LongSweep(const Model &Start) : Repair(createRepairSearch(Start)) {}
  Answer check(Query &Q, Budget &Work) override;

private:
  Answer extend(Query &Q, const Model &Partial, Budget &Work);

  std::unique_ptr<Solver> Repair;
};

constexpr uint64_t SampleUnits = 10000;

} // namespace

/// The first of \p Conjuncts, and the others that have only its variables.
static SmallVector<Node> closureOfFirst(const Query &Q,
                                        ArrayRef<Node> Conjuncts) {
  SmallVector<Term> Own = variablesOf(Q.term(Conjuncts.front()));
  BitVector IsForeign(Q.size());
  for (Node N = 0; N != Q.size(); ++N)
    IsForeign[N] =
        Q.term(N)->isVariable()
            ? !is_contained(Own, Q.term(N))
            : any_of(Q.operands(N), [&](Node A) { return IsForeign.test(A); });
  return to_vector(
      make_filter_range(Conjuncts, [&](Node N) { return !IsForeign[N]; }));
}

/// Looks for a model that agrees with \p Partial.
Answer LongSweep::extend(Query &Q, const Model &Partial, Budget &Work) {
  Facts &Known = Q.facts(Work);
  size_t Saved = Known.save();
  for (const auto &[Variable, Value] : Partial)
    Known.assume(Q.nodeOf(Variable), Value);
  Known.propagate(Work);
  Answer A = Repair->check(Q, Work);
  Known.restore(Saved);
  return A.isSatisfiable() ? A : Answer::unknown();
}

Answer LongSweep::check(Query &Q, Budget &Work) {
  const Facts &Known = Q.facts(Work);
  if (Known.isContradictory())
    return Answer::unsatisfiable();
  Work.spend(2 * Q.size());
  SmallVector<Node> Ranking = Q.hardestFirst();
  Sweep All(Q, Known, Ranking);
  // The hard part often depends on one small argument, and the rest on
  // anything.
  Sweep Core(Q, Known, closureOfFirst(Q, Ranking));
  if (Core.fullCost() < std::min(All.fullCost(), Work.left()) / 2) {
    Answer A = Core.run(Core.fullCost(), Work);
    if (A.isSatisfiable())
      A = extend(Q, A.model(), Work);
    if (!A.isUnknown())
      return A;
  }
  return All.run(All.fullCost() <= Work.left() / 4 * 3
                     ? All.fullCost()
                     : std::min(SampleUnits, Work.left() / 8),
                 Work);
}

std::unique_ptr<Solver> refute::createLongSweep(const Model &Start) {
  return std::make_unique<LongSweep>(Start);
}

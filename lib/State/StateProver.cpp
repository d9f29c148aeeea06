//===- StateProver.cpp - Proofs that rest on invariants of cells ----------===//

#include "refute/State/StateProver.h"
#include "Induction.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace refute;

StateProver::StateProver(SummaryCache &Summaries, CellIndex &Index)
    : Summaries(Summaries), Index(Index) {}

StateProver::~StateProver() = default;

const GroupInvariants &StateProver::about(const Cell &C) {
  if (!GroupOf.contains(&C))
    for (CellGroup &Next : groupCells(Index.familyOf(C))) {
      const CellGroup &Kept =
          *Groups.emplace_back(std::make_unique<CellGroup>(std::move(Next)));
      for (const Cell *Member : Kept.Cells)
        GroupOf[Member] = &Kept;
    }
  const CellGroup *Own = GroupOf.at(&C);
  std::unique_ptr<GroupInvariants> &Known = Found[Own];
  if (!Known)
    Known = std::make_unique<GroupInvariants>(
        findInvariants(Summaries, Index, *Own));
  return *Known;
}

/// The invariants about \p C that hold where \p Root starts, or \p After a
/// step.
static SmallVector<const Invariant *> holding(const GroupInvariants &Known,
                                              const Cell &C, Trace &Run,
                                              const CellWatcher::Step *After) {
  // What the module's own function leaves, depends on what it has found.
  const Function *Entered = !After ? Run.root().Function
                            : After->Call && After->Call->Known
                                ? Run.program().body(*After->Call->Callee)
                                : nullptr;
  auto Broken = Known.Broken.find(Entered);
  bool IsWhole = Broken == Known.Broken.end() || Broken->second.empty();
  SmallVector<const Invariant *> Holding;
  if (After && (!IsWhole || Known.Partial.contains(Entered)))
    return Holding;
  for (const Invariant &One : Known.All)
    if (is_contained(One.cells(), &C) &&
        (IsWhole || !Broken->second.contains(&One)))
      Holding.push_back(&One);
  return Holding;
}

SmallVector<const Invariant *> StateProver::excludes(CellWatcher &Watch,
                                                     Budget &Work,
                                                     const Event &When,
                                                     Term Condition) {
  Trace &Run = Watch.run();
  SmallSetVector<const Invariant *, 16> Offered;
  SmallPtrSet<const Invariant *, 16> Withheld;
  auto Known = [&](const Cell &C, const CellWatcher::Step *After) {
    auto Holding = holding(about(C), C, Run, After);
    erase_if(Holding,
             [&](const Invariant *One) { return Withheld.contains(One); });
    Offered.insert_range(Holding);
    return Holding;
  };
  auto Proves = [&](bool IsFirst) {
    Prover Proofs(Run, Summaries.solvers(), Work,
                  [](const Site &) { return false; });
    Proofs.Oracle = [&](Term Variable) {
      return Watch.factsOf(Variable, Known);
    };
    return Proofs.excludes(When, Condition, Depth::Quick) ||
           ((!IsFirst || !Offered.empty()) &&
            Proofs.excludes(When, Condition, Depth::Exhaustive));
  };
  if (!Proves(/*IsFirst=*/true))
    return {};

  // The reader is shown only those that the proof can't do without, and the
  // plainest that will do.
  SmallVector<const Invariant *> Used = to_vector(Offered);
  std::ranges::partition(
      Used, [](const Invariant *One) { return One->cells().size() > 1; });
  auto Spares = [&](ArrayRef<const Invariant *> Some) {
    Withheld.insert_range(Some);
    if (Proves(/*IsFirst=*/false))
      return true;
    for (const Invariant *One : Some)
      Withheld.erase(One);
    return false;
  };
  for (SmallVector<ArrayRef<const Invariant *>> Parts = {Used};
       !Parts.empty();) {
    ArrayRef<const Invariant *> Part = Parts.pop_back_val();
    if ((Part.size() == Used.size() || !Spares(Part)) && Part.size() > 1)
      Parts.append(
          {Part.drop_front(Part.size() / 2), Part.take_front(Part.size() / 2)});
  }
  return filter_to_vector(
      Offered, [&](const Invariant *One) { return !Withheld.contains(One); });
}

//===- Sweep.cpp - Tries all small values ---------------------------------===//

#include "Sweep.h"
#include "BatchEvaluator.h"
#include "DemandedBits.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace refute;

static constexpr uint64_t NumLanes = BatchEvaluator::NumLanes,
                          UnitsOfTurning = 16;

/// Enough values for \p Variable to stand for all of \p Set, if only its bits
/// \p Demanded matter.
static ValueSet representatives(Term Variable, const ValueSet &Set,
                                const APInt &Demanded) {
  if (Demanded.isZero())
    return Set.nearest(Demanded);
  KnownBits Bits = Set.bits();
  Bits.Zero |= ~Demanded;
  Bits.One &= Demanded;
  ValueSet Patterns = Bits;
  return Variable->domain().isFullSet() && Patterns.maxSize() < Set.maxSize()
             ? Patterns
             : Set;
}

Sweep::Sweep(const Query &Whole, const Facts &Known, ArrayRef<Node> Conjuncts)
    : Q(Whole.arena(),
        map_to_vector(Conjuncts, [&](Node N) { return Whole.term(N); })),
      BatchCost(SaturatingAdd(BatchEvaluator::cost(Q).value_or(UINT64_MAX),
                              UnitsOfTurning)) {
  if (BatchCost == UINT64_MAX)
    return;
  std::vector<uint64_t> Demanded = demandedBits(Q, [&](Term T) {
    const APInt *Truth = Known[Whole.nodeOf(T)].single();
    return Truth ? std::optional(Truth->isOne()) : std::nullopt;
  });
  for (Node N : Q.variables()) {
    Term T = Q.term(N);
    Wheels.push_back({N, representatives(T, Known[Whole.nodeOf(T)],
                                         APInt(T->width(), Demanded[N]))});
  }
}

uint64_t Sweep::fullCost() const {
  uint64_t Count = 1;
  for (const Wheel &W : Wheels)
    Count = SaturatingMultiply(Count, W.Set.maxSize());
  return SaturatingMultiply(divideCeil(Count, NumLanes), BatchCost);
}

/// Doubles the wheels in turn for as long as there is room.
void Sweep::sizeWheels(uint64_t MaxPositions) {
  uint64_t Positions = 1;
  for (uint64_t Before = 0; std::exchange(Before, Positions) != Positions;)
    for (Wheel &W : Wheels) {
      uint64_t Others = Positions / W.Size;
      W.Size = std::min({2 * W.Size, W.Set.maxSize(), MaxPositions / Others});
      Positions = Others * W.Size;
    }
  for (Wheel &W : Wheels) {
    // A quarter of the wheel lies below zero, if the set reaches there.
    APInt Below = -APInt(W.Set.width(), W.Size / 4);
    if (!W.Set.range().contains(Below))
      Below.clearAllBits();
    W.First = W.Current = W.Set.nearest(Below);
  }
}

/// Returns false once all positions have been passed.
bool Sweep::turn() {
  for (Wheel &W : Wheels) {
    W.Current = W.Set.after(W.Current);
    if (++W.Turns != W.Size && W.Current != W.First)
      return true;
    W.Turns = 0;
    W.Current = W.First;
  }
  return false;
}

static Answer modelInLane(const Query &Q, BatchEvaluator &Batch,
                          unsigned Lane) {
  Model Found;
  for (Node N : Q.variables())
    Found.set(Q.term(N), APInt(Q.term(N)->width(), Batch[N][Lane]));
  return Answer::satisfiable(std::move(Found));
}

Answer Sweep::run(uint64_t Units, Budget &Work) {
  if (Units < BatchCost)
    return Answer::unknown();
  sizeWheels(std::min<uint64_t>(Units / BatchCost, UINT32_MAX) * NumLanes);
  BatchEvaluator Batch(Q);
  for (bool HasMore = true; HasMore;) {
    if (!Work.spend(UnitsOfTurning))
      return Answer::unknown();
    for (unsigned Lane = 0; Lane != NumLanes; ++Lane) {
      for (const Wheel &W : Wheels)
        Batch[W.Variable][Lane] = W.Current.getZExtValue();
      HasMore = HasMore && turn();
    }
    if (std::optional<unsigned> Lane = Batch.findModel(Work))
      return modelInLane(Q, Batch, *Lane);
  }
  bool TriedAll =
      all_of(Wheels, [](const Wheel &W) { return W.Size == W.Set.maxSize(); });
  return TriedAll ? Answer::unsatisfiable() : Answer::unknown();
}

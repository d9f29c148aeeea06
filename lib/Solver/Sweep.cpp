//===- Sweep.cpp - Tries all small values ---------------------------------===//

#include "Sweep.h"
#include "BatchEvaluator.h"
#include "Tiers.h"

using namespace llvm;
using namespace refute;

static constexpr uint64_t UnitsOfTurning = 16;

namespace {

/// Some consecutive members of a variable's set: one wheel of an odometer.
struct Wheel {
  Node Variable;
  uint64_t Size = 1;
  APInt First = APInt(), Current = APInt();
  uint64_t Turns = 0;
};

/// Before Z3, whose easiest calls take milliseconds.
class LongSweep final : public Solver {
public:
  Answer check(Query &Q, Budget &Work) override {
    constexpr uint64_t SampleUnits = 10000;
    const Facts &Known = Q.facts(Work);
    if (Known.isContradictory())
      return Answer::unsatisfiable();
    uint64_t Units = costOfFullSweep(Q, Known);
    if (Units > Work.left() / 4 * 3)
      Units = std::min(SampleUnits, Work.left() / 8);
    return sweep(Q, Known, Units, Work);
  }
};

} // namespace

/// The work of evaluating a batch and of turning the wheels for it.
static std::optional<uint64_t> costOfBatch(const Query &Q) {
  std::optional<uint64_t> Units = BatchEvaluator::cost(Q);
  return Units ? std::optional(*Units + UnitsOfTurning) : std::nullopt;
}

static uint64_t countAssignments(const Query &Q, const Facts &Known) {
  uint64_t Count = 1;
  for (Node N : Q.variables())
    Count = SaturatingMultiply(Count, Known[N].maxSize());
  return Count;
}

uint64_t refute::costOfFullSweep(const Query &Q, const Facts &Known) {
  uint64_t Count = countAssignments(Q, Known);
  return SaturatingMultiply(divideCeil(Count, BatchEvaluator::NumLanes),
                            costOfBatch(Q).value_or(UINT64_MAX));
}

/// Doubles the wheels in turn while they have at most \p Limit positions.
static SmallVector<Wheel> makeWheels(const Query &Q, const Facts &Known,
                                     uint64_t Limit) {
  SmallVector<Wheel> Wheels;
  for (Node N : Q.variables())
    Wheels.push_back({N});
  uint64_t Positions = 1;
  for (uint64_t Before = 0; std::exchange(Before, Positions) != Positions;)
    for (Wheel &W : Wheels) {
      uint64_t Others = Positions / W.Size;
      W.Size =
          std::min({2 * W.Size, Known[W.Variable].maxSize(), Limit / Others});
      Positions = Others * W.Size;
    }
  for (Wheel &W : Wheels) {
    const ValueSet &Set = Known[W.Variable];
    // A quarter of the wheel lies below zero, if the set reaches there.
    APInt Below = -APInt(Set.width(), W.Size / 4);
    if (!Set.range().contains(Below))
      Below.clearAllBits();
    W.First = W.Current = Set.nearest(Below);
  }
  return Wheels;
}

/// Returns false once all positions have been passed.
static bool turn(MutableArrayRef<Wheel> Wheels, const Facts &Known) {
  for (Wheel &W : Wheels) {
    W.Current = Known[W.Variable].after(W.Current);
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

Answer refute::sweep(const Query &Q, const Facts &Known, uint64_t Units,
                     Budget &Work) {
  std::optional<uint64_t> Cost = costOfBatch(Q);
  if (!Cost || Units < *Cost)
    return Answer::unknown();
  uint64_t Limit =
      std::min<uint64_t>(Units / *Cost, UINT32_MAX) * BatchEvaluator::NumLanes;
  SmallVector<Wheel> Wheels = makeWheels(Q, Known, Limit);
  BatchEvaluator Batch(Q);
  for (bool HasMore = true; HasMore;) {
    if (!Work.spend(UnitsOfTurning))
      return Answer::unknown();
    for (unsigned Lane = 0; Lane != BatchEvaluator::NumLanes; ++Lane) {
      for (const Wheel &W : Wheels)
        Batch[W.Variable][Lane] = W.Current.getZExtValue();
      HasMore = HasMore && turn(Wheels, Known);
    }
    if (std::optional<unsigned> Lane = Batch.findModel(Work))
      return modelInLane(Q, Batch, *Lane);
  }
  bool TriedAll = all_of(Wheels, [&](const Wheel &W) {
    return W.Size == Known[W.Variable].maxSize();
  });
  return TriedAll ? Answer::unsatisfiable() : Answer::unknown();
}

std::unique_ptr<Solver> refute::createLongSweep() {
  return std::make_unique<LongSweep>();
}

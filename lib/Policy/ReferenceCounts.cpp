//===- ReferenceCounts.cpp - Objects that their callers keep alive --------===//

#include "refute/Policy/WitnessRules.h"

using namespace llvm;
using namespace refute;

/// A count that is raised and lowered again only comes to zero if nobody had a
/// reference to begin with.
std::optional<Objection>
WitnessRules::objectToUnheldObject(const Candidate &C) {
  if (C.Where.Obligation->Kind != Check::Lifetime ||
      Free.Allowed & trait::State)
    return std::nullopt;
  for (const Reliance::Test &Test : C.Needs.Tests) {
    for (Term Count : Test.Variables) {
      const Origin &From = Run.Variables[Count];
      if (From.Kind != Origin::Memory || From.IsPointer || From.Where.Field ||
          From.Where.isLength())
        continue;
      Term Zero = Arena.constant(Count->width(), 0);
      Term IsHeld = Arena.binary(Op::Slt, Zero, Count);
      auto Raises = [&](const MemoryNode *Store) {
        if (Store->Kind != MemoryNode::Store || Store->Time > C.Where.Time ||
            Store->Offset != From.Where.Offset ||
            Store->Value->width() != Count->width())
          return false;
        Term Step = Arena.sub(World(Store->Value), Count);
        return Step->isConstant() && Step->value().isStrictlyPositive();
      };
      if (!holds(C, IsHeld) &&
          any_of(Run.Heap.storesTo(From.Where.Base), Raises))
        return Objection{Rule::HeldReference, IsHeld};
    }
  }
  return std::nullopt;
}

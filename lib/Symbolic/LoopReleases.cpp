//===- LoopReleases.cpp - Which older blocks a loop can release -----------===//
//
// A loop that releases a pointer which it has read or chosen starts with the
// doubt that an earlier iteration has released any block whose address has been
// stored or has escaped. Once its iteration has been run, that shows where such
// pointers come from. A loop that makes one vector grow, for example, leaves
// all others alone.
//
//===----------------------------------------------------------------------===//

#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/Validity.h"

using namespace llvm;
using namespace refute;

/// Whether an iteration of \p Loop can release \p Block, which is older.
Validity::Reach Validity::reachOfReleases(const LoopRecord &Loop, Term Block) {
  constexpr unsigned MaxBases = 64;
  if (!Loop.End)
    return Reach::NotYetKnown;
  auto Since = [&](unsigned Time) {
    return partition_point(
        Releases, [&](const auto &Entry) { return Entry.second <= Time; });
  };
  ArrayRef Own(Since(Loop.Head->Time), Since(Loop.End));
  // An iteration that was given up may go on to release anything.
  if (Own.size() > MaxBases || !Run.Work.spend(Own.size()) ||
      any_of(Run.Gaps, [&](const Gap &G) {
        return Loop.Time < G.Time && G.Time < Loop.End;
      }))
    return Reach::Possibly;

  SmallSetVector<Term, 8> Bases(from_range, make_first_range(Own));
  Reach Found = Reach::Never;
  for (unsigned I = 0; I != Bases.size(); ++I) {
    Term Base = Bases[I];
    if (!Base || Base == Block || I == MaxBases)
      return Reach::Possibly;
    if (!Run.Variables.is(Base, Origin::Iteration)) {
      if (!Base->isConstant() && Run.Heap.mayAlias(Block, Base))
        return Reach::Possibly;
    } else if (!Run.Variables[Base].Loop->End) {
      Found = Reach::NotYetKnown;
    } else {
      auto [First, Next] = Run.recurrence(Base);
      if (!First)
        return Reach::Possibly;
      for (Term Value : {First, Next})
        for (const PointerTarget &T : Run.Heap.targets(Value))
          Bases.insert(T.Base);
    }
  }
  return Found;
}

/// Whether \p Release, which names no block, is that of \p Block.
Term Validity::wideRelease(const MemoryNode &Release, Term Block) {
  if (!Run.Variables.is(Release.Guard, Origin::Iteration))
    return Run.Heap.objectAt(Block)->Escaped < Release.Time
               ? Release.Guard
               : Run.Arena.truth(false);
  const LoopRecord &Loop = *Run.Variables[Release.Guard].Loop;
  if (Term Flag = Unsettled.lookup({&Loop, Block}))
    return Flag;
  Reach Known = reachOfReleases(Loop, Block);
  if (Known != Reach::NotYetKnown)
    return Known == Reach::Never ? Run.Arena.truth(false) : Release.Guard;
  Term Flag = Unsettled[{&Loop, Block}] = loopFlag(Loop);
  Term Next = Run.Variables[Release.Guard].Next;
  Run.Variables[Flag].Next = Next;
  return Flag;
}

void Validity::settleReleases() {
  Unsettled.remove_if([&](const auto &Entry) {
    Reach Known = reachOfReleases(*Entry.first.first, Entry.first.second);
    if (Known == Reach::Never)
      Run.Variables[Entry.second].Next = Run.Arena.truth(false);
    return Known != Reach::NotYetKnown;
  });
}

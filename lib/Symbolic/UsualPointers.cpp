//===- UsualPointers.cpp - Flaws that unknown code may leave --------------===//

#include "refute/Symbolic/Trace.h"
#include "refute/Symbolic/Validity.h"

using namespace llvm;
using namespace refute;

/// What \p Pointer is if no unknown code has changed it.
static Term usualPointer(Trace &Run, Term Pointer) {
  constexpr unsigned MaxReads = 3;
  // A usual value overlooks the stores through a pointer that has changed.
  for (unsigned Reads = 0;
       Reads != MaxReads && Run.Variables.is(Pointer, Origin::Changed) &&
       !Run.Variables.is(Run.Variables[Pointer].Where.Base, Origin::Changed);
       ++Reads)
    Pointer = Run.Heap.usualValue(Pointer);
  return Pointer;
}

static Term usualBase(Trace &Run, Term Pointer) {
  return baseOf(usualPointer(Run, baseOf(Pointer)));
}

Term Validity::isUsuallyUnfit(const Obligation &O, MemoryState M, Term Pointer,
                              unsigned Time) {
  Term Usual = usualPointer(Run, Pointer);
  return Usual == Pointer ? Run.Arena.truth(false) : isUnfit(O, M, Usual, Time);
}

Term Validity::isUsuallyReleased(MemoryState M, Term Pointer) {
  constexpr unsigned MaxBlocks = 8;
  const auto *End = partition_point(FirstRelease, [&](const auto &Entry) {
    return M && Entry.second <= M->Time;
  });
  Term Ended = Run.Arena.truth(false);
  for (auto [Block, Time] :
       ArrayRef(FirstRelease.begin(), End).take_back(MaxBlocks))
    if ((Pointer->traits() | Block->traits()) & trait::Clobbered)
      if (Term Usual = usualBase(Run, Block);
          !Usual->isConstant() && Usual == usualBase(Run, Pointer))
        Ended = Run.Arena.makeOr(Ended, history(M, Block, 0));
  return Ended;
}
